// Data and checks that the tests of the density family and of the neighbour searches share.
import { ml } from './library.mjs';

export const DIMENSIONS = [1, 2, 3, 5, 8, 17, 30];

/** Every metric, with a column count that it accepts. */
export const METRICS = [
  [{ metric: 'manhattan' }, 2],
  [{ metric: 'manhattan' }, 5],
  [{ metric: 'chebyshev' }, 2],
  [{ metric: 'chebyshev' }, 4],
  [{ metric: 'minkowski', p: 3 }, 2],
  [{ metric: 'minkowski', p: 1.5 }, 4],
  [{ metric: 'cosine' }, 2],
  [{ metric: 'cosine' }, 6],
  [{ metric: 'haversine' }, 2],
];

/** Four blobs of unequal spread, small enough to be read as radians. */
export const blobs = (n_samples, n_features, random_state) =>
  ml
    .make_blobs({
      n_samples,
      n_features,
      centers: 4,
      cluster_std: [0.04, 0.07, 0.1, 0.15],
      center_box: [-1, 1],
      random_state,
    })
    .X.tolist();

export const moons = (n_samples = 1000) =>
  ml.make_moons({ n_samples, noise: 0.05, random_state: 42 }).X.tolist();

/** A radius that holds five points around some share of the rows, and no point on its edge. */
export function radius_for(X, options, share) {
  const { distances } = new ml.NearestNeighbors(options).fit(X).kneighbors(X);
  const fifth = distances.tolist().map((row) => row[4]);
  return 1.001 * fifth.sort((a, b) => a - b)[Math.floor(share * X.length)];
}

/** The search of scikit-learn's that subtracts coordinates first, where the metric has one. */
export const exact_search = ({ metric }) =>
  ({ cosine: 'brute', haversine: 'ball_tree' })[metric] ?? 'kd_tree';
