// The points and their labels as CSV.
import Papa from 'papaparse';

export interface Labelled {
  X: { data: Float64Array; shape: number[] };
  names: string[] | null;
  /** Empty if they have none. */
  column_names: string[];
  /** Empty if no point's true class is known. */
  classes: Int32Array;
  models: { id: string; labels: Int32Array }[];
}

const CELLS_AT_A_TIME = 30_000;
// Without a byte order mark Excel reads UTF-8 in the system's own encoding.
const MARK = '\uFEFF';
// Papa Parse's own pattern misses a formula with a line break in it.
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

export async function write_csv({
  X,
  names,
  column_names,
  classes,
  models,
}: Labelled): Promise<Blob> {
  const [rows, width] = X.shape;
  const columns: [string, (row: number) => unknown][] = [];
  if (names) columns.push(['name', (row) => names[row]]);
  for (let j = 0; j < width; j++)
    columns.push([column_names[j] ?? `x${j}`, (row) => X.data[row * width + j]]);
  if (classes.length > 0) columns.push(['class', (row) => (classes[row] < 0 ? '' : classes[row])]);
  for (const [i, { id, labels }] of models.entries())
    columns.push([models.length > 1 ? `label_${i + 1}_${id}` : 'label', (row) => labels[row]]);

  const lines = (cells: unknown[][]) => `${Papa.unparse(cells, { escapeFormulae: FORMULA })}\r\n`;
  const parts: BlobPart[] = [MARK, lines([columns.map(([name]) => name)])];
  const stride = Math.ceil(CELLS_AT_A_TIME / columns.length);
  for (let first = 0; first < rows; first += stride) {
    const cells = Array.from({ length: Math.min(stride, rows - first) }, (_, i) =>
      columns.map(([, cell]) => cell(first + i)),
    );
    parts.push(new Blob([lines(cells)]));
    await new Promise((resolve) => setTimeout(resolve));
  }
  return new Blob(parts, { type: 'text/csv' });
}
