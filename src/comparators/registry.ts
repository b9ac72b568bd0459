import { boost } from './boost.js';
import { category } from './category.js';
import type { Comparator } from './comparator.js';
import { date } from './date.js';
import type { Values } from './encoded.js';
import type { Field } from './field.js';
import { geo } from './geo.js';
import { list } from './list.js';
import { number } from './number.js';
import { text } from './text.js';
import { vector } from './vector.js';

export const COMPARATORS: Record<Field['compare'], Comparator<Field, object, Values>> = {
  category,
  list,
  number,
  date,
  geo,
  vector,
  text,
  boost,
};
