import { flat, ml } from './library.mjs';

/** Overlapping blobs, in which no two distances tie. */
export const blobs = (n_samples, n_features, random_state = n_features) =>
  ml.make_blobs({ n_samples, n_features, centers: 5, cluster_std: 1.5, random_state }).X;

/** Labels renumbered in order of first appearance, so that equal partitions are equal lists. */
export function partition(labels) {
  const numbers = new Map();
  return flat(labels).map((label) => {
    if (!numbers.has(label)) numbers.set(label, numbers.size);
    return numbers.get(label);
  });
}
