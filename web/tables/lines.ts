import { INNER_BREAK, INNER_TAB, LIMITS, type Note, problem_of } from './reading.ts';

export class Unreadable extends Error {
  readonly problem: Note;

  constructor(reason: string, values = {}) {
    super(reason);
    this.problem = problem_of(reason, values);
  }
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
    if (row.length > LIMITS.columns) throw new Unreadable('columns', { limit: LIMITS.columns });
    // One more line is for the header.
    if (this.length > LIMITS.rows) throw new Unreadable('rows', { limit: LIMITS.rows });
    if ((this.#cells += row.length) > LIMITS.cells)
      throw new Unreadable('cells', { limit: LIMITS.cells });
    const breaks = row.some((cell) => cell.includes('\t') || cell.includes('\n'));
    const escaped = (cell: string) =>
      cell.replaceAll('\t', INNER_TAB).replaceAll('\n', INNER_BREAK);
    this.#lines.push((breaks ? row.map(escaped) : row).join('\t'));
  }

  text(): string {
    return this.length > 0 ? `${this.#lines.join('\n')}\n` : '';
  }
}
