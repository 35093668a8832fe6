// Rows whose values have types, as those of JSON and Parquet do, and how they become cells.
import { Lines, check_size } from './lines.ts';
import type { Cells, ColumnHint, Note } from './reading.ts';

export type Nest = Record<string, unknown>;

export interface TypedRows {
  header?: unknown[];
  rows: unknown[];
  hints?: ColumnHint[];
  notes?: Note[];
}

export const is_nest = (value: unknown): value is Nest =>
  typeof value === 'object' && value !== null;
export const is_list = (value: unknown): value is unknown[] => Array.isArray(value);
export const is_record = (value: unknown): value is Nest =>
  is_nest(value) && Object.getPrototypeOf(value) === Object.prototype;

const is_number = (value: unknown) => typeof value === 'number' || typeof value === 'bigint';

/** Without a time of 00:00:00, or a fraction of 0. */
export const date_text = (date: Date) =>
  (date.toJSON() ?? '').replace(/T00:00:00\.000Z|\.000Z|Z/, '').replace('T', ' ');

function text_of(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value === null || value === undefined) return '';
  if (is_number(value)) return String(value);
  if (value instanceof Date) return date_text(value);
  return is_list(value)
    ? `[${value.map(text_of).join(', ')}]`
    : JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? String(each) : each));
}

/** `{a: {b: 1}}` has the column "a.b". A list stays one cell, which is a vector if it has numbers. */
function flatten(record: Nest, prefix = '', depth = 0): [string, unknown][] {
  return Object.entries(record).flatMap(([name, value]): [string, unknown][] => {
    const opens =
      is_record(value) || (is_list(value) && (value.length === 1 || value.some(is_nest)));
    return opens && depth < 3
      ? flatten(value as Nest, `${prefix}${name}.`, depth + 1)
      : [[prefix + name, value]];
  });
}

export function from_records(records: unknown[]): { header: string[]; rows: unknown[][] } {
  const places = new Map<string, number>();
  const rows = records.map((record) => {
    const row: unknown[] = [];
    for (const [name, value] of is_nest(record) ? flatten(record) : []) {
      if (!places.has(name)) places.set(name, places.size);
      row[places.get(name) ?? 0] = value;
    }
    check_size(records.length, places.size, records.length * places.size);
    return row;
  });
  return { header: [...places.keys()], rows };
}

export function typed_cells({ header, rows, hints, notes }: TypedRows): Cells {
  const lines = new Lines();
  if (header) lines.add(header.map(text_of));
  for (const row of rows) {
    const cells = is_list(row) ? row : [row];
    const length = Math.max(cells.length, header?.length ?? 1);
    lines.add(Array.from({ length }, (_, j) => text_of(cells[j])));
  }
  return { cells: lines.text(), separator: '', header: header && true, hints, notes };
}
