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

/** Collects rows as the text of `Cells`, within the limits. */
export class Lines {
  #lines: string[] = [];
  #cells = 0;

  get length(): number {
    return this.#lines.length;
  }

  add(row: string[]): void {
    if (row.every((cell) => cell.trim() === '')) return;
    check_size(this.length + 1, row.length, (this.#cells += row.length));
    const breaks = row.some((cell) => cell.includes('\t') || cell.includes('\n'));
    const escaped = (cell: string) =>
      cell.replaceAll('\t', INNER_TAB).replaceAll('\n', INNER_BREAK);
    this.#lines.push((breaks ? row.map(escaped) : row).join('\t'));
  }

  text(): string {
    return this.length > 0 ? `${this.#lines.join('\n')}\n` : '';
  }
}
