// JSON as rows, records or columns, in each of pandas' orientations, and JSON Lines.
import { Lines, Unreadable, check_size } from './lines.ts';
import type { Cells } from './reading.ts';

type Nest = Record<string, unknown>;

const is_nest = (value: unknown): value is Nest => typeof value === 'object' && value !== null;
const is_list = (value: unknown): value is unknown[] => Array.isArray(value);
const text_of = (value: unknown) =>
  typeof value === 'string'
    ? value
    : value === null || value === undefined
      ? ''
      : JSON.stringify(value);

/**
 * Python's words that JSON lacks, and whole numbers whose last digits would be lost. Texts match
 * too, so that nothing is found inside them.
 */
const LOOSE = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|(?<![\w.+-])\d{16,}(?![\w.])/g;

function parse(text: string): unknown {
  const strict = text.replace(LOOSE, (token) =>
    token[0] === '"' ? token : /\d/.test(token) ? `"${token}"` : 'null',
  );
  try {
    return JSON.parse(strict);
  } catch (error) {
    try {
      return strict
        .trim()
        .split(/[\r\n]+/)
        .map((line): unknown => JSON.parse(line));
    } catch {
      throw new Unreadable('json', { detail: (error as Error).message.slice(0, 120) });
    }
  }
}

/** `{a: {b: 1}}` has the column "a.b". */
function flatten(record: Nest, prefix = '', depth = 0): [string, unknown][] {
  return Object.entries(record).flatMap(([name, value]): [string, unknown][] =>
    is_nest(value) && depth < 3
      ? flatten(value, `${prefix}${name}.`, depth + 1)
      : [[prefix + name, value]],
  );
}

interface Rows {
  header?: unknown[];
  rows: unknown[];
}

function from_records(records: unknown[]): Rows {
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

function find_rows(value: unknown, depth = 0): Rows {
  if (is_list(value))
    return value.some((row) => is_nest(row) && !is_list(row))
      ? from_records(value)
      : { rows: value };
  if (!is_nest(value) || depth > 3) throw new Unreadable('json_shape');
  if ('format' in value && 'algorithm' in value) throw new Unreadable('scene');
  if (is_list(value.columns) && is_list(value.data))
    return { header: value.columns, rows: value.data };
  const parts = Object.values(value);
  const inner = parts.find((part) => is_list(part) && is_nest(part[0]));
  if (inner) return find_rows(inner, depth + 1);
  if (!parts.every(is_nest) || (parts.length === 1 && Object.values(parts[0]).every(is_nest)))
    return find_rows(parts.find(is_nest), depth + 1);
  const is_index = (keys: string[]) => keys.every((key) => /^\d+$/.test(key));
  const keys = [...new Set(parts.flatMap((part) => Object.keys(part)))];
  if (is_index(Object.keys(value)) && !is_index(keys)) return from_records(parts);
  return { header: Object.keys(value), rows: keys.map((key) => parts.map((part) => part[key])) };
}

export function split_json(text: string): Cells {
  const { header, rows } = find_rows(parse(text));
  const lines = new Lines();
  if (header) lines.add(header.map(text_of));
  for (const row of rows) {
    const cells = is_list(row) ? row : [row];
    const length = Math.max(cells.length, header?.length ?? 0);
    lines.add(Array.from({ length }, (_, j) => text_of(cells[j])));
  }
  return { cells: lines.text(), separator: '', header: header && true };
}
