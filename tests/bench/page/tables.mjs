// CSV files to import, with a name and a class for each row.
import { ml } from '../../support/library.mjs';

const FAR = 1000;
const DISTINCT = 20;

/** Each gives a cell from the five blobs' cells and its place among them. */
const SHAPES = {
  clustered: (cells, at) => cells[at],
  // The digits far after the decimal point are as good as uniform.
  uniform: (cells, at) => Math.abs(cells[at] * 1e6) % 10,
  duplicated: (cells, at, columns) => cells[at % (DISTINCT * columns)],
  outliers: (cells, at, columns) => cells[at] * (Math.floor(at / columns) % 50 === 0 ? FAR : 1),
};

export function table_text(rows, columns, shape) {
  const { X, y } = ml.make_blobs({
    n_samples: rows,
    n_features: columns,
    centers: 5,
    random_state: 0,
  });
  const across = (cell) => Array.from({ length: columns }, (_, j) => cell(j));
  const lines = [['name', ...across((j) => `x${j}`), 'class'].join()];
  for (let i = 0; i < rows; i++) {
    const cells = across((j) => SHAPES[shape](X.data, i * columns + j, columns).toFixed(3));
    lines.push([`item ${i}`, ...cells, 'abcde'[y[i]]].join());
  }
  return lines.join('\n');
}
