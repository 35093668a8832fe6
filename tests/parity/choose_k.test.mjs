// Are there clusters? The count on tables whose answer is known, and the evidence by its definition.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CASE_KINDS, cluster_case } from '../support/cluster_cases.mjs';
import { close, ml, partition, same } from '../support/library.mjs';
import { seeded_random } from '../support/random.mjs';
import { python } from '../support/reference.mjs';

const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const count = (X, options) => ml.choose_k(X, { random_state: 0, ...options });
const CENTRES = [
  [0, 0],
  [9, 1],
  [4, 8],
];
const blobs = (n_samples, cluster_std = 1) =>
  ml.make_blobs({ n_samples, centers: CENTRES, cluster_std, random_state: 1 });
const moons = ml.make_moons({ n_samples: 300, noise: 0.05, random_state: 0 });

for (const kind of CASE_KINDS.filter((each) => !each.includes('4.5'))) {
  test(`nine times in ten, the count is right for ${kind}, in 2 to 10 columns`, () => {
    const right = range(20, (seed) => {
      const { X, clusters } = cluster_case(kind, seed, [80, 140]);
      return count(X, { random_state: seed, n_resamples: 1 }).n_clusters === clusters;
    });
    assert.ok(right.filter(Boolean).length >= 18, right.join());
  });
}

test('separated groups come with their labels, and a seed repeats the answer', () => {
  const { X, y } = blobs(150);
  const found = count(X);
  assert.deepEqual([found.n_clusters, found.verdict, found.gap_k], [3, 'clear', 3]);
  assert.deepEqual(partition(found.labels), partition(y));
  assert.ok(found.stability.length === 3 && found.stability.every((score) => score > 0.95));
  same(
    found.k,
    range(20, (i) => i + 1),
  );
  assert.deepEqual(count(X), found);
  assert.notDeepEqual(count(X, { random_state: 1 }).gap, found.gap);
  for (const unit of [1e-60, 1e60]) {
    const moved = X.tolist().map(([a, b]) => [unit * (a + 1000), unit * b, 7]);
    assert.equal(count(moved).n_clusters, 3);
  }
});

test('each verdict has its case', () => {
  const told = ({ n_clusters, verdict }) => [n_clusters, verdict];
  const noise = count(ml.make_uniform({ n_samples: 300, random_state: 0 }).X);
  assert.deepEqual([...told(noise), noise.gap_k, noise.stability.length], [1, 'none', 1, 0]);
  assert.deepEqual(told(count(cluster_case('a log-normal cloud', 2).X)), [1, 'uneven']);
  assert.deepEqual(told(count(moons.X)), [2, 'rough']);
  assert.deepEqual(told(count(range(30, () => [1, 2]))), [1, 'none']);
  assert.deepEqual(told(count(range(30, (i) => [5 * (i % 2), 5 * (i % 2)]))), [2, 'clear']);
});

test('the gap is that of scikit-learn’s k-means against a box of the same variances', async () => {
  const { X } = blobs(400, 1.3);
  const { gap, gap_error } = count(X, { max_k: 4, n_references: 40 });
  const expected = await python(
    `from sklearn.cluster import KMeans
X = np.array(X)
def logs(Y, starts):
    within = np.log([KMeans(k, n_init=starts, random_state=rng).fit(Y).inertia_ for k in range(1, 5)])
    return within - within[0]
rng = np.random.RandomState(0)
widths = np.sqrt(np.linalg.eigvalsh(np.cov(X.T)))
def box():
    U = rng.uniform(size=X.shape)
    return np.linalg.qr(U - U.mean(axis=0))[0] * widths
references = np.array([logs(box(), 1) for _ in range(40)])
result = dict(gap=references.mean(axis=0) - logs(X, 10), error=references.std(axis=0))`,
    { X: X.tolist() },
  );
  close(gap, expected.gap, 0.04);
  close(gap_error, expected.error, 0.04);
  assert.ok(gap[2] > 0.5 && gap_error[1] > 0);
});

for (const [name, options, { X }] of [
  ['KMeans', { n_clusters: 5, n_init: 1, random_state: 3 }, blobs(120)],
  ['AgglomerativeClustering', { n_clusters: 4 }, blobs(120)],
  ['DBSCAN', { eps: 0.11 }, moons],
]) {
  test(`the stability of ${name} is Hennig’s mean Jaccard index, with scikit-learn’s fits`, async () => {
    const found = ml.cluster_stability(new ml[name](options), X, { random_state: 7 });
    const expected = await python(
      `from sklearn import cluster
X = np.array(X)
fit = lambda rows, **more: getattr(cluster, name)(**{**options, **more}).fit_predict(X[rows])
labels = fit(slice(None))
scores = [[] for _ in range(labels.max() + 1)]
for seed in np.random.RandomState(7).randint(2**31 - 1, size=20):
    rows = np.unique(np.random.RandomState(seed).randint(len(X), size=len(X)))
    again = fit(rows, **({'random_state': seed} if 'random_state' in options else {}))
    for c in set(labels[rows]) - {-1}:
        own = set(rows[labels[rows] == c])
        others = [set(rows[again == d]) for d in set(again) - {-1}]
        scores[c].append(max([len(own & other) / len(own | other) for other in others], default=0))
result = dict(labels=labels, stability=[np.mean(each) for each in scores])`,
      { name, options, X: X.tolist() },
    );
    same(found.labels, expected.labels);
    close(found.stability, expected.stability, 1e-12);
    assert.ok(Math.min(...found.stability) < 0.9);
  });
}

test('ratings and categories make no clusters, and hide none', () => {
  const random = seeded_random(5);
  const level = (levels) => Math.floor(levels * random());
  const one_hot = (at) => range(4, (j) => (j === at ? 3 : 0));
  assert.equal(count(range(300, () => [level(5), level(4), level(2)])).n_clusters, 1);
  assert.equal(count(range(300, () => [random(), random(), ...one_hot(level(4))])).n_clusters, 1);
  const groups = blobs(150).X.tolist();
  assert.equal(count(groups.map((row) => [...row, ...one_hot(level(4))])).n_clusters, 3);
  assert.equal(count(groups.map((row) => row.map(Math.round))).n_clusters, 3);
  assert.throws(() => count(range(50, () => one_hot(level(4)))), /Every column is a category/);
});

test('an estimator that takes a count does the counting, and any other is resampled whole', () => {
  const { X, y } = blobs(90);
  const usual = count(X, { max_k: 5 });
  for (const estimator of [
    new ml.GaussianMixture(),
    new ml.AgglomerativeClustering({ n_clusters: null, distance_threshold: 1 }),
    new ml.KMedoids({ metric: 'manhattan' }),
    new ml.KMeans({ n_clusters: 2, init: CENTRES.slice(1) }),
  ]) {
    const found = count(X, { estimator, max_k: 5 });
    assert.deepEqual(partition(found.labels), partition(y), estimator.constructor.name);
    assert.notDeepEqual(found.gap, usual.gap);
  }
  const dense = count(moons.X, { estimator: new ml.DBSCAN({ eps: 0.25 }), max_samples: 200 });
  assert.deepEqual(partition(dense.labels), partition(moons.y));
  assert.deepEqual([dense.n_samples, dense.sample_indices.length], [200, 300]);
});

test('a long table is sampled, and says which rows', () => {
  const { X, y } = blobs(50_000, 0.7);
  const { n_clusters, n_samples, sample_indices, labels } = count(X, { max_k: 5 });
  assert.deepEqual([n_clusters, n_samples], [3, 2000]);
  assert.deepEqual(partition(labels), partition(sample_indices.map((row) => y[row])));
});

test('bad input is refused by its cause', () => {
  const { X } = blobs(30);
  for (const [call, code, message] of [
    [() => count(X.tolist().slice(0, 9)), 'invalid_data', /9 rows.*at least 10/],
    [() => count([...X.tolist(), [NaN, 0]]), 'invalid_data', /NaN/],
    [() => count(X, { max_k: 1 }), 'invalid_parameter', /max_k/],
    [() => count(X, { k_max: 4 }), 'invalid_parameter', /^choose_k.*k_max|k_max.* choose_k/],
    [() => count(X, { estimator: new ml.PCA() }), 'invalid_parameter', /clustering estimators/],
    [() => count(X, { estimator: 'kmeans' }), 'invalid_parameter', /clustering estimators/],
    [() => ml.cluster_stability(null, X), 'invalid_parameter', /estimator/],
    [
      () => ml.cluster_stability(new ml.DBSCAN({ metric: 'precomputed' }), X),
      'invalid_parameter',
      /precomputed/,
    ],
  ]) {
    assert.throws(call, { code, message });
  }
});

test('in a worker the answers are the same, with progress, and can be cancelled', async () => {
  const { X } = blobs(200);
  const shares = [];
  const on_progress = (share) => shares.push(share);
  assert.deepEqual(await ml.choose_k_async(X, { random_state: 0, on_progress }), count(X));
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => a - b),
  );
  assert.equal(shares.at(-1), 1);
  const estimator = new ml.KMeans({ n_clusters: 4 });
  assert.deepEqual(
    await ml.cluster_stability_async(estimator, X, { random_state: 0 }),
    ml.cluster_stability(estimator, X, { random_state: 0 }),
  );
  const controller = new AbortController();
  const cancelled = ml.choose_k_async(X, { signal: controller.signal });
  controller.abort();
  await assert.rejects(cancelled, { name: 'AbortError' });
  await assert.rejects(ml.choose_k_async([[1], [2]]), { code: 'invalid_data' });
});
