// What the tests of `read_table` share.
import { ml } from './library.mjs';
import { seeded_random } from './random.mjs';

export const read = (file, options) => ml.read_table(Buffer.from(file), options);
export const values = async (file, options) => (await read(file, options)).X.tolist();

export function seeded(seed) {
  const next = seeded_random(seed);
  const below = (n) => Math.floor(next() * n);
  return { next, below, of: (items) => items[below(items.length)] };
}

/** Each of the file's columns as "name: kind, role". */
export const fates = ({ file_columns }) =>
  file_columns.map(({ name, kind, role }) => `${name}: ${kind}, ${role}`);

/** A file of these rows. */
export const csv = (...rows) => rows.join('\n');
