// The reader of workbooks: the cells of one sheet, and its columns' number formats.
import {
  type CellObject,
  type ParsingOptions,
  SSF,
  type WorkBook,
  type WorkSheet,
  read,
  utils,
} from '@e965/xlsx';
import { unzipSync, zipSync } from 'fflate';
import { Lines, Unreadable, check_size } from './lines.ts';
import type { Split } from './readers.ts';
import { type Cells, type ColumnHint, LIMITS, TEXT_FORMAT, is_duration_format } from './reading.ts';
import { date_text } from './typed_rows.ts';

/** The rows that tell which sheet has the table, and what its formats are. */
const SAMPLE_ROWS = 100;
const DAY_MS = 86_400_000;
/** The serial of 1 January 1970, in workbooks that count from 1900 and from 1904. */
const EPOCHS = [25_569, 24_107];

/** Without its pictures. SheetJS would unpack any size. */
function uncompressed(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels|bin)$/.test(name)) return false;
      if ((size += originalSize) <= LIMITS.megabytes * 1e6) return true;
      throw new Unreadable('bytes', { limit: LIMITS.megabytes });
    },
  });
  return zipSync(parts, { level: 0 });
}

function open(bytes: Uint8Array): WorkBook {
  const options: ParsingOptions = {
    dense: true,
    cellStyles: true,
    cellText: false,
    cellHTML: false,
    cellFormula: false,
  };
  // Hidden rows come only with `cellStyles`, which would also switch on an object for each empty cell.
  Object.defineProperty(options, 'sheetStubs', { get: () => false, set: () => undefined });
  try {
    return read(bytes[0] === 0x50 ? uncompressed(bytes) : bytes, options);
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? new Unreadable('password') : error;
  }
}

/** A sheet's rows that hold a value, by their numbers. */
type Rows = Map<number, (CellObject | undefined)[]>;

const has_value = (cell?: CellObject) =>
  typeof cell?.v === 'string' ? cell.v.trim() !== '' : cell?.v !== undefined;

function rows_of(sheet: WorkSheet | undefined): Rows {
  const rows: Rows = new Map();
  // A chart's tab holds a copy of what it plots.
  if (sheet?.['!type'] === 'chart') return rows;
  // `forEach` passes over the holes of these sparse arrays.
  sheet?.['!data']?.forEach((row, i) => {
    const length = row.findLastIndex(has_value) + 1;
    if (length > 0) rows.set(i, length < row.length ? row.slice(0, length) : row);
  });
  return rows;
}

function sample_of(rows: Rows): (CellObject | undefined)[][] {
  const sample = [];
  for (const row of rows.values()) if (sample.push(row) === SAMPLE_ROWS) break;
  return sample;
}

const is_numeral = (cell?: CellObject) => /^-?\d[\d.,]*$/.test(String(cell?.v));

/** The first with numbers in about as many rows as any: a cover or a summary has them in few. */
function likeliest(names: string[], sheets: Map<string, Rows>): string {
  const scores = names.map(
    (name) =>
      sample_of(sheets.get(name) as Rows).filter((row) => row.some(is_numeral)).length + 0.25,
  );
  return names[scores.findIndex((score) => 2 * score >= Math.max(...scores))];
}

/** Each column's commonest. Digits that were saved as text count for the format of text. */
function formats_of(rows: Rows, width: number): string[] {
  const sample = sample_of(rows);
  return Array.from({ length: width }, (_, j) => {
    const uses = new Map<string, number>();
    for (const { [j]: cell } of sample) {
      if (!cell || !has_value(cell) || (cell.t === 's' && !/^-?\d/.test(String(cell.v)))) continue;
      const own =
        typeof cell.z === 'string' && !['General', TEXT_FORMAT].includes(cell.z) ? cell.z : '';
      const format = cell.t === 's' ? TEXT_FORMAT : own;
      uses.set(format, (uses.get(format) ?? 0) + 1);
    }
    return [...uses].reverse().sort((a, b) => b[1] - a[1])[0]?.[0] ?? '';
  });
}

/** As hours, minutes and seconds, however many hours there are. */
function clock_text(days: number): string {
  const ms = Math.round(Math.abs(days) * DAY_MS);
  const hours = String(Math.floor(ms / 3_600_000)).padStart(2, '0');
  return `${days < 0 ? '-' : ''}${hours}${new Date(ms % 3_600_000).toJSON().slice(13, -1).replace('.000', '')}`;
}

function cell_writer(epoch: number): (cell?: CellObject) => string {
  const dates = new Map<unknown, boolean>();
  return (cell) => {
    if (cell?.v === undefined) return '';
    const { t: type, v: value, z: format = '' } = cell;
    if (type === 'e') return utils.format_cell(cell);
    if (type === 'b') return value ? 'TRUE' : 'FALSE';
    if (value instanceof Date) return date_text(value);
    if (typeof value !== 'number' || !Number.isFinite(value)) return String(value);
    if (!dates.has(format))
      dates.set(format, (SSF as { is_date(format: unknown): boolean }).is_date(format));
    if (!dates.get(format)) return String(value);
    if (value < 1 || is_duration_format(String(format))) return clock_text(value);
    return date_text(new Date(Math.round((value - epoch) * DAY_MS)));
  };
}

/** A merged cell's value belongs to all of it, as far as the table reaches. */
function fill_merged(sheet: WorkSheet, rows: Rows, width: number): void {
  let visits = 0;
  for (const { s: from, e: to } of sheet['!merges'] ?? []) {
    const cell = rows.get(from.r)?.[from.c];
    // Across, a number is one amount, unless it is a year over other titles.
    const across = cell?.t === 's' || from.r < SAMPLE_ROWS ? Math.min(to.c + 1, width) : from.c + 1;
    for (let i = from.r; has_value(cell) && i <= to.r; i++) {
      check_size(0, 0, (visits += across - from.c));
      const row = rows.get(i);
      for (let j = from.c; row && j < across; j++) row[j] = cell;
    }
  }
}

/**
 * Where some numbers are text with a decimal comma, a typed 1.234 must not pass for a thousand and
 * more. A fourth decimal tells them apart.
 */
function guard_typed_numbers(rows: Rows): void {
  const commas = new Set<number>();
  for (const row of rows.values())
    row.forEach((cell, j) => cell?.t === 's' && /\d[.,]\d/.test(String(cell.v)) && commas.add(j));
  for (const j of commas) {
    for (const row of rows.values()) {
      const { t: type, v: value } = row[j] ?? {};
      if (type === 'n' && /^-?[1-9]\d{0,2}\.\d{3}$/.test(String(value)))
        row[j] = { t: 's', v: `${String(value)}0` };
    }
  }
}

function sheet_cells(name: string, sheet: WorkSheet, rows: Rows, epoch: number): Cells {
  let width = 0;
  for (const row of rows.values()) width = Math.max(width, row.length);
  check_size(rows.size, width, rows.size * width);
  const formats = formats_of(rows, width);
  fill_merged(sheet, rows, width);
  guard_typed_numbers(rows);
  const write = cell_writer(epoch);
  const lines = new Lines();
  const hidden_lines = [];
  for (const [i, row] of rows) {
    if (sheet['!rows']?.[i]?.hidden) hidden_lines.push(lines.length);
    lines.add(
      Array.from({ length: width }, (_, j) => write(row[j])),
      i,
    );
  }
  const hints = formats.map((format, j): ColumnHint => ({
    ...(is_duration_format(format) && { kind: 'number' }),
    ...(sheet['!cols']?.[j]?.hidden && { hidden: true }),
    ...(format === TEXT_FORMAT && { written: true }),
  }));
  const merges = (sheet['!merges'] ?? []).flatMap(({ s, e }) => [s.r, s.c, e.r, e.c]);
  const origin = { format: 'excel', sheet: name, jumps: lines.jumps, merges } as const;
  return { cells: lines.text(), separator: '', formats, hints, hidden_lines, origin };
}

export const split: Split = (bytes, { sheet: wanted }) => {
  const { SheetNames: names, Sheets, Workbook } = open(bytes);
  const filled = new Map(names.map((name) => [name, rows_of(Sheets[name])]));
  const sheets = names.filter((name) => filled.get(name)?.size);
  const visible = sheets.filter((name) => !Workbook?.Sheets?.[names.indexOf(name)]?.Hidden);
  if (sheets.length === 0) throw new Unreadable('empty');
  const sheet = wanted ?? likeliest(visible.length > 0 ? visible : sheets, filled);
  const rows = filled.get(sheet);
  if (!rows) throw new Unreadable('sheet', { sheet, sheets: sheets.join(', ') });
  const others = sheets.filter((name) => name !== sheet).map((name) => `"${name}"`);
  return {
    ...sheet_cells(sheet, Sheets[sheet], rows, EPOCHS[Workbook?.WBProps?.date1904 ? 1 : 0]),
    sheets,
    sheet,
    notes:
      others.length > 0
        ? [{ key: 'table.note.sheet', values: { sheet, others: others.join(', ') } }]
        : [],
  };
};
