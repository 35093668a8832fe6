import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const SHAPE_SCORES = [
  'silhouette_samples',
  'silhouette_score',
  'davies_bouldin_score',
  'calinski_harabasz_score',
];
const AGREEMENT_SCORES = [
  ...[
    'homogeneity_score',
    'completeness_score',
    'v_measure_score',
    'rand_score',
    'adjusted_rand_score',
    'fowlkes_mallows_score',
    'mutual_info_score',
    'contingency_matrix',
    'pair_confusion_matrix',
  ].map((name) => [name, {}]),
  ...['min', 'geometric', 'arithmetic', 'max'].flatMap((average_method) => [
    ['normalized_mutual_info_score', { average_method }],
    ['adjusted_mutual_info_score', { average_method }],
  ]),
  ['v_measure_score', { beta: 0.3 }],
  ['homogeneity_completeness_v_measure', { beta: 2 }],
  ['contingency_matrix', { eps: 0.5 }],
];

/** Checks each `[name, options]` against scikit-learn, on the same two inputs. */
async function agrees(calls, a, b, tolerance = 1e-6) {
  const theirs = await python(
    `
    from sklearn.metrics import cluster
    result = [getattr(cluster, name)(np.array(a), np.array(b), **options) for name, options in calls]`,
    { calls, a, b },
  );
  calls.forEach(([name, options], i) => {
    const ours = ml[name](a, b, options);
    close(ours.v_measure === undefined ? ours : Object.values(ours), theirs[i], tolerance, name);
  });
}

const shape_calls = SHAPE_SCORES.map((name) => [name, {}]);
const random_labels = (n, k, random_state) =>
  ml
    .make_uniform({ n_samples: n, random_state })
    .X.tolist()
    .map(([u]) => Math.floor(k * u * u));

test('the scores of a shape equal scikit-learn in 1 to 30 dimensions', async () => {
  for (const n_features of [1, 2, 3, 8, 30]) {
    const { X, y } = ml.make_blobs({ n_samples: 151, n_features, centers: 4, random_state: 1 });
    await agrees(shape_calls, X, y);
    await agrees(shape_calls, X, random_labels(151, 90, n_features));
  }
});

test('the silhouette takes every metric, and a sample', async () => {
  const { X, y } = ml.make_moons({ n_samples: 101, noise: 0.1, random_state: 0 });
  // Small enough to be latitudes in radians.
  X.data.forEach((x, i) => (X.data[i] = x / 2));
  const metrics = ['manhattan', 'chebyshev', 'cosine', 'haversine'].map((metric) => ({ metric }));
  await agrees(
    [...metrics, { metric: 'minkowski', p: 3 }].map((options) => ['silhouette_samples', options]),
    X,
    y,
  );
  await agrees([['silhouette_score', { sample_size: 40, random_state: 3 }]], X, y);

  const rows = X.tolist();
  const distances = rows.map(([x0, x1]) => rows.map(([y0, y1]) => Math.hypot(x0 - y0, x1 - y1)));
  const metric = 'precomputed';
  await agrees(
    [
      ['silhouette_samples', { metric }],
      ['silhouette_score', { metric, sample_size: 40, random_state: 3 }],
    ],
    distances,
    y,
  );
});

test('equal points and equal centroids score as in scikit-learn', async () => {
  await agrees(shape_calls, col(1, 1, 1, 1), [0, 0, 1, 1]);
  await agrees(shape_calls, col(1, 1, 5, 5), [0, 0, 1, 1]);
  await agrees(shape_calls, col(-1, 1, -2, 2, 9), ['a', 'a', 'b', 'b', 'c']);
});

test('scores that visit every pair refuse too many points, but take a sample of them', () => {
  const { X, y } = ml.make_blobs({ n_samples: 200_001, random_state: 0 });
  const refusal = { code: 'too_large', message: /at most 200,?000 points/ };
  assert.throws(() => ml.silhouette_score(X, y), refusal);
  assert.throws(() => ml.silhouette_samples(X, y), refusal);
  assert.throws(() => ml.trustworthiness(X, X), { code: 'too_large' });
  assert.ok(ml.silhouette_score(X, y, { sample_size: 500, random_state: 0 }) > 0);
});

test('noise is a cluster like any other', () => {
  close(ml.silhouette_score(col(0, 1, 10, 11, -50, 60), [0, 0, 1, 1, -1, -1]), 0.41801473, 1e-8);
  close(ml.silhouette_score(col(0, 1, 10, 11), [0, 0, 1, 1]), 0.89974937, 1e-8);
});

test('neither an offset nor a unit changes a score', () => {
  const [values, labels] = [
    [0, 1, 2, 10, 11, 12],
    [0, 0, 0, 1, 1, 1],
  ];
  const moved = (move) => col(...values.map(move));
  close(
    ml.silhouette_score(
      moved((x) => x + 1.7e9),
      labels,
    ),
    0.86565657,
    1e-8,
  );
  for (const name of SHAPE_SCORES) {
    for (const move of [(x) => x + 1.7e9, (x) => x * 1e-12]) {
      close(ml[name](moved(move), labels), ml[name](col(...values), labels), 1e-12, name);
    }
  }
});

test('the scores of agreement equal scikit-learn', async () => {
  for (const [n, classes, clusters] of [
    [10, 2, 3],
    [200, 5, 5],
    [300, 100, 3],
    [3000, 12, 30],
  ]) {
    const truth = random_labels(n, classes, 1);
    const guess = random_labels(n, clusters, 2);
    await agrees(AGREEMENT_SCORES, truth, guess, 1e-9);
    await agrees(
      AGREEMENT_SCORES,
      truth,
      truth.map((label, i) => (i % 4 ? -label : guess[i])),
      1e-9,
    );
  }
  await agrees(AGREEMENT_SCORES, ['b', 'a', 'a', 'c', 'c'], [7, -1, 7, 3, 3]);
});

test('the limiting cases of agreement equal scikit-learn', async () => {
  const cases = [
    [[0], [1]],
    [
      [0, 0, 0],
      [1, 1, 1],
    ],
    [
      [0, 0, 0],
      [0, 1, 2],
    ],
    [
      [0, 1, 1],
      [5, 5, 5],
    ],
    [
      [0, 0, 1, 1],
      [0, 1, 0, 1],
    ],
    [
      [0, 0, 1],
      [1, 1, 0],
    ],
  ];
  for (const [truth, guess] of cases) await agrees(AGREEMENT_SCORES, truth, guess, 1e-12);
  assert.equal(ml.adjusted_rand_score([], []), 1);
});

test('a label for every point needs no square table', () => {
  const own = Int32Array.from({ length: 100_000 }, (_, i) => i);
  const pairs = own.map((i) => i >> 1);
  assert.equal(ml.adjusted_mutual_info_score(own, own), 1);
  assert.equal(ml.adjusted_rand_score(own, pairs), 0);
  assert.equal(ml.homogeneity_score(pairs, own), 1);
  close(
    ml.adjusted_mutual_info_score(
      pairs,
      own.map((i) => i % 50_000),
    ),
    0,
    1e-4,
  );
  assert.throws(() => ml.contingency_matrix(own, own), { code: 'too_large' });
});

test('labels that do not fit are refused', () => {
  const refuses = (call, message) => assert.throws(call, { code: 'invalid_data', message });
  for (const name of SHAPE_SCORES) {
    refuses(() => ml[name](col(1, 2, 3), [0, 0, 0]), /not defined for 1 cluster/);
    refuses(() => ml[name](col(1, 2, 3), [0, 1, 2]), /not defined for 3 clusters/);
    refuses(() => ml[name](col(1, 2, 3), [0, 1]), /2 entries.*3 rows/);
  }
  refuses(() => ml.rand_score([0, 1], [0]), /2 entries.*has 1/);
  const metric = 'precomputed';
  refuses(() => ml.silhouette_score(col(1, 2, 3), [0, 0, 1], { metric }), /square/);
  refuses(
    () => ml.silhouette_score(Array(3).fill([0, 1, 1]), [0, 0, 1], { metric }),
    /row 1, column 1/,
  );
});
