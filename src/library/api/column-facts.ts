/** @internal What a column holds, from which an editor of models knows where to offer it. */
export interface ColumnFacts {
  name: string;
  /** Alike for all spellings of the name. */
  key: string;
  /** The shares of its filled cells that can be read so. Absent where no filled cell was seen. */
  readable?: Record<'number' | 'date' | 'coordinate' | 'vector', number>;
  /** Its values, if they are few. */
  values?: string[];
  /** Those values in rising order, if they are the steps of a well-known scale. */
  levels?: string[];
}
