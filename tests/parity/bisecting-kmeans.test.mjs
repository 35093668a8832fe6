import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE_BLOBS, agree_with_scikit_learn, blobs, weights_for } from '../support/centroid.mjs';
import { col, ml, same } from '../support/library.mjs';

test('BisectingKMeans equals scikit-learn on random cases', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const X = blobs(500, [1, 2, 3, 5, 30][seed % 5], seed);
    const options = {
      n_clusters: 2 + (seed % 9),
      init: seed % 2 ? 'random' : 'k-means++',
      n_init: seed % 3 ? 1 : 3,
      algorithm: seed % 4 ? 'lloyd' : 'elkan',
      bisecting_strategy: seed % 7 < 3 ? 'largest_cluster' : 'biggest_inertia',
      tol: seed % 6 ? 1e-4 : 0.1,
      random_state: seed,
    };
    await agree_with_scikit_learn(
      'BisectingKMeans',
      options,
      X,
      seed % 4 < 2 ? weights_for(X) : null,
    );
  }
});

test('the one cluster of BisectingKMeans is at the weighted mean, unlike in scikit-learn', () => {
  const model = new ml.BisectingKMeans({ n_clusters: 1 }).fit(col(0, 4), { sample_weight: [3, 1] });
  same([model.cluster_centers_.data[0], model.inertia_, model.predict(col(9))[0]], [1, 12, 0]);
});

test('BisectingKMeans does not waste a split on equal points', () => {
  const X = col(0, 0, 0, 0, 0, 100, 101);
  for (const bisecting_strategy of ['biggest_inertia', 'largest_cluster']) {
    const options = { init: 'k-means++', bisecting_strategy, random_state: 0 };
    assert.equal(new ml.BisectingKMeans({ ...options, n_clusters: 3 }).fit(X).inertia_, 0);
    const crowded = new ml.BisectingKMeans({ ...options, n_clusters: 7 }).fit(X);
    assert.match(crowded.warnings_.join(), /Only 3 of the 7/);
  }
});

test('each split of BisectingKMeans adds one cluster to the picture', () => {
  const steps = [...new ml.BisectingKMeans({ n_clusters: 4, random_state: 0 }).steps(FIVE_BLOBS)];
  same(
    steps.map((step) => new Set(step.labels).size),
    [1, 1, 2, 2, 3, 3, 4, 4],
  );
});
