// A file's rows and their clusters as a workbook. Unlike CSV it says what each cell is, so Excel
// keeps an ID's zeros and digits, and takes no text for a formula.
import { type CellValue, writeXlsxStream } from 'hucre/xlsx';
import type { Kept } from '../tables/import.ts';
import { TEXT_FORMAT } from '../tables/reading.ts';
import { type Labelled, export_rows } from './export_rows.ts';

/** Turns a column's cells into values that its format shows as they were. Others stay text. */
interface Column {
  format?: string;
  value: (cell: string) => CellValue | undefined;
}

/** The rows that tell a column's form and width. */
const SAMPLE_ROWS = 1000;
const DATE = /^(19|2\d)\d\d-\d\d-\d\d( \d\d:\d\d(:\d\d(\.\d{3})?)?)?$/;
/** A time of day, or a duration. */
const TIME = /^(-?)(\d{2,}):(\d\d):(\d\d(?:\.\d{3})?)$/;
/** Excel keeps 15 digits. A number that it saved itself has only zeros after them. */
const LONG = /^\d{15,}[1-9]0*$/;
const DAY_SECONDS = 86_400;
const FLAGS = new Map([
  ['TRUE', true],
  ['FALSE', false],
]);

function date_of(cell: string): Date | undefined {
  if (!DATE.test(cell)) return undefined;
  const text = cell.replace(' ', 'T');
  const date = new Date(cell === text ? text : `${text}Z`);
  // The 30th of February would become a day in March.
  return date.toJSON()?.startsWith(text) ? date : undefined;
}

/** The reverse of `cell_writer` in web/tables/workbook.ts. */
function typed_column(format: string): Column {
  if (format === TEXT_FORMAT) return { format, value: () => undefined };
  const value = (cell: string) => {
    const [, sign, ...clock] = TIME.exec(cell) ?? [];
    const seconds = clock.reduce((sum, part) => 60 * sum + Number(part), 0);
    if (clock.length > 0 && /[:\]]/.test(format)) return (sign ? -seconds : seconds) / DAY_SECONDS;
    const number = Number(cell);
    const is_own_text = String(number) === cell.replace(/(?<=\.\d{3})0$/, '');
    if (Number.isFinite(number) && is_own_text && !LONG.test(cell)) return number;
    return FLAGS.get(cell) ?? date_of(cell);
  };
  return { format, value };
}

/** Dates, or else the numbers that have the same unit as the first, such as $ or %. */
function written_column(sample: string[], mark: string): Column {
  const dates = sample.filter(date_of);
  if (2 * dates.length > sample.length) {
    const length = Math.max(...dates.map((date) => date.length));
    return { format: 'yyyy-mm-dd hh:mm:ss.000'.slice(0, length), value: date_of };
  }
  const group = `[${mark === ',' ? '.' : ','} \u00A0\u202F]`;
  const unit = String.raw`[\p{Sc}\\원]`;
  const pattern = new RegExp(
    `^(?<sign>-?)(?<before>${unit} ?)?(?<whole>[1-9]\\d{0,2}(?:${group}\\d{3})+|[1-9]\\d{0,14}|0)` +
      `(?:[${mark}](?<fraction>\\d+))?(?:[eE](?<power>[-+]?\\d\\d?))?(?<after>\\s?(?:%|${unit}))?$`,
    'u',
  );
  const parts_of = (cell: string) => pattern.exec(cell.trim())?.groups;
  const numbers = sample.map(parts_of).filter((parts) => parts !== undefined);
  const { before = '', after = '' } = numbers[0] ?? {};
  const percent = after.endsWith('%');
  const value = (cell: string) => {
    const parts = parts_of(cell);
    if (!parts || (parts.before ?? '') !== before || (parts.after ?? '') !== after)
      return undefined;
    const { sign, whole, fraction = '', power = 0 } = parts;
    const exponent = Number(power) - (percent ? 2 : 0);
    return Number(`${sign}${whole.replace(/\D/g, '')}.${fraction}e${exponent}`);
  };
  const grouped = numbers.some(({ whole }) => /\D/.test(whole));
  // Excel's general format writes twelve digits as a power of ten.
  const long = numbers.some(({ whole }) => whole.length > 11);
  if (!grouped && !long && !before && !after) return { value };
  const places = Math.min(Math.max(...numbers.map(({ fraction = '' }) => fraction.length)), 15);
  const digits = (grouped ? '#,##0' : '0') + (places > 0 ? `.${'0'.repeat(places)}` : '');
  const quoted = (text: string) => text && `"${text}"`;
  return { format: quoted(before) + digits + (percent ? '%' : quoted(after)), value };
}

function column_of(file: Kept | undefined, j: number, sample: string[]): Column {
  if (!file || j >= file.headings.length) return typed_column(sample.length ? TEXT_FORMAT : '');
  if (file.formats) return typed_column(file.formats[j] ?? '');
  const mark = file.marks?.[j] ?? file.decimal;
  return mark === ' ' ? typed_column(TEXT_FORMAT) : written_column(sample, mark);
}

/** In digits. A Hangul syllable is as wide as two. */
const width_of = (text: string) => text.length + (text.match(/[\u1100-\uFFDC]/g)?.length ?? 0);

/** Rows past Excel's limit go on in further sheets. */
export async function write_xlsx(labelled: Labelled): Promise<Blob> {
  const { header, rows, row } = export_rows(labelled);
  const head = Array.from({ length: Math.min(rows, SAMPLE_ROWS) }, (_, i) => row(i));
  const samples = header.map((_, j) =>
    head
      .map((cells) => cells[j])
      .filter((cell): cell is string => typeof cell === 'string' && cell !== ''),
  );
  const columns = samples.map((sample, j) => column_of(labelled.file, j, sample));
  function* values(): Generator<CellValue[]> {
    for (let i = 0; i < rows; i++) {
      yield row(i).map((cell, j) =>
        typeof cell === 'number' ? cell : cell === '' ? null : (columns[j].value(cell) ?? cell),
      );
    }
  }
  const stream = writeXlsxStream(values(), {
    name: 'clusters',
    freezePane: { rows: 1 },
    columns: header.map((title, j) => ({
      header: title,
      numFmt: columns[j].format || undefined,
      // Room for separators and a unit, without which a number shows as ####.
      width: Math.min(Math.max(6, width_of(title), ...samples[j].map(width_of)) + 6, 40),
    })),
  });
  const type = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
  return new Response(stream, { headers: { 'content-type': type } }).blob();
}
