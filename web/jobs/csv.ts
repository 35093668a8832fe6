// The points and their labels as CSV.
import Papa from 'papaparse';
import { type Cell, type Labelled, export_rows } from './export_rows.ts';

const CELLS_AT_A_TIME = 30_000;
// Without a byte order mark Excel reads UTF-8 in the system's own encoding.
const MARK = '\uFEFF';
/** A number, an amount such as -$12.50 or -1 200,50 €, or a dash for none. */
const AMOUNT = String.raw`[-+]\p{Sc}? ?[.,]?\d[\d.,\p{Zs}]*(e[-+]?\d+)?[%\p{Sc}원]?|-+ *\p{Sc}?`;
// Papa Parse's own pattern misses a formula with a line break in it, and takes -1.5 for one.
const FORMULA = new RegExp(String.raw`^(?! *(${AMOUNT}) *$)\s*[=+\-@＝＋－＠]|^[\t\r\n]`, 'iu');

export function write_csv(labelled: Labelled): Blob {
  const { header, rows, row } = export_rows(labelled);
  // Where commas are decimal, Excel parts cells by semicolons.
  const commas = labelled.file?.decimal === ',';
  const config = { escapeFormulae: FORMULA, delimiter: commas ? ';' : ',' };
  const written = (cell: Cell) =>
    commas && typeof cell === 'number' ? String(cell).replace('.', ',') : cell;
  const lines = (cells: Cell[][]) => `${Papa.unparse(cells, config)}\r\n`;
  const parts: BlobPart[] = [MARK, lines([header])];
  const stride = Math.ceil(CELLS_AT_A_TIME / header.length);
  for (let first = 0; first < rows; first += stride) {
    const length = Math.min(stride, rows - first);
    parts.push(new Blob([lines(Array.from({ length }, (_, i) => row(first + i).map(written)))]));
  }
  return new Blob(parts, { type: 'text/csv' });
}
