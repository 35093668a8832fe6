import assert from 'node:assert/strict';

import { close, ml, same } from '../../support/library.mjs';

const blobs = (n_samples, n_features = 2) =>
  ml.make_blobs({ n_samples, n_features, centers: 8, random_state: 0 }).X;
const moons = (n_samples) => ml.make_moons({ n_samples, noise: 0.05, random_state: 0 }).X;

const labelled = (id, title, target, name, options, make) => ({
  id,
  title,
  target,
  data: () => ({ X: make(), options }),
  ours: ({ X }) => new ml[name](options).fit(X).labels_,
  setup: `from sklearn.cluster import ${name}`,
  theirs: `result = ${name}(**options).fit(X).labels_`,
});

export default [
  labelled('dbscan-100k', 'DBSCAN moons 100k', 100, 'DBSCAN', { eps: 0.015, min_samples: 10 }, () =>
    moons(100_000),
  ),
  labelled('dbscan-1m', 'DBSCAN moons 1M', 150, 'DBSCAN', { eps: 0.005, min_samples: 10 }, () =>
    moons(1_000_000),
  ),
  labelled('dbscan-wide', 'DBSCAN 20k × 8', 5, 'DBSCAN', { eps: 2 }, () => blobs(20_000, 8)),
  {
    ...labelled(
      'hdbscan',
      'HDBSCAN 10k',
      18,
      'HDBSCAN',
      { min_cluster_size: 50, min_samples: 10, copy: true },
      () => blobs(10_000),
    ),
    // A point that ties two clusters goes to either, and in scikit-learn the processor decides.
    agree: (ours, theirs) => assert.ok(ml.adjusted_rand_score(ours, theirs) > 0.999),
  },
  labelled('optics', 'OPTICS 5k', 60, 'OPTICS', {}, () => blobs(5000)),
  {
    id: 'neighbours',
    title: 'Nearest neighbours 100k, k=10',
    data: () => ({ X: blobs(100_000) }),
    ours: ({ X }) => new ml.NearestNeighbors({ n_neighbors: 10 }).fit(X).kneighbors(),
    setup: 'from sklearn.neighbors import NearestNeighbors',
    theirs: 'result = NearestNeighbors(n_neighbors=10).fit(X).kneighbors()',
    agree(ours, [distances, indices]) {
      close(ours.distances, distances);
      same(ours.indices, indices);
    },
  },
];
