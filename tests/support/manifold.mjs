// Comparisons of embeddings.
import assert from 'node:assert/strict';
import { close, flat } from './library.mjs';

/** The sign that turns each column of our embedding towards theirs. */
export function signs_towards(ours, theirs) {
  const [columns, other] = [ours.shape[1], flat(theirs)];
  const products = Array(columns).fill(0);
  ours.data.forEach((x, i) => (products[i % columns] += x * other[i]));
  return products.map((product) => (product < 0 ? -1 : 1));
}

export function close_up_to_sign(ours, theirs, signs = signs_towards(ours, theirs)) {
  close(
    ours.data.map((x, i) => x * signs[i % signs.length]),
    theirs,
  );
}

/** The descent of t-SNE magnifies rounding, so only the quality of two maps can be compared. */
export function as_good_a_map(ours, theirs) {
  const report = `${JSON.stringify(ours)} against ${JSON.stringify(theirs)}`;
  assert.ok(ours.divergence <= 1.05 * theirs.divergence + 0.01, report);
  assert.ok(ours.trust >= theirs.trust - 0.01, report);
}
