import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';
import { FIVE_BLOBS, agree_with_scikit_learn, blobs, weights_for } from '../support/centroid.mjs';

const fit = (X, options, more) => new ml.KMeans(options).fit(X, more);

test('KMeans equals scikit-learn on random cases', async () => {
  for (let seed = 0; seed < 56; seed++) {
    const X = blobs(seed % 3 ? 900 : 150, [1, 2, 3, 4, 5, 9, 30][seed % 7], seed);
    const options = {
      n_clusters: 1 + (seed % 9),
      init: seed % 2 ? 'random' : 'k-means++',
      n_init: seed % 5 ? 'auto' : 3,
      algorithm: seed % 4 === 1 ? 'elkan' : 'lloyd',
      tol: [1e-4, 0, 1e-2, 1e-4, 1e-4][seed % 5],
      max_iter: seed % 11 ? 300 : 2,
      random_state: seed,
    };
    await agree_with_scikit_learn('KMeans', options, X, seed % 6 < 2 ? weights_for(X) : null);
  }
});

test('KMeans equals scikit-learn when many rows repeat', async () => {
  const X = blobs(20000, 3, 1).map((row) => row.map((x) => Math.round(x)));
  const init = blobs(20000, 3, 1).slice(0, 6);
  await agree_with_scikit_learn('KMeans', { n_clusters: 6, init, tol: 0 }, X, null);
  await agree_with_scikit_learn('KMeans', { n_clusters: 6, init }, X, weights_for(X));
});

test('kmeans_plusplus picks the rows that scikit-learn picks', async () => {
  for (const [seed, columns] of [1, 2, 3, 8, 9, 30].entries()) {
    const X = blobs(1001, columns, seed);
    const options = {
      n_clusters: 12,
      random_state: seed,
      n_local_trials: seed % 3 ? null : 1,
      sample_weight: seed % 2 ? weights_for(X) : null,
    };
    const theirs = await python(
      `from sklearn.cluster import kmeans_plusplus
result = kmeans_plusplus(np.array(X), **options)[1]`,
      { X, options },
    );
    same(ml.kmeans_plusplus(X, options).indices, theirs);
  }
});

test('KMeans gives the textbook figures for the five blobs', () => {
  const init = [
    [-3, 1],
    [0, 2],
    [-3, 3],
    [-1, 2],
    [-3, 2],
  ];
  const model = fit(FIVE_BLOBS, { n_clusters: 5, init });
  close(model.inertia_, 211.59853725816828);
  close(model.cluster_centers_.tolist()[0], [-2.80037642, 1.30082566]);
  const probes = [
    [0, 2],
    [3, 2],
    [-3, 3],
    [-3, 2.5],
  ];
  same(model.predict(probes), [1, 1, 2, 2]);
  close(
    model.transform(probes).tolist()[0],
    [2.88633901, 0.32995317, 2.9042344, 1.49439034, 2.81093633],
  );

  const inertia = (options) => fit(FIVE_BLOBS, { n_clusters: 5, ...options }).inertia_;
  close(inertia({ random_state: 42 }), 224.0743312251571);
  close(inertia({ random_state: 0 }), 211.59853725816828);
  const rows = (...numbers) => numbers.map((i) => FIVE_BLOBS[i]);
  close(inertia({ init: rows(41, 1457, 1373, 771, 782) }), 223.2911);
  close(inertia({ init: rows(321, 1775, 953, 529, 1878) }), 237.4625);
  assert.deepEqual(
    [1, 2, 3, 4, 5].map((k) => inertia({ n_clusters: k, n_init: 10, random_state: 42 }).toFixed(3)),
    ['3534.836', '1149.618', '653.217', '261.797', '219.428'],
  );
});

test('KMeans tells the example that is worked by hand', () => {
  const X = [
    [1, 1],
    [1.5, 2],
    [3, 4],
    [5, 7],
    [3.5, 5],
    [4.5, 5],
    [3.5, 4.5],
  ];
  for (const algorithm of ['lloyd', 'elkan']) {
    const model = new ml.KMeans({ n_clusters: 2, init: [X[0], X[3]], algorithm });
    const steps = [...model.steps(X)];
    same(
      steps.map((step) => step.line),
      [1, 2, 3, 2, 3, 2, 4],
    );
    same(steps[1].labels, [0, 0, 0, 1, 1, 1, 1]);
    close(steps[2].centers, [11 / 6, 7 / 3, 4.125, 5.375]);
    close(steps[4].centers, [1.25, 1.5, 3.9, 5.1]);
    close(model.inertia_, 8.525);
    assert.match(steps[3].message, /Round 2: \W*1\W* point /);
  }
});

test("Elkan's method saves distances, and its steps say how many", () => {
  const options = { n_clusters: 5, random_state: 0, tol: 0 };
  const lloyd = fit(FIVE_BLOBS, options);
  const elkan = new ml.KMeans({ ...options, algorithm: 'elkan' });
  const saved = [...elkan.steps(FIVE_BLOBS)]
    .map((step) => step.message.replace(/[*,]/g, '').match(/saved (\d+)/)?.[1] ?? 0)
    .reduce((sum, number) => sum + Number(number), 0);
  same(elkan.labels_, lloyd.labels_);
  assert.equal(lloyd.n_distances_, 2000 * 5 * lloyd.n_iter_);
  assert.equal(elkan.n_distances_, lloyd.n_distances_ - saved);
  assert.ok(elkan.n_distances_ < lloyd.n_distances_ / 3);
});

test('KMeans copes with more clusters than distinct points', () => {
  for (const X of [col(1, 1, 1, 5, 5, 5), col(0.1, 0.1, 0.1, 0.7, 0.7, 0.7)]) {
    const model = fit(X, { n_clusters: 3, random_state: 0, tol: 0 });
    assert.equal(model.inertia_, 0);
    assert.ok(model.cluster_centers_.data.every(Number.isFinite));
    assert.match(model.warnings_.join(), /Only 2 of the 3/);
    assert.throws(() => fit(X, { n_clusters: 7 }), { message: /n_clusters.*7.*6/ });
  }
});

test('KMeans refills an empty cluster', async () => {
  const X = col(100, 101, 103, 110, 111, 117);
  same(fit(X, { n_clusters: 3, init: col(101, 111, 900) }).labels_, [0, 0, 0, 1, 1, 2]);
  for (const columns of [2, 9]) {
    const many = blobs(600, columns, 3);
    const init = [...many.slice(0, 3), Array(columns).fill(500)];
    // scikit-learn would refill the cluster with a row of weight 0, which leaves it empty.
    const weights = weights_for(many).map((weight) => weight + 1);
    await agree_with_scikit_learn('KMeans', { n_clusters: 4, init }, many, weights);
  }
});

test('KMeans loses no precision to an offset or a far outlier', () => {
  const values = [0, 1, 2, 10, 11, 12];
  const offset = fit(col(...values.map((x) => x + 1.7e9)), { n_clusters: 2, random_state: 0 });
  assert.equal(offset.inertia_, 4);
  assert.equal(fit(col(1e30, ...values), { n_clusters: 3, random_state: 0, tol: 0 }).inertia_, 4);
  assert.throws(() => fit(col(0, 1e200, 2e200, 9e200), { n_clusters: 2 }), {
    code: 'invalid_data',
  });
});

test('KMeans refuses bad weights and starts', () => {
  const refuses = (options, sample_weight, message) =>
    assert.throws(() => fit(col(1, 2, 3), { n_clusters: 2, ...options }, { sample_weight }), {
      code: 'invalid_parameter',
      message,
    });
  refuses({}, [1, -1, 1], /sample_weight is .1 at row 1/);
  refuses({}, [0, 0, 0], /sample_weight is 0/);
  refuses({}, [1, 1], /sample_weight/);
  refuses({ init: col(1, 2, 3) }, null, /init/);
});
