import { INNER_BREAK, INNER_TAB, LIMITS, type Note, problem_of } from './reading.ts';

export class Unreadable extends Error {
  readonly problem: Note;

  constructor(reason: string, values = {}) {
    super(reason);
    this.problem = problem_of(reason, values);
  }
}

export function check_size(lines: number, columns: number, cells: number): void {
  if (columns > LIMITS.columns) throw new Unreadable('columns', { limit: LIMITS.columns });
  // One more line is for the header.
  if (lines > LIMITS.rows + 1) throw new Unreadable('rows', { limit: LIMITS.rows });
  if (cells > LIMITS.cells) throw new Unreadable('cells', { limit: LIMITS.cells });
}

/** A buffer with only these bytes, which is a copy if theirs has more. */
export const buffer_of = (file: Uint8Array) =>
  (file.byteLength === file.buffer.byteLength ? file : new Uint8Array(file)).buffer as ArrayBuffer;

export const is_blank = (row: string[]) => row.every((cell) => cell.trim() === '');

/** Collects rows as the text of `Cells`, within the limits. */
export class Lines {
  #lines: string[] = [];
  #cells = 0;
  #letters = 0;
  #next_row = 0;
  /** As in `Origin`. */
  readonly jumps: number[] = [];

  get length(): number {
    return this.#lines.length;
  }

  /** `number` is its row in the file. */
  add(row: string[], number = this.#next_row): void {
    if (number !== this.#next_row) this.jumps.push(this.length, number);
    this.#next_row = number + 1;
    check_size(this.length + 1, row.length, (this.#cells += row.length));
    const breaks = row.some((cell) => cell.includes('\t') || cell.includes('\n'));
    const escaped = (cell: string) =>
      cell.replaceAll('\t', INNER_TAB).replaceAll('\n', INNER_BREAK);
    const line = (breaks ? row.map(escaped) : row).join('\t');
    // A packed file may be far smaller than its cells.
    if ((this.#letters += line.length) > LIMITS.megabytes * 1e6)
      throw new Unreadable('bytes', { limit: LIMITS.megabytes });
    this.#lines.push(line);
  }

  text(): string {
    return this.length > 0 ? `${this.#lines.join('\n')}\n` : '';
  }
}
