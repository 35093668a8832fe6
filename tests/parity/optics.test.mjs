import assert from 'node:assert/strict';
import { test } from 'node:test';

import { agree_on_attributes } from '../support/attributes.mjs';
import { blobs, DIMENSIONS, exact_search, METRICS, radius_for } from '../support/density.mjs';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const agree = (X, options) =>
  agree_on_attributes('OPTICS', X, options, { algorithm: exact_search(options) });

test('OPTICS agrees in 1 to 30 dimensions', async () => {
  for (const columns of DIMENSIONS) await agree(blobs(150, columns, columns), {});
});

test('OPTICS agrees for every norm, and on the globe', async () => {
  for (const [seed, [metric, columns]] of METRICS.entries()) {
    if (metric.metric !== 'cosine') await agree(blobs(100, columns, seed), metric);
  }
});

// scikit-learn computes a cosine distance in two ways that differ in the last digit, which puts
// false steps into the plateaus of its plot. So its extraction is given our plot.
test('OPTICS agrees for cosine distance, up to rounding in the plot', async () => {
  const X = blobs(100, 6, 7);
  const ours = new ml.OPTICS({ metric: 'cosine' }).fit(X);
  const { reachability_: reachability, predecessor_: predecessor, ordering_: ordering } = ours;
  const theirs = await python(
    `from sklearn.cluster import OPTICS, cluster_optics_xi
model = OPTICS(metric="cosine").fit(X)
result = [model.reachability_, model.ordering_, *cluster_optics_xi(min_samples=5, **plot)]`,
    { X, plot: { reachability, predecessor, ordering } },
  );
  close([reachability, ordering, ours.labels_, ours.cluster_hierarchy_], theirs);
});

test('OPTICS agrees for every way to extract clusters', async () => {
  const X = blobs(200, 2, 11);
  const eps = radius_for(X, {}, 0.7);
  for (const options of [
    { min_samples: 2, xi: 0.2 },
    { min_samples: 3, predecessor_correction: false },
    { min_samples: 0.05, xi: 0.01, min_cluster_size: 0.1 },
    { min_cluster_size: 20, xi: 0.1 },
    { max_eps: eps },
    { cluster_method: 'dbscan', eps },
    { cluster_method: 'dbscan', max_eps: eps },
  ]) {
    await agree(X, options);
  }
});

test('OPTICS agrees on a lattice with piles of equal points', async () => {
  const X = Array.from({ length: 160 }, (_, i) =>
    i % 3 ? [(i * i) % 11, (i * 5) % 7] : [20, i % 2],
  );
  await agree(X, { min_samples: 4 });
});

test('cluster_optics_dbscan labels core points as DBSCAN does', () => {
  const X = blobs(2000, 2, 5);
  const model = new ml.OPTICS().fit(X);
  const eps = radius_for(X, {}, 0.8);
  const labels = ml.cluster_optics_dbscan({
    reachability: model.reachability_,
    core_distances: model.core_distances_,
    ordering: model.ordering_,
    eps,
  });
  const dbscan = new ml.DBSCAN({ eps }).fit(X);
  const of_cores = (all) => dbscan.core_sample_indices_.map((row) => all[row]);
  assert.equal(ml.adjusted_rand_score(of_cores(labels), of_cores(dbscan.labels_)), 1);
});

test('OPTICS is unmoved by a large offset or a tiny scale', () => {
  for (const move of [(x) => x + 1.7e9, (x) => x * 2 ** -70]) {
    const X = col(...[0, 1, 2, 10, 11, 12].map(move));
    same(new ml.OPTICS({ min_samples: 2 }).fit_predict(X), [0, 0, 0, 1, 1, 1]);
  }
});

test('OPTICS names the limit that a parameter breaks', () => {
  const fit = (options) => () => new ml.OPTICS(options).fit(col(1, 2, 3, 4, 5, 6));
  assert.throws(fit({ min_samples: 7 }), /min_samples/);
  assert.throws(fit({ min_samples: 2.5 }), /min_samples is 2.5/);
  assert.throws(fit({ cluster_method: 'dbscan', eps: 2, max_eps: 1 }), /at most max_eps/);
});

test('OPTICS keeps the earliest predecessor among ties and piles, across wide gaps', async () => {
  for (const columns of [1, 2]) {
    const X = blobs(500, columns, 3).map((row, i) =>
      row.map((x) => Math.round(30 * x) + 200 * (i % 3)),
    );
    await agree([...X, ...Array(40).fill(X[0])], { metric: 'manhattan' });
  }
});
