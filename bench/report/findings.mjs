/**
 * What a scenario found. A figure is `{measure, value, unit?, beside?, atMost?, atLeast?}`.
 * With `beside: {name, value}` its target is for the ratio of the two; `beside: null` means that the peer is missing.
 */
export class Findings {
  figures = [];
  /** For the chart: `{tool, rows, seconds}`. */
  points = [];

  add(work, ...figures) {
    this.figures.push(...figures.flatMap(withBaseline).map((figure) => ({ work, ...figure })));
  }

  plot(tool, rows, seconds) {
    this.points.push({ tool, rows, seconds });
  }
}

/** A run that was compared with an earlier build gives two more figures. `ofEarlier` is the target of their ratio. */
function withBaseline({ earlier, ofEarlier = 1, ...figure }) {
  if (!earlier) return figure;
  const beside = { name: 'the baseline', value: earlier.theirs };
  return [
    figure,
    { measure: `${figure.measure}, median of 3`, value: earlier.ours, unit: 's', beside, atMost: ofEarlier },
    { measure: 'same bytes as the baseline', value: Number(earlier.isSame), atLeast: 1 },
  ].map((each) => (each === figure ? each : { ...each, isOfBaseline: true }));
}

export const cpu = ({ cpu: value, earlier }, target) => ({ measure: 'CPU', value, unit: 's', earlier, ...target });
export const wall = ({ wall: value }, target) => ({ measure: 'wall', value, unit: 's', ...target });
export const memory = ({ megabytes: value }, target) => ({ measure: 'peak memory', value, unit: 'MB', ...target });

/** A peer as a baseline, with its recall where that falls short. */
export function besidePeer(peer, name = peer?.name) {
  if (!peer) return null;
  return { name: peer.recall < 0.9995 ? `${name} (recall ${peer.recall.toFixed(2)})` : name, value: peer.value };
}

/** `met`, `missed`, `no peer`, or nothing for a figure with no target. */
export function verdictOf({ value, beside, atMost, atLeast }) {
  if (atMost === undefined && atLeast === undefined) return '';
  if (beside === null) return 'no peer';
  const judged = beside ? value / beside.value : value;
  return judged <= (atMost ?? Infinity) && judged >= (atLeast ?? -Infinity) ? 'met' : 'missed';
}
