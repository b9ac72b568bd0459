import { expect, test } from 'vitest';
import { assign, match } from '../../src/index.js';
import { readTable } from '../../src/files/read/read-table.js';

function listsOf(example, left, right?) {
  const path = (name) => `examples/${example}/${name}`;
  return match({ left: path(left), right: right && path(right), model: path('model.json'), strict: true });
}

async function rowsOf(file) {
  const { columns, size } = await readTable(`examples/${file}`, {});
  return Array.from({ length: size }, (_, row) =>
    Object.fromEntries([...columns].map(([name, column]) => [name, column.get(row)])),
  );
}

/** Each listed pair as its two rows. */
function pairsOf(lists, owners, partners) {
  const find = (rows, id) => rows.find((row) => row.id === id);
  return lists.flatMap((list) =>
    list.matches.map((entry) => [find(owners, list.referenceId), find(partners, entry.referenceId)]),
  );
}

test('every mentee has a mentor, and speaks a language of each', async () => {
  const [mentees, mentors] = [await rowsOf('mentoring/mentees.csv'), await rowsOf('mentoring/mentors.csv')];
  const pairs = pairsOf(await listsOf('mentoring', 'mentees.csv', 'mentors.csv'), mentees, mentors);

  expect(new Set(pairs.map(([mentee]) => mentee)).size).toBe(mentees.length);
  for (const [mentee, mentor] of pairs) expect(mentor.languages).toMatch(new RegExp(mentee.languages));
});

test('no job pays less than its candidate asks', async () => {
  const lists = await listsOf('job-board', 'candidates.csv', 'jobs.csv');
  const pairs = pairsOf(lists, await rowsOf('job-board/candidates.csv'), await rowsOf('job-board/jobs.csv'));
  const pounds = (text) => Number(text.replace(/\D/g, ''));

  expect(pairs.length).toBeGreaterThan(30);
  for (const [candidate, job] of pairs) expect(pounds(job.salary)).toBeGreaterThanOrEqual(pounds(candidate.min_salary));
});

test('daters seek each other', async () => {
  const profiles = await rowsOf('dating/profiles.csv');
  const pairs = pairsOf(await listsOf('dating', 'profiles.csv'), profiles, profiles);
  const seeks = (a, b) => a.seeking === '' || a.seeking.split('|').includes(b.gender);

  expect(pairs.length).toBeGreaterThan(100);
  expect(pairs.filter(([a, b]) => !seeks(a, b) || !seeks(b, a))).toEqual([]);
});

test('each product on offer is linked to its offer first', async () => {
  const lists = await listsOf('linkage', 'catalogue.csv', 'offers.csv');
  const best = lists.map(({ referenceId, matches }) => ({ product: referenceId, offer: matches[0]?.referenceId }));

  expect(best).toEqual(expect.arrayContaining(await rowsOf('linkage/truth.csv')));
});

test('each paper gets three reviewers, none of them in conflict with it or over their maximum', async () => {
  const [left, right, model] = ['papers.csv', 'reviewers.csv', 'model.json'].map(
    (name) => `examples/reviewing/${name}`,
  );
  const columns = ['authors', 'institutions', 'institution', 'max_papers'];
  const { rows, summary } = await assign({ left, right, model, strict: true, with: columns });

  expect(summary).toMatchObject({ pairs: 60, open: { places: 0 }, unmetMinimums: [] });
  for (const { matchedReferenceId: reviewer, values, matchedValues } of rows) {
    expect(values!.authors).not.toContain(reviewer);
    expect(values!.institutions).not.toContain(matchedValues!.institution);
    const load = rows.filter((row) => row.matchedReferenceId === reviewer).length;
    expect(load).toBeLessThanOrEqual(Number(matchedValues!.max_papers || summary.evenShare));
  }
});
