import { type TableExports, type TableOptions, read_points } from '../tables/reading.ts';
import { type NativeLibrary, error_from } from './native.ts';
import { Tensor } from './values.ts';

export interface ReadTable {
  /** The names of the feature columns. */
  columns: string[];
  X: Tensor;
  /** The label column. Numbers that are missing are NaN, and texts empty. */
  y: Int32Array | Float64Array | string[] | null;
  /** How many rows were left out. */
  dropped_rows: number;
  /** For each row of `X`, its row in the table, counted from 0 below the header. */
  rows: Int32Array;
  /** What was left out, filled or guessed. */
  notes: string[];
}

export interface TableReading {
  /** Reads CSV, TSV, text with spaces, JSON or xlsx, as the playground does. */
  read_table(
    file: ArrayBuffer | ArrayBufferView | Blob | string,
    options?: TableOptions,
  ): Promise<ReadTable>;
}

const ROLES: unknown[] = ['feature', 'label', 'name', 'ignored'];
const is_text = (value: unknown) => typeof value === 'string';
const is_flag = (value: unknown) => typeof value === 'boolean';

/** Each option's test, and its legal values as code. */
const OPTIONS: Record<string, [(value: unknown) => boolean, string]> = {
  name: [is_text, 'string'],
  roles: [
    (value) =>
      typeof value === 'object' && Object.values(value ?? {}).every((role) => ROLES.includes(role)),
    `{ column: "${ROLES.join('" | "')}" }`,
  ],
  missing: [(value) => value === 'drop' || value === 'fill', '"drop" | "fill"'],
  wild: [(value) => value === 'keep' || value === 'drop', '"keep" | "drop"'],
  kilometres: [is_flag, 'true | false'],
  header: [is_flag, 'true | false'],
  decimal: [(value) => value === '.' || value === ',', '"." | ","'],
  encoding: [is_text, 'string'],
  sheet: [is_text, 'string'],
};

function labels_of(codes: Int32Array, classes: (string | number)[]): ReadTable['y'] {
  if (classes.some(is_text)) return Array.from(codes, (code) => String(classes[code] ?? ''));
  const values = Float64Array.from(codes, (code) => Number(classes[code]));
  return values.every((value) => value === (value | 0)) ? Int32Array.from(values) : values;
}

export function table_reading(engine: TableExports, library: NativeLibrary): TableReading {
  const refusal = (key: string, values: Record<string, unknown>) =>
    error_from({ code: 'invalid_parameter', message: library.say(key, values) });

  function checked(given: TableOptions): TableOptions {
    const entries = Object.entries(given).filter(
      ([, value]) => value !== undefined && value !== null,
    );
    for (const [name, value] of entries) {
      if (!Object.hasOwn(OPTIONS, name))
        throw refusal('error.unknown_option', {
          owner: 'read_table',
          name,
          known: Object.keys(OPTIONS),
        });
      const [holds, expected] = OPTIONS[name];
      if (!holds(value))
        throw refusal('table.error.option', { name, value: JSON.stringify(value) ?? '', expected });
    }
    return Object.fromEntries(entries);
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

  return {
    async read_table(file, given = {}) {
      const options = checked(given);
      const { split_file } = await import('../tables/cells.ts');
      const cells = await split_file(await contents(file), options);
      const reading = 'problem' in cells ? cells : read_points(engine, cells, options);
      if (reading.problem || !('X' in reading)) {
        const { key = '', values = {} } = reading.problem ?? {};
        const message = (options.name ? `${options.name}: ` : '') + library.say(key, values);
        throw error_from({ code: 'limit' in values ? 'too_large' : 'invalid_data', message });
      }
      const { columns, X, y, classes = [], dropped, lines, first, notes } = reading;
      return {
        columns,
        X: new Tensor(X.data, X.shape),
        y: y ? labels_of(y, classes) : null,
        dropped_rows: dropped,
        rows: lines.map((line) => line - first),
        notes: notes.map(({ key, values }) => library.say(key, values)),
      };
    },
  };
}
