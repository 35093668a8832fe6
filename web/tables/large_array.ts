// An array that is too large to become cells, such as 100,000 embeddings. Its rows are the points.
import { Unreadable } from './lines.ts';
import type { Reading } from './reading.ts';

/** As in src/core/validate.hpp. */
const LARGEST = 1e100;

/** The columns are named as those of any table without a header. */
export function read_large_array(
  rows: number,
  width: number,
  at: (row: number, column: number) => unknown,
): Reading {
  const data = new Float64Array(rows * width);
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < width; j++) {
      const value = Number(at(i, j));
      if (!(Math.abs(value) <= LARGEST))
        throw new Unreadable('array_gap', { row: i + 1, value: String(value) });
      data[i * width + j] = value;
    }
  }
  const none = new Int32Array();
  const columns = Array.from({ length: width }, (_, j) => `x${j}`);
  return {
    X: { data, shape: [rows, width] },
    columns,
    kinds: columns.map(() => 'vector'),
    units: columns.map(() => ''),
    one_hot: new Float64Array(width).fill(-1),
    lines: Int32Array.from({ length: rows }, (_, i) => i),
    notes: [{ key: 'table.note.large_array', values: {} }],
    described: [],
    left_out: { overflow: none, hidden: none, total: none, missing: none, wild: none },
    ...{ skip: 0, header: 0, first: 0, dropped: 0, decimal: '.', marks: '', date_order: null },
    ...{ totals: none, missing_codes: new Float64Array() },
    ...{ kilometres: false, doubtful: false, places: false, gaps: false, wild: false },
  };
}
