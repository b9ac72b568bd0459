// The assignment as an integer programme for HiGHS, which shares nothing with the product's solvers.
import loadHighs from 'highs';

const highs = await loadHighs();

/** `pairs` are [node, node, score], and `max` and `min` are by node. Each goal is fixed before the next is sought. */
export function optimumByHighs(pairs, { max, min = new Map() }, goal = 'total') {
  if (pairs.length === 0) return { count: 0, met: 0, sum: 0 };
  const maximise = (allowed, objective, more: [string, number][] = []) => {
    const load = (node) => allowed.flatMap(([a, b], i) => (a === node || b === node ? `x${i}` : []));
    const rows = [...max].flatMap(([node, most]) =>
      load(node).length > 0 ? `${load(node).join(' + ')} <= ${most}` : [],
    );
    [...min].forEach(([node, least], i) =>
      rows.push(`${[`m${i}`, ...load(node)].join(' - ')} <= 0`, `m${i} <= ${least}`),
    );
    const terms = {
      count: allowed.map((_, i) => `x${i}`).join(' + '),
      met: [...min].map((_, i) => `m${i}`).join(' + ') || '0 x0',
      sum: allowed.map(([, , score], i) => `${score} x${i}`).join(' + '),
    };
    for (const [name, value] of more) rows.push(`${terms[name]} >= ${value}`);
    const binaries = allowed.map((_, i) => `x${i}`).join(' ');
    const text = `Maximize\n${terms[objective]}\nSubject To\n${rows.join('\n')}\nBinary\n${binaries}\nEnd`;
    const { Status, ObjectiveValue } = highs.solve(text, { mip_rel_gap: 0 });
    return Status === 'Optimal' ? Math.round(ObjectiveValue) : undefined;
  };

  const count = maximise(pairs, 'count');
  const met = maximise(pairs, 'met', [['count', count]]);
  const fixed = Object.entries({ count, met });
  const atLeast = (least) => pairs.filter(([, , score]) => score >= least);
  const scores =
    goal === 'fair' && count > 0 ? [...new Set<number>(pairs.map(([, , score]) => score))].sort((a, b) => a - b) : [0];
  let [low, high] = [0, scores.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (maximise(atLeast(scores[middle]), 'count', fixed) === undefined) high = middle - 1;
    else low = middle;
  }
  return {
    count,
    met,
    sum: maximise(atLeast(scores[low]), 'sum', fixed),
    ...(scores[low] > 0 && { lowest: scores[low] }),
  };
}
