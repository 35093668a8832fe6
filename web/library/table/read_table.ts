import {
  type ColumnKind,
  type ColumnRole,
  OPTION_NAMES,
  type TableOptions,
  illegal_option,
} from '../../tables/options.ts';
import { type ReaderName, type Split, reader_for, split_file } from '../../tables/readers.ts';
import {
  type Encoding,
  type LeftOutRows,
  type Reading,
  type TableExports,
  read_points,
} from '../../tables/reading.ts';
import { type NativeLibrary, error_from } from '../native.ts';
import { Tensor } from '../values.ts';

export interface FileColumn {
  name: string;
  kind: ColumnKind;
  /** Empty if the file gives none. */
  unit: string;
  role: ColumnRole;
  /** Why it is ignored: its kind, or `empty`, `gaps`, `hidden`, `exported`, `target`, `kilometres`, `vector` or `chosen`. Otherwise empty. */
  reason: string;
}

export interface ReadTable {
  /** The names of the feature columns. */
  columns: string[];
  /** For each of them, the number of the category that it stands for, or -1. It is the scalers' `one_hot`. */
  one_hot: Float64Array;
  /** Their units, which are empty where the file gives none. */
  units: string[];
  X: Tensor;
  /** The label column. Numbers that are missing are NaN, and texts empty. */
  y: Int32Array | Float64Array | string[] | null;
  /** The column that names the rows. */
  names: string[] | null;
  /** Every column of the file, and what became of it. */
  file_columns: FileColumn[];
  /** How many rows were left out. */
  dropped_rows: number;
  /** For each row of `X`, its row in the table, counted from 0 below the header. */
  rows: Int32Array;
  /** All the other rows, counted in the same way. */
  left_out: LeftOutRows;
  /** What was left out, filled or guessed. */
  notes: string[];
}

export interface TableReading {
  /** Reads CSV, TSV, text with spaces, JSON, ARFF, a workbook, Parquet or .npy, as the playground does. */
  read_table(file: TableFile, options?: TableOptions): Promise<ReadTable>;
}

/** A file's bytes, or its text. */
export type TableFile = ArrayBuffer | ArrayBufferView | Blob | string;

/** `read_table`, which may follow an earlier table, and what the engine made of the cells. */
export type TableReader = (
  file: TableFile,
  options?: TableOptions,
  like?: Encoding,
) => Promise<{ table: ReadTable; reading: Reading }>;

/** The build makes a file of each (tools/bundle.mjs). */
const READERS: Record<ReaderName, () => Promise<{ split: Split }>> = {
  text: () => import('../../tables/text.ts'),
  workbook: () => import('../../tables/workbook.ts'),
  parquet: () => import('../../tables/parquet.ts'),
};

const is_text = (value: unknown) => typeof value === 'string';

function labels_of(codes: Int32Array, classes: (string | number)[]): ReadTable['y'] {
  if (classes.some(is_text)) return Array.from(codes, (code) => String(classes[code] ?? ''));
  const values = Float64Array.from(codes, (code) => Number(classes[code]));
  return values.every((value) => value === (value | 0)) ? Int32Array.from(values) : values;
}

export function table_reader(engine: TableExports, library: NativeLibrary): TableReader {
  const refusal = (key: string, values: Record<string, unknown>) =>
    error_from({ code: 'invalid_parameter', message: library.say(key, values) });

  function checked(given: TableOptions): TableOptions {
    const entries = Object.entries(given).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    const [name] = entries.find(([each]) => !(OPTION_NAMES as string[]).includes(each)) ?? [];
    if (name !== undefined)
      throw refusal('error.unknown_option', { owner: 'read_table', name, known: OPTION_NAMES });
    const options: TableOptions = Object.fromEntries(entries);
    const illegal = illegal_option(options);
    if (illegal) throw refusal('table.error.option', illegal);
    return options;
  }

  async function contents(file: unknown): Promise<Uint8Array | string> {
    if (typeof file === 'string') return file;
    if (ArrayBuffer.isView(file))
      return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
    if (file instanceof Blob) return new Uint8Array(await file.arrayBuffer());
    if (file instanceof ArrayBuffer) return new Uint8Array(file);
    const expected = 'Uint8Array | ArrayBuffer | Blob | string';
    throw refusal('table.error.option', { name: 'file', value: typeof file, expected });
  }

  return async (file, given = {}, like) => {
    const options = checked(given);
    const whole = await contents(file);
    const { split } = await READERS[typeof whole === 'string' ? 'text' : reader_for(whole)]();
    const cells = await split_file(split, whole, options);
    const reading = 'problem' in cells ? cells : read_points(engine, cells, { ...options, like });
    if (reading.problem || !('X' in reading)) {
      const { key = '', values = {} } = reading.problem ?? {};
      const message = (options.name ? `${options.name}: ` : '') + library.say(key, values);
      throw error_from({ code: 'limit' in values ? 'too_large' : 'invalid_data', message });
    }
    const { columns, units, X, y, classes = [], dropped, lines, first, notes } = reading;
    const table = {
      columns,
      one_hot: reading.one_hot,
      units,
      X: new Tensor(X.data, X.shape),
      y: y ? labels_of(y, classes) : null,
      names: reading.names ?? null,
      file_columns: reading.described.map(({ title, kind, unit, role, reason }) => ({
        name: title,
        kind,
        unit,
        role,
        reason,
      })),
      dropped_rows: dropped,
      rows: lines.map((line) => line - first),
      left_out: reading.left_out,
      notes: notes.map(({ key, values }) => library.say(key, values)),
    };
    return { table, reading };
  };
}
