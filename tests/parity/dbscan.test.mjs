import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  blobs,
  DIMENSIONS,
  exact_search,
  METRICS,
  moons,
  radius_for,
} from '../support/density.mjs';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const labels_of = (X, eps, min_samples, more) =>
  new ml.DBSCAN({ eps, min_samples, ...more }).fit_predict(X);
const count = (items, wanted) => items.filter((item) => item === wanted).length;

async function agree(X, options, sample_weight = null) {
  const [labels, cores] = await python(
    `from sklearn.cluster import DBSCAN
model = DBSCAN(**options).fit(np.array(X, dtype=float), sample_weight=sample_weight)
result = [model.labels_, model.core_sample_indices_]`,
    { X, sample_weight, options: { ...options, algorithm: exact_search(options) } },
  );
  const ours = new ml.DBSCAN(options).fit(X, { sample_weight });
  same(ours.labels_, labels, JSON.stringify(options));
  same(ours.core_sample_indices_, cores, JSON.stringify(options));
  return ours;
}

test('DBSCAN agrees in 1 to 30 dimensions', async () => {
  for (const columns of DIMENSIONS) {
    const X = blobs(600, columns, columns);
    for (const [share, min_samples] of [
      [0.1, 1],
      [0.3, 3],
      [0.6, 5],
      [0.95, 40],
    ]) {
      await agree(X, { eps: radius_for(X, {}, share), min_samples });
    }
  }
});

test('DBSCAN agrees for every metric', async () => {
  for (const [seed, [metric, columns]] of METRICS.entries()) {
    const X = blobs(500, columns, seed);
    for (const share of [0.4, 0.9])
      await agree(X, { ...metric, eps: radius_for(X, metric, share) });
  }
});

test('DBSCAN agrees with weights, also zero and negative ones', async () => {
  for (const columns of [2, 4]) {
    const X = blobs(500, columns, 3);
    for (const least of [0, -1]) {
      const weights = X.map((_, i) => least + ((i * 7) % 13) / 4);
      await agree(X, { eps: radius_for(X, {}, 0.7) }, weights);
    }
  }
});

test('DBSCAN agrees on lattices, where many distances round to either side of eps', async () => {
  for (const [columns, levels] of [
    [1, 300],
    [2, 25],
    [3, 9],
    [6, 3],
  ]) {
    const X = await python(
      'result = np.random.RandomState(0).randint(levels, size=(400, columns)) * 0.1',
      { columns, levels },
    );
    for (const metric of ['euclidean', 'manhattan', 'chebyshev']) {
      for (const eps of [0.1, 0.2]) await agree(X, { metric, eps, min_samples: 4 });
    }
  }
});

test('so does Manhattan DBSCAN in many columns, where it sums in another order', async () => {
  const X = await python('result = np.random.RandomState(0).randint(4, size=(400, 13)) * 0.1');
  for (const eps of [0.6, 0.7]) {
    const { labels_ } = await agree(X, { metric: 'manhattan', eps, min_samples: 3 });
    assert.ok(labels_.includes(0) && labels_.includes(-1));
  }
});

test('DBSCAN gives the textbook figures on the moons', async () => {
  const X = moons();
  const model = await agree(X, { eps: 0.05, min_samples: 5 });
  same(model.labels_.slice(0, 10), [0, 2, -1, -1, 1, 0, 0, 0, 2, 5]);
  assert.deepEqual(
    [0, 1, 2].map((role) => count(model.roles_, role)),
    [808, 115, 77],
  );
  assert.equal(Math.max(...model.labels_), 6);
  close(
    model.components_,
    Array.from(model.core_sample_indices_, (row) => X[row]),
  );
  assert.deepEqual(new Set(labels_of(X, 0.2, 5)), new Set([0, 1]));
});

test('DBSCAN counts a point at eps, and gives a contested point to the first cluster', () => {
  same(
    labels_of(
      [
        [0, 0],
        [3, 4],
        [6, 8],
        [20, 20],
      ],
      5,
      2,
    ),
    [0, 0, 0, -1],
  );
  same(labels_of(col(20, 0, 3, 6, 10, 30, 34, 37, 40), 10, 4), [0, 0, 0, 0, 0, 1, 1, 1, 1]);
});

test('DBSCAN says when distances lie within rounding of eps', async () => {
  const X = col(0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9);
  assert.equal(Math.max(...(await agree(X, { eps: 0.1, min_samples: 2 })).labels_), 2);
  const summary = (eps) => [...new ml.DBSCAN({ eps, min_samples: 2 }).steps(X)].at(-1).message;
  assert.match(summary(0.1), /within rounding of eps/);
  assert.doesNotMatch(summary(0.11), /rounding/);
});

test('DBSCAN finds one cluster in 200,000 equal points, or with a huge eps', () => {
  for (const n_features of [2, 3]) {
    const n_samples = 200_000;
    const equal = {
      data: new Float64Array(n_samples * n_features),
      shape: [n_samples, n_features],
    };
    assert.equal(count(labels_of(equal, 0.5, 5), 0), n_samples);
    const { X } = ml.make_blobs({ n_samples, n_features, random_state: 0 });
    assert.equal(count(labels_of(X, 1e9, 5), 0), n_samples);
  }
});

test('DBSCAN is unmoved by a large offset or a far outlier', () => {
  const X = col(...[0, 1, 2, 10, 11, 12].map((x) => x + 1.7e9));
  same(labels_of(X, 1, 2), [0, 0, 0, 1, 1, 1]);
  for (const far of [-1e6, 1e15]) {
    same(labels_of([...moons(), [far, far]], 0.05, 5), [...labels_of(moons(), 0.05, 5), -1]);
  }
});

test('DBSCAN keeps apart two dense lines that are just beyond eps', () => {
  const line = (shift) =>
    Array.from({ length: 3000 }, (_, i) => [i / 3000 + shift, i / 3000 - shift]);
  const labels = labels_of([...line(0), ...line(0.7072)], 1, 5);
  same(
    labels,
    Array.from(labels, (_, row) => (row < 3000 ? 0 : 1)),
  );
});

test('DBSCAN joins neighbours across the date line', () => {
  const X = [
    [-17, 179.99],
    [-17, -179.99],
  ].map((row) => row.map((x) => (x * Math.PI) / 180));
  same(labels_of(X, 5 / 6371, 2, { metric: 'haversine' }), [0, 0]);
});

test('DBSCAN refuses what its metric cannot measure', () => {
  assert.throws(
    () =>
      labels_of(
        [
          [1, 2],
          [0, 0],
        ],
        1,
        2,
        { metric: 'cosine' },
      ),
    /Row 1/,
  );
  assert.throws(() => labels_of(col(1, 2), 1, 2, { metric: 'haversine' }), /2 columns/);
});

test('DBSCAN agrees when groups and outliers lie too far apart for one even grid', async () => {
  const near = moons(400);
  const X = [...near, ...near.map(([x, y]) => [x + 1e10, y - 1e11]), [1e99, 0], [0.5, -1e50]];
  for (const metric of ['euclidean', 'manhattan', 'chebyshev']) {
    await agree(X, { eps: 0.08, min_samples: 4, metric });
  }
  await agree(
    X.map(([x]) => [x]),
    { eps: 0.01, min_samples: 4 },
  );
});
