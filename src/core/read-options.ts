/** How to read files, where their content cannot tell. */
export interface ReadOptions {
  /** The encoding of text that is not UTF-8, such as `windows-1251`. Default: detected, with a warning. */
  encoding?: string;
  /** Whether the first row is a header. Default: it is, unless it looks like the rows below it, which is an error. */
  header?: boolean;
  /** The sheet of a workbook. Default: the first visible one that holds a table. */
  sheet?: string;
  /** The sheet of the right side. With no right file, it is a sheet of the left one. */
  rightSheet?: string;
}
