// The cells of one sheet of an xlsx file, and its columns' number formats.
import { unzipSync, zipSync } from 'fflate';
import { type CellValue, type Sheet, readXlsx, streamXlsxRows } from 'hucre/xlsx';
import { Lines, Unreadable, check_size } from './lines.ts';
import { type Cells, LIMITS, TEXT_FORMAT } from './reading.ts';

/**
 * The rows that tell which sheet has the table, and what its formats are. Without the range, a stray
 * cell in a far corner would stretch them.
 */
const HEAD = { maxRows: 100, range: 'A1:GJH500' };

/** The reader would unpack any size, and twice. */
function uncompressed(bytes: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      if ((size += originalSize) <= LIMITS.megabytes * 1e6) return true;
      throw new Unreadable('bytes', { limit: LIMITS.megabytes });
    },
  });
  return zipSync(parts, { level: 0 });
}

function text_of(cell: CellValue | undefined): string {
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (!(cell instanceof Date)) return String(cell ?? '');
  const [day, time = ''] = (cell.toJSON() ?? '').replace(/(\.000)?Z$/, '').split('T');
  // A time of day is saved as a moment of the day before Excel's first.
  return day < '1900' ? time : time === '00:00:00' ? day : `${day} ${time}`;
}

const is_numeral = (cell: CellValue) => /^-?\d[\d.,]*$/.test(text_of(cell));

/** The first with numbers in about as many rows as any: a cover or a summary has them in few. */
function likeliest(sheets: Sheet[]): Sheet {
  const scores = sheets.map(
    ({ rows }) => rows.filter((row) => row.some(is_numeral)).length + Math.sign(rows.length) / 4,
  );
  return sheets[scores.findIndex((score) => 2 * score >= Math.max(...scores))];
}

/** Each column's commonest. Digits that were saved as text count for the format of text. */
function formats_of({ rows, cells }: Sheet, width: number): string[] {
  return Array.from({ length: width }, (_, j) => {
    const uses = new Map<string, number>();
    for (const [i, { [j]: cell }] of rows.entries()) {
      const is_text = typeof cell === 'string';
      if (is_text ? !/^-?\d/.test(cell) : (cell ?? null) === null) continue;
      const own = cells?.get(`${i},${j}`)?.style?.numFmt ?? '';
      const format = is_text ? TEXT_FORMAT : own === TEXT_FORMAT ? '' : own;
      uses.set(format, (uses.get(format) ?? 0) + 1);
    }
    return [...uses].reverse().sort((a, b) => b[1] - a[1])[0]?.[0] ?? '';
  });
}

export async function split_workbook(bytes: Uint8Array, wanted?: string): Promise<Cells> {
  const file = uncompressed(bytes);
  const { sheets: heads } = await readXlsx(file, { ...HEAD, readStyles: true });
  const sheets = heads.map(({ name }) => name);
  const head = wanted === undefined ? likeliest(heads) : heads[sheets.indexOf(wanted)];
  if (!head) throw new Unreadable('sheet', { sheet: wanted ?? '', sheets: sheets.join(', ') });
  const rows: string[][] = [];
  let width = 0;
  for await (const { values } of streamXlsxRows(file, { sheet: head.name })) {
    const row = Array.from(values, text_of);
    while (row.at(-1) === '') row.pop();
    width = Math.max(width, row.length);
    if (row.length > 0) rows.push(row);
    check_size(rows.length, width, rows.length * width);
  }
  const lines = new Lines();
  for (const row of rows) lines.add(row.concat(Array<string>(width - row.length).fill('')));
  const formats = formats_of(head, width);
  return { cells: lines.text(), separator: '', sheets, sheet: head.name, formats };
}
