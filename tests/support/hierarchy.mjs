import { ml } from './library.mjs';

/** Overlapping blobs, in which no two distances tie. */
export const blobs = (n_samples, n_features, random_state = n_features) =>
  ml.make_blobs({ n_samples, n_features, centers: 5, cluster_std: 1.5, random_state }).X;
