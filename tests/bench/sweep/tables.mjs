// The tables that the sweep times on, each with labels and with radii that suit it.
import { readFile } from 'node:fs/promises';
import { ml } from '../../support/library.mjs';
import { seeded_random } from '../../support/random.mjs';

const PROBES = 15;

/** Typical distances to the tenth neighbour, and to the edge of the nearest tenth of the rows. */
function radii({ data, shape: [rows, columns] }) {
  const probes = Array.from({ length: PROBES }, (_, probe) => {
    const from = Math.floor((probe * rows) / PROBES) * columns;
    const squares = new Float64Array(rows);
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < columns; j++) squares[i] += (data[i * columns + j] - data[from + j]) ** 2;
    }
    return squares.filter((square) => square > 0).sort();
  });
  const typical = (rank) =>
    Math.sqrt(Float64Array.from(probes, (squares) => squares[rank] ?? 1).sort()[PROBES >> 1]);
  return { near: typical(9), far: typical(Math.floor(rows / 10)) };
}

/** Each changes eight blobs in place. Radii are measured after `uniform`, and before the others. */
const SPOILERS = {
  clustered() {},
  uniform({ data }, random) {
    for (let i = 0; i < data.length; i++) data[i] = 20 * random() - 10;
  },
  // A third of the rows are one point, and the others have about ten copies each.
  duplicated({ data, shape: [rows, columns] }, random) {
    const distinct = Math.ceil(rows / 15);
    for (let i = distinct; i < rows; i++) {
      const source = i % 3 === 0 ? 0 : Math.floor(random() * distinct);
      data.copyWithin(i * columns, source * columns, (source + 1) * columns);
    }
  },
  // One row in fifty is up to a billion times too far out, and one is near the limit for a value.
  outliers({ data, shape: [rows, columns] }, random) {
    for (let i = 25; i < rows; i += 50) {
      const factor = 10 ** (1 + 8 * random());
      for (let j = 0; j < columns; j++) data[i * columns + j] *= factor * random();
    }
    data[(rows >> 1) * columns] = 1e99;
  },
};

function generate({ rows, columns, shape }) {
  const { X, y } = ml.make_blobs({
    n_samples: rows,
    n_features: columns,
    centers: 8,
    random_state: 0,
  });
  const before = shape === 'uniform' ? null : radii(X);
  SPOILERS[shape](X, seeded_random(rows + columns));
  return { X, y, ...(before ?? radii(X)) };
}

async function read(path) {
  const { X } = await ml.read_table(await readFile(path));
  return { X, y: Int32Array.from({ length: X.shape[0] }, (_, i) => i % 8), ...radii(X) };
}

export const SHAPES = Object.keys(SPOILERS);

// Many subjects share a size, and making a table takes longer than most of their calls.
const made = new Map();

/** Resolves to `{ X, y, near, far }` for `{ path }` or for `{ rows, columns, shape }`. */
export async function table_of(source) {
  const key = JSON.stringify(source);
  if (!made.has(key)) made.set(key, source.path ? await read(source.path) : generate(source));
  return made.get(key);
}
