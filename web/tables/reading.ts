// What the library and the playground share of reading a table, less the npm libraries.

export type ColumnRole = 'feature' | 'label' | 'name' | 'ignored';

export interface TableOptions {
  /** The file's name, for messages. Unless it ends in .json, the contents tell the format. */
  name?: string;
  /** Roles by column name, for those that are not to have their usual one. */
  roles?: Record<string, ColumnRole>;
  /** Whether rows with a value far outside the rest of its column stay, as by default. */
  wild?: 'keep' | 'drop';
  /** Rows with missing values are left out, or else filled with their columns' medians. */
  missing?: 'drop' | 'fill';
  /** Whether latitude and longitude become kilometres. */
  kilometres?: boolean;
  /** Whether the first row names the columns. This and the rest are guessed unless given. */
  header?: boolean;
  decimal?: '.' | ',';
  /** Such as `euc-kr`. */
  encoding?: string;
  /** The name of a workbook's sheet. */
  sheet?: string;
}

/** A message of src/texts. */
export interface Note {
  key: string;
  values: Record<string, unknown>;
}

/** A refusal, with the text `table.error.<reason>`. */
export const problem_of = (reason: string, values = {}): Note => ({
  key: `table.error.${reason}`,
  values,
});

export const LIMITS = { megabytes: 300, rows: 2_000_000, columns: 5000, cells: 25_000_000 };

/** A file as cells. */
export interface Cells {
  /** A tab between cells, and a line break after each line. No line is blank. */
  cells: string;
  /** What parted the cells, or nothing if the file's numbers are typed. */
  separator: string;
  /** Whether the first line is known to be a header. */
  header?: boolean;
  encoding?: string;
  sheets?: string[];
  sheet?: string;
  /** A workbook's number format for each column. */
  formats?: string[];
}

export const TEXT_FORMAT = '@';

/** These stand for tabs and line breaks within a cell. */
export const [INNER_TAB, INNER_BREAK] = ['\x1F', '\x1E'];

/** What src/data/reading/read_cells.hpp makes of cells. With a `problem`, any part may be absent. */
export interface Reading {
  problem?: Note;
  notes: Note[];
  /** Every column of the file. Its `heading` is as the file has it, and its `title` unique. */
  described: { title: string; heading: string; role: ColumnRole; reason: string; sample: string }[];
  header: boolean;
  /** The first line of the body. */
  first: number;
  decimal: string;
  /** For each column, its decimal mark, or a space if its digits are codes. */
  marks: string;
  /** Whether the decimal mark is a guess, there are places, and values are missing or wild. */
  doubtful: boolean;
  places: boolean;
  gaps: boolean;
  wild: boolean;
  dropped: number;
  columns: string[];
  X: { data: Float64Array; shape: number[] };
  /** Each point's line among the cells. */
  lines: Int32Array;
  /** Each point's place in `classes`, or -1. */
  y?: Int32Array;
  classes?: (string | number)[];
  names?: string[];
}

export interface TableExports {
  read_cells(cells: string, options: object): Reading;
}

export function read_points(engine: TableExports, file: Cells, options: TableOptions): Reading {
  const { cells, separator, header, encoding, sheet, sheets = [] } = file;
  const reading = engine.read_cells(cells, {
    ...options,
    separator,
    header: options.header ?? header,
  });
  if (encoding && !encoding.startsWith('utf'))
    reading.notes.push({ key: 'table.note.encoding', values: { encoding } });
  if (sheets.length > 1) reading.notes.push({ key: 'table.note.sheet', values: { sheet } });
  return reading;
}
