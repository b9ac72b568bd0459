import { expect, test } from 'vitest';
import { findHeader } from './find-header.js';

test.each([
  ['id,city|x,Oslo|y,Oslo,Lima,Rome', 0],
  ['id,city|y,Oslo,Lima,Rome|x,Oslo|z,Bern', 0],
  ['Report,spring|By,sales|id,city,age,team|x,Oslo,3,red', 2],
  ['Report,spring|id,city,age,team', 1],
])('the header of %s is row %i', (lines, header) => {
  expect(findHeader(lines.split('|').map((line) => line.split(',')))).toBe(header);
});
