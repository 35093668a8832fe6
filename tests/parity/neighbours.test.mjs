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
import { seeded_random } from '../support/random.mjs';
import { python } from '../support/reference.mjs';

const CASES = [...DIMENSIONS.map((columns) => [{}, columns]), ...METRICS];

test('NearestNeighbors agrees for every metric, in 1 to 30 dimensions', async () => {
  for (const [seed, [metric, columns]] of CASES.entries()) {
    const rows = blobs(230, columns, seed);
    const [X, queries] = [rows.slice(30), rows.slice(0, 30)];
    const radius = radius_for(X, metric, 0.5);
    const options = { ...metric, radius, algorithm: exact_search(metric) };
    const theirs = await python(
      `from sklearn.neighbors import NearestNeighbors
model = NearestNeighbors(**options).fit(X)
result = [model.kneighbors(queries), model.kneighbors(queries, 90), model.kneighbors(),
          *([[list(row) for row in part] for part in model.radius_neighbors(rows, sort_results=True)]
            for rows in (queries, None))]`,
      { X, queries, options },
    );
    const model = new ml.NearestNeighbors(options).fit(X);
    const ours = [
      model.kneighbors(queries),
      model.kneighbors(queries, { n_neighbors: 90 }),
      model.kneighbors(),
      model.radius_neighbors(queries, { sort_results: true }),
      model.radius_neighbors(),
    ];
    for (const [i, { distances, indices }] of ours.entries()) {
      close(distances, theirs[i][0]);
      same(indices, theirs[i][1]);
    }
  }
});

// scikit-learn's order among equally distant rows follows the layout of its tree.
test('NearestNeighbors lists equally distant rows in ascending order', () => {
  const model = new ml.NearestNeighbors({ n_neighbors: 3 });
  model.fit(Array.from({ length: 100 }, (_, row) => [row % 2 ? -1 : 1]));
  same(model.kneighbors(col(0, -1), { return_distance: false }), [
    [0, 1, 2],
    [1, 3, 5],
  ]);
  same(model.kneighbors().indices.tolist()[2], [0, 4, 6]);
});

test('NearestNeighbors refuses more neighbours than there are', () => {
  const model = new ml.NearestNeighbors({ n_neighbors: 3 }).fit(col(1, 2, 3));
  assert.throws(() => model.kneighbors(), /n_neighbors is 3.*only 2/);
  assert.throws(() => model.kneighbors(col(0), { n_neighbors: 4 }), /n_neighbors is 4.*only 3/);
});

test('KNeighborsClassifier agrees, with tied votes and queries on fitted rows', async () => {
  for (const columns of DIMENSIONS) {
    const rows = blobs(260, columns, columns);
    const classes = rows.map((_, i) => [7, -2, 30][((i * i) % 7) % 3]);
    const [X, y] = [rows.slice(50), classes.slice(50)];
    const [queries, truth] = [rows.slice(0, 60), classes.slice(0, 60)];
    const sample_weight = truth.map((_, i) => i % 4);
    for (const weights of ['uniform', 'distance']) {
      const options = { n_neighbors: 6, weights, algorithm: 'kd_tree' };
      const theirs = await python(
        `from sklearn.neighbors import KNeighborsClassifier
model = KNeighborsClassifier(**options).fit(X, y)
result = [model.classes_, model.predict(queries), model.predict_proba(queries),
          model.score(queries, truth), model.score(queries, truth, sample_weight)]`,
        { X, y, queries, truth, sample_weight, options },
      );
      const model = new ml.KNeighborsClassifier(options).fit(X, y);
      same(model.classes_, theirs[0]);
      same(model.predict(queries), theirs[1]);
      close(model.predict_proba(queries), theirs[2]);
      close(
        [model.score(queries, truth), model.score(queries, truth, { sample_weight })],
        theirs.slice(3),
      );
    }
  }
});

test('KNeighborsClassifier takes strings as classes, and one for each row', () => {
  const model = new ml.KNeighborsClassifier({ n_neighbors: 1 }).fit(col(0, 10), ['low', 'high']);
  assert.deepEqual(model.predict(col(9, 1)), ['high', 'low']);
  assert.equal(model.score(col(9, 1), ['high', 'other']), 0.5);
  assert.throws(() => model.fit(col(0, 10), ['low']), /y has 1 label, but there are 2 rows/);
});

test('KNeighborsClassifier places new points in the clusters of DBSCAN', () => {
  const dbscan = new ml.DBSCAN({ eps: 0.2 }).fit(moons());
  const y = dbscan.core_sample_indices_.map((row) => dbscan.labels_[row]);
  const model = new ml.KNeighborsClassifier({ n_neighbors: 50 }).fit(dbscan.components_, y);
  const queries = [
    [-0.5, 0],
    [0, 0.5],
    [1, -0.1],
    [2, 1],
  ];
  same(model.predict(queries), [1, 0, 1, 0]);
  close(model.predict_proba(queries), [
    [0.18, 0.82],
    [1, 0],
    [0.12, 0.88],
    [1, 0],
  ]);
  const { distances, indices } = model.kneighbors(queries, { n_neighbors: 1 });
  same(
    indices.data.map((row, i) => (distances.data[i] > 0.2 ? -1 : y[row])),
    [-1, 0, 1, -1],
  );
});

test('NearestNeighbors gives a very far query the lowest rows, since all distances tie', () => {
  const model = new ml.NearestNeighbors({ n_neighbors: 4 }).fit(blobs(500, 2, 0));
  same(model.kneighbors([[1e99, 0]]).indices, [0, 1, 2, 3]);
});

test('NearestNeighbors is exact in a wide lattice with an offset and an outlier', () => {
  const random = seeded_random(1);
  const X = Array.from({ length: 400 }, () =>
    Array.from({ length: 24 }, () => 1.7e9 + Math.floor(3 * random())),
  );
  X[7][0] = 1e99;
  const ranked = X.map((from) => {
    const squares = X.map((to) => to.reduce((sum, x, j) => sum + (x - from[j]) ** 2, 0));
    return [...X.keys()].sort((a, b) => squares[a] - squares[b]);
  });
  const model = new ml.NearestNeighbors({ n_neighbors: 6 }).fit(X);
  same(
    model.kneighbors(X).indices,
    ranked.map((rows) => rows.slice(0, 6)),
  );
  same(
    model.kneighbors().indices,
    ranked.map((rows) => rows.slice(1, 7)),
  );
});
