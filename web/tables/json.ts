// JSON as rows, records or columns, in each of pandas' orientations, JSON Lines and GeoJSON.
import { from_features, is_feature } from './geojson.ts';
import { Unreadable } from './lines.ts';
import type { Cells } from './reading.ts';
import {
  type TypedRows,
  from_records,
  is_list,
  is_nest,
  is_record,
  typed_cells,
} from './typed_rows.ts';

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

function find_rows(value: unknown, depth = 0): TypedRows {
  if (is_list(value) && value.length > 0 && value.every(is_feature)) return from_features(value);
  if (is_list(value))
    return value.some((row) => is_nest(row) && !is_list(row))
      ? from_records(value)
      : { rows: value };
  if (!is_nest(value) || depth > 3) throw new Unreadable('json_shape');
  if ('format' in value && 'algorithm' in value) throw new Unreadable('scene');
  if (is_list(value.columns) && is_list(value.data))
    return { header: value.columns, rows: value.data };
  if (is_list(value.features) && is_feature(value.features[0]))
    return find_rows(value.features, depth + 1);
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

/** Whether it is a list of records whose own names are the columns. */
function is_flat(value: unknown, { header }: TypedRows): boolean {
  if (!is_list(value) || !value.every(is_record) || value.some(is_feature)) return false;
  const names = new Set<unknown>();
  for (const record of value) for (const name in record) names.add(name);
  return header?.every((name) => names.has(name)) ?? false;
}

export function split_json(text: string): Cells {
  const value = parse(text);
  const rows = find_rows(value);
  const format = text.trimStart().startsWith('[') ? 'json' : 'json-lines';
  return { ...typed_cells(rows), origin: is_flat(value, rows) ? { format } : undefined };
}
