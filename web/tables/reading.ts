// What the library and the playground share of reading a table, less the npm libraries.
import type { ColumnKind, ColumnRole, TableOptions } from './options.ts';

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

/** What a file itself says of a column. */
export interface ColumnHint {
  kind?: ColumnKind;
  label?: boolean;
  hidden?: boolean;
  /** Whether its numbers were saved as text, in a file whose numbers are otherwise typed. */
  written?: boolean;
}

/** Where the cells lie in a file that pandas can read (src/analysis/script/pandas_file.hpp). */
export interface Origin {
  format: 'csv' | 'excel' | 'json' | 'json-lines';
  encoding?: string;
  sheet?: string;
  /** In pairs: a line that follows blank rows, and its row in the file. */
  jumps?: number[];
  /** In fours: the top, left, bottom and right of a merged cell. */
  merges?: number[];
  /** The most cells in a row, even a blank one. */
  widest?: number;
}

/** How a table's cells became points: src/data/reading/features/encoding.hpp. */
export interface Encoding {
  missing: 'drop' | 'fill' | 'zero';
  columns: { name: string }[];
}

/** A file as cells. */
export interface Cells {
  /** A tab between cells, and a line break after each line. */
  cells: string;
  /** What parted the cells, or nothing if the file's numbers are typed. */
  separator: string;
  /** Whether the first line is a header, if the format settles that. All the others are rows. */
  header?: boolean;
  hints?: ColumnHint[];
  hidden_lines?: number[];
  encoding?: string;
  sheets?: string[];
  sheet?: string;
  /** A workbook's number format for each column. */
  formats?: string[];
  /** In place of the cells, for an array whose text would pass the limits. */
  whole?: Reading;
  /** What was guessed or left out in making the cells. */
  notes?: Note[];
  origin?: Origin;
}

export const TEXT_FORMAT = '@';

/** Whether a workbook's format shows elapsed time, such as [h]:mm, or just minutes and seconds. */
export const is_duration_format = (format: string) => /\[(h+|m+|s+)\]|^m+:s/i.test(format);

/** These stand for tabs and line breaks within a cell. */
export const [INNER_TAB, INNER_BREAK] = ['\x1F', '\x1E'];

export interface DescribedColumn {
  /** No two are the same. */
  title: string;
  /** As the file has it, on one line. */
  heading: string;
  kind: ColumnKind;
  unit: string;
  role: ColumnRole;
  /** Why it is ignored, or else empty. */
  reason: string;
  /** Its first few cells. */
  sample: string;
  /** With `brief`: src/data/reading/columns/histogram.hpp. */
  missing?: number;
  histogram?: Int32Array;
  skewed?: boolean;
}

/** Rows by the reason why they are no points, counted from 0 below the header. */
export interface LeftOutRows {
  /** They have more cells than the table has columns. */
  overflow: Int32Array;
  /** They are hidden in their workbook. */
  hidden: Int32Array;
  total: Int32Array;
  missing: Int32Array;
  wild: Int32Array;
}

/** What src/data/reading/read_cells.hpp makes of cells. With a `problem`, any part may be absent. */
export interface Reading {
  problem?: Note;
  notes: Note[];
  /** Every column of the file. */
  described: DescribedColumn[];
  /** These are the options of the same names, as they were chosen or guessed. */
  skip: number;
  header: number;
  totals: Int32Array;
  missing_codes: Float64Array;
  decimal: string;
  kilometres: boolean;
  /** Only if it is a guess. */
  date_order: string | null;
  /** The first line of the body. */
  first: number;
  /** For each column, its decimal mark, or a space if its digits are codes. */
  marks: string;
  /** Whether the decimal mark is a guess, there are places, and values are missing or wild. */
  doubtful: boolean;
  places: boolean;
  gaps: boolean;
  wild: boolean;
  dropped: number;
  left_out: LeftOutRows;
  X: { data: Float64Array; shape: number[] };
  /** One for each column of `X`. */
  columns: string[];
  kinds: ColumnKind[];
  units: string[];
  one_hot: Float64Array;
  /** A large array has none. */
  features?: Encoding;
  /** These three compare the table with the one that it is read `like`. */
  missing_columns?: string[];
  new_columns?: string[];
  new_categories?: { column: string; values: string[] }[];
  /** Each point's line among the cells. */
  lines: Int32Array;
  /** Each point's place in `classes`, or -1. */
  y?: Int32Array;
  classes?: (string | number)[];
  names?: string[];
  /** With `brief`: src/data/reading/columns/own_columns.hpp. */
  own?: { letters: string }[];
}

export interface TableExports {
  read_cells(cells: string, options: object): Reading;
}

/** With `brief`, names are cut short, and a long table has none. `like` is an earlier table to follow. */
export function read_points(
  engine: TableExports,
  file: Cells,
  options: TableOptions & { brief?: boolean; own_lines?: Int32Array; like?: Encoding },
): Reading {
  // Its columns have no names to match.
  if (file.whole && options.like)
    return { ...file.whole, problem: problem_of('array_size', { limit: LIMITS.cells }) };
  if (file.whole) return file.whole;
  const { cells, separator, header, hints, hidden_lines = [], notes = [] } = file;
  const reading = engine.read_cells(cells, {
    ...options,
    missing: options.missing ?? options.like?.missing,
    separator,
    hints,
    hidden_lines: Int32Array.from(hidden_lines),
    bare: header !== undefined,
    header: options.header ?? header,
    totals: options.totals && Float64Array.from(options.totals),
    missing_codes: options.missing_codes && Float64Array.from(options.missing_codes),
  });
  reading.notes.push(...notes);
  return reading;
}
