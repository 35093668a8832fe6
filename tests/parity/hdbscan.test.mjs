// With min_samples above 2, a point's core distance is often the weight of several edges, and
// scikit-learn orders equal edges as the processor's sorting instructions happen to. So everything
// is compared where edges do not tie, and otherwise only what no tie can change.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { blobs, DIMENSIONS, METRICS, radius_for } from '../support/density.mjs';
import { close, col, ml, partition, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const FIT = `from sklearn.cluster import HDBSCAN
model = HDBSCAN(copy=True, **options).fit(np.array(X, dtype=float))`;

async function agree(X, options) {
  const [labels, probabilities] = await python(
    `${FIT}\nresult = [model.labels_, model.probabilities_]`,
    { X, options: { ...options, p: undefined, metric_params: options.p && { p: options.p } } },
  );
  const ours = new ml.HDBSCAN(options).fit(X);
  same(ours.labels_, labels, JSON.stringify(options));
  close(ours.probabilities_, probabilities, 1e-6, JSON.stringify(options));
}

test('HDBSCAN agrees in 1 to 30 dimensions where no edges tie', async () => {
  for (const columns of DIMENSIONS) {
    for (const min_samples of [1, 2]) await agree(blobs(300, columns, columns), { min_samples });
  }
});

test('HDBSCAN agrees for every metric', async () => {
  for (const [seed, [metric, columns]] of METRICS.entries()) {
    await agree(blobs(200, columns, seed), { ...metric, min_samples: 2 });
  }
});

test('HDBSCAN agrees for every way to select clusters', async () => {
  const one_blob = ml.make_blobs({ n_samples: 200, centers: 1, cluster_std: 0.1, random_state: 1 });
  for (const X of [blobs(300, 2, 4), one_blob.X.tolist()]) {
    for (const options of [
      { min_cluster_size: 2 },
      { min_cluster_size: 25 },
      { max_cluster_size: 30 },
      { cluster_selection_method: 'leaf' },
      { allow_single_cluster: true },
      { alpha: 0.5 },
    ]) {
      await agree(X, { min_samples: 2, ...options });
    }
  }
});

// scikit-learn 1.9.1 raises a TypeError whenever this option merges anything, so the expectation is
// built from its clusters without the option and its groups at that distance.
test('HDBSCAN keeps together the clusters that are closer than epsilon', async () => {
  const X = blobs(300, 2, 4);
  for (const cluster_selection_method of ['eom', 'leaf']) {
    for (const epsilon of [0.03, 0.06]) {
      const options = { min_samples: 2, cluster_selection_method };
      const [plain, groups] = await python(
        `${FIT}\nresult = [model.labels_, model.dbscan_clustering(epsilon, 1)]`,
        { X, options, epsilon },
      );
      const ours = new ml.HDBSCAN({ ...options, cluster_selection_epsilon: epsilon }).fit_predict(
        X,
      );
      const rows = [...plain.keys()].filter((row) => plain[row] >= 0);
      const wrong = (a, b) =>
        (ours[a] === ours[b]) !== (plain[a] === plain[b] || groups[a] === groups[b]);
      assert.ok(!rows.some((a) => ours[a] < 0 || rows.some((b) => wrong(a, b))));
    }
  }
  const all = { allow_single_cluster: true, cluster_selection_epsilon: 9 };
  same(new ml.HDBSCAN(all).fit_predict(X), Array(X.length).fill(0));
});

test('HDBSCAN agrees on separated blobs for any min_samples', async () => {
  for (const columns of DIMENSIONS.slice(2)) {
    const X = ml
      .make_blobs({ n_samples: 300, n_features: columns, cluster_std: 0.2, random_state: 1 })
      .X.tolist();
    const options = { min_cluster_size: 40, min_samples: 10, store_centers: 'centroid' };
    const theirs = await python(`${FIT}\nresult = [model.labels_, model.centroids_]`, {
      X,
      options,
    });
    const ours = new ml.HDBSCAN(options).fit(X);
    same(ours.labels_, theirs[0]);
    close(ours.centroids_, theirs[1]);
  }
});

// The groups at each distance fix the weight of the spanning tree, and are the same for every order.
test('HDBSCAN has the same hierarchy, also on a lattice', async () => {
  const lattice = Array.from({ length: 150 }, (_, i) => [(i * i) % 23, (i * 5) % 17]);
  for (const X of [lattice, ...DIMENSIONS.map((columns) => blobs(300, columns, columns))]) {
    const cuts = [0.2, 0.5, 0.8, 0.99].map((share) => radius_for(X, {}, share));
    const theirs = await python(
      `${FIT}\nresult = [model.dbscan_clustering(cut, 3) for cut in cuts]`,
      { X, cuts, options: {} },
    );
    const ours = new ml.HDBSCAN().fit(X);
    for (const [i, cut] of cuts.entries()) {
      same(ours.dbscan_clustering(cut, { min_cluster_size: 3 }), partition(theirs[i]));
    }
  }
});

test('HDBSCAN finds piles of equal points with certainty', () => {
  const six = (x) => Array(6).fill(x);
  const model = new ml.HDBSCAN({ min_cluster_size: 3 }).fit(col(...six(0), ...six(5), 20));
  same(model.labels_, [...six(0), ...six(1), -1]);
  same(model.probabilities_, [...six(1), ...six(1), 0]);
});

test('HDBSCAN does not split an even lattice', () => {
  const square = (x) => Array.from({ length: 100 }, (_, i) => [x + (i % 10), Math.floor(i / 10)]);
  const labels = new ml.HDBSCAN().fit_predict([...square(1.7e9), ...square(1.7e9 + 50)]);
  same(labels, [...Array(100).fill(0), ...Array(100).fill(1)]);
});

test('HDBSCAN refuses more samples than rows', () => {
  assert.throws(() => new ml.HDBSCAN().fit(col(1, 2, 3)), /min_cluster_size/);
});

test("the medoids are scikit-learn's", async () => {
  const { X } = ml.make_blobs({ n_samples: 200, cluster_std: 0.5, random_state: 1 });
  const parameters = { min_cluster_size: 20, store_centers: 'both', metric: 'manhattan' };
  const expected = await python(
    `
    from sklearn.cluster import HDBSCAN
    result = HDBSCAN(copy=True, **parameters).fit(X).medoids_`,
    { X, parameters },
  );
  assert.deepEqual(new ml.HDBSCAN(parameters).fit(X).medoids_.tolist().sort(), expected.sort());
});
