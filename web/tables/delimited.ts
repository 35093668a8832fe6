// CSV, TSV and text with spaces between its cells.
import Papa from 'papaparse';
import { Lines, Unreadable, check_size, is_blank } from './lines.ts';
import { type Cells, LIMITS } from './reading.ts';

/** Of those that fit equally well, the first is taken: the later ones also occur within cells. */
const SEPARATORS = ['\t', ';', '|', ',', ' '];
const SAMPLE_LINES = 100;
const SAMPLE_LETTERS = 1_000_000;
const ONE_NUMBER = /^(-?\d+(\.\d{3})*(,\d+)?|-?\d{1,3}(,\d{3})+(\.\d+)?|-?\d*\.\d+|NA|NaN)$/;

/** NumPy writes "# " before its header. */
const tidy = (row: string[], separator: string) =>
  separator === ' ' ? row.filter((cell, j) => cell !== '' && (j > 0 || cell !== '#')) : row;

/**
 * Quotes each cell that merely starts with a quotation mark, such as `"Blue" days`. Between tabs the
 * mark need not even be closed.
 */
function mend_quotes(text: string, separator: string): string {
  const between = `\\u{${separator.charCodeAt(0).toString(16)}}\\n`;
  const sound = `"[^"]*(?:""[^"]*)*" *(?![^${between}])`;
  const odd = separator === '\t' ? `"[^${between}]*` : `"[^"\\n]*"[^${between}]*`;
  return text.replace(
    new RegExp(`(?<![^${between}])(?:${sound}|(${odd}))`, 'gu'),
    (whole, cell?: string) => (cell ? `"${cell.replaceAll('"', '""')}"` : whole),
  );
}

/** The share of lines that it parts into the commonest number of cells, if that is above 1. */
function fit(sample: string, separator: string): number {
  const mended = mend_quotes(sample, separator);
  const { data, errors } = Papa.parse<string[]>(mended, {
    delimiter: separator,
    skipEmptyLines: 'greedy',
  });
  const lines = new Map<number, number>();
  for (const { length } of data.map((row) => tidy(row, separator)))
    lines.set(length, (lines.get(length) ?? 0) + 1);
  const [width, most] = [...lines].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
  // With the wrong separator a quoted cell runs on, and few lines are left to disagree; or
  // its quotation marks are out of place.
  const share = width > 1 ? most / (data.length + errors.length) : 0;
  return mended === sample ? share : share * 0.6;
}

// Papa Parse's own guess is misled by a title above the header, and by decimal commas.
function find_separator(lines: string[]): string {
  const [head = '', ...body] = lines.filter((line) => line.trim() !== '');
  const numeric = body.filter((line) =>
    line
      .trim()
      .split(/\s+/)
      .every((word) => ONE_NUMBER.test(word)),
  );
  // "1,5 2,5" can be nothing else, but "1,5" is two cells unless the header has only one.
  const commas_in_numbers =
    2 * numeric.filter((line) => /\S\s+\S/.test(line)).length > body.length ||
    (body.length > 0 && numeric.length === body.length && !head.includes(','));
  const fits = SEPARATORS.map((separator) =>
    separator === ',' && commas_in_numbers ? 0 : fit(lines.join('\n'), separator),
  );
  const best = Math.max(...fits);
  // A single column's commas are decimal, as they are beside semicolons.
  if (best === 0) return commas_in_numbers && body.some((line) => line.includes(',')) ? ';' : '\t';
  return SEPARATORS[fits.findIndex((share) => share >= 0.65 * best)];
}

/** Some files line their cells up with extra tabs. These can go from a row that is too long. */
function tab_closer(sample: string[]): (row: string[]) => string[] {
  const rows = sample.map((line) => line.split('\t'));
  const filled = (row: string[]) => row.filter((cell) => cell.trim() !== '');
  const width = Math.max(...rows.map((row) => filled(row).length));
  const plain = rows.filter((row) => row.length === width && filled(row).length === width);
  if (2 * plain.length < rows.length) return (row) => row;
  return (row) => (row.length > width && filled(row).length === width ? filled(row) : row);
}

/**
 * How many cells there are at least: those that start with a letter other than a space or a quote.
 * This is many times as quick as parting them, so a table past the limit is soon refused.
 */
function least_cells(text: string, separator: string): number {
  const [between, quote, space, line_break] = [...`${separator}" \n`].map((each) =>
    each.charCodeAt(0),
  );
  let cells = 0;
  for (let at = 0, before = line_break; at < text.length && cells <= LIMITS.cells; at++) {
    const letter = text.charCodeAt(at);
    const starts = before === between || before === line_break;
    if (starts && letter !== between && letter > space && letter !== quote) ++cells;
    // A doubled mark within a quoted cell looks like its end and a new start.
    if (letter === quote && (starts || before === quote)) at = text.indexOf('"', at + 1);
    if (at < 0) break;
    before = letter;
  }
  return cells;
}

export function split_delimited(whole: string, on_progress: (share: number) => void): Cells {
  const stated = /^"?sep=([^"\r\n])"?\r?\n/i.exec(whole);
  const text = whole.slice(stated?.[0].length).replace(/\r\n?/g, '\n');
  const sample = text.slice(0, SAMPLE_LETTERS).split('\n', SAMPLE_LINES);
  const separator = stated?.[1] ?? find_separator(sample);
  const cells_of =
    separator === '\t'
      ? tab_closer(sample.filter(Boolean))
      : (row: string[]) => tidy(row, separator);
  const lines = new Lines();
  let reported = 0;
  const spaced = separator === ' ' ? text.replaceAll('\t', ' ') : text;
  const mended = spaced.includes('"') ? mend_quotes(spaced, separator) : spaced;
  if (mended.length > LIMITS.cells) check_size(0, 0, least_cells(mended, separator));
  let number = stated ? 1 : 0;
  let widest = 0;
  // Whether another reader of CSV would find the same cells in the same rows.
  let regular = separator !== '\t' || mended === spaced;
  Papa.parse<string[]>(mended, {
    delimiter: separator,
    newline: '\n',
    step({ data, errors, meta }) {
      if (errors.length > 0) throw new Unreadable('quote', { row: lines.length + 1 });
      const row = cells_of(data);
      if (!is_blank(row)) lines.add(row, number);
      ++number;
      widest = Math.max(widest, row.length);
      // Between spaces, only NumPy's "#" before the header may go.
      regular &&= separator === ' ' ? number === 1 || data[0] !== '#' : row === data;
      if (meta.cursor > reported + 1e6) on_progress((reported = meta.cursor) / text.length);
    },
  });
  const origin = { format: 'csv', jumps: lines.jumps, widest } as const;
  return { cells: lines.text(), separator, origin: regular ? origin : undefined };
}
