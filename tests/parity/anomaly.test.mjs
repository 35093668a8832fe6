import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const blobs = (n_samples, n_features, random_state = n_features) =>
  ml.make_blobs({ n_samples, n_features, centers: 3, cluster_std: 2, random_state }).X;

/** scikit-learn's attributes after a fit on X, and its methods' answers for Q. */
const reference = (module, name, options, X, Q, members) =>
  python(
    `from sklearn.${module} import ${name}
model = ${name}(**options).fit(X)
result = {m: 1 * (getattr(model, m) if m.endswith("_") else getattr(model, m)(Q)) for m in members}`,
    { options, X, Q, members },
  );

async function agrees(module, name, options, X, Q, members, tolerance = 1e-6) {
  const theirs = await reference(module, name, options, X, Q, members);
  const model = new ml[name](options).fit(X);
  for (const member of members) {
    const ours = member.endsWith('_') ? model[member] : model[member](Q);
    close(ours, theirs[member], tolerance, `${JSON.stringify(options)} ${X.shape} ${member}`);
  }
}

const JUDGING = ['offset_', 'score_samples', 'decision_function', 'predict'];

test('IsolationForest grows the trees of scikit-learn', async () => {
  // Whole numbers are exact in float32, and make columns constant within a cell.
  const rounded = ({ data, shape }) => ({ data: data.map(Math.round), shape });
  const cases = [
    [100, 1, {}],
    [300, 2, { contamination: 0.1 }],
    [257, 3, { max_samples: 0.5, bootstrap: true }],
    [258, 7, { max_features: 3 }],
    [3000, 4, { max_samples: 20 }],
    [200, 30, { max_features: 0.5, contamination: 0.03 }],
  ];
  for (const [n, d, options] of cases) {
    const [X, Q] = [rounded(blobs(n, d)), rounded(blobs(150, d))];
    const all = { n_estimators: 20, random_state: n, ...options };
    await agrees('ensemble', 'IsolationForest', all, X, Q, ['max_samples_', ...JUDGING]);
  }
});

test('IsolationForest scores a row alike in any company, and at any scale', () => {
  const rows = blobs(2000, 2).tolist();
  const forest = new ml.IsolationForest({ random_state: 0 }).fit(rows);
  const scores = forest.score_samples(rows);
  for (let i = 0; i < rows.length; i += 97) same(forest.score_samples([rows[i]]), scores[i]);
  const tiny = rows.map((row) => row.map((x) => x * 2 ** -60));
  same(forest.fit(tiny).score_samples(tiny), scores);
  same(forest.fit_predict(Array(300).fill([1, 2])), Array(300).fill(1));
});

test('LocalOutlierFactor', async () => {
  const cases = [
    [200, 2, {}],
    [15, 1, { contamination: 0.2 }],
    [3000, 2, {}],
    [1000, 3, { n_neighbors: 7 }],
    [300, 3, { n_neighbors: 5, metric: 'manhattan', contamination: 0.05 }],
    [150, 30, { n_neighbors: 70 }],
  ];
  for (const [n, d, options] of cases) {
    const [X, Q] = [blobs(n, d), blobs(40, d, 99)];
    const members = ['negative_outlier_factor_', 'n_neighbors_', ...JUDGING];
    await agrees('neighbors', 'LocalOutlierFactor', { ...options, novelty: true }, X, Q, members);
    const theirs = await reference('neighbors', 'LocalOutlierFactor', options, X, X, [
      'fit_predict',
    ]);
    same(new ml.LocalOutlierFactor(options).fit_predict(X), theirs.fit_predict);
  }
});

test('LocalOutlierFactor judges new points only with novelty, and warns of piles', () => {
  const model = new ml.LocalOutlierFactor({ n_neighbors: 2 }).fit(col(0, 0, 0, 0, 1, 5));
  assert.throws(() => model.predict(col(1)), { code: 'invalid_parameter', message: /novelty/ });
  assert.match(model.warnings_[0], /coincide/);
});

test('OneClassSVM', async () => {
  const cases = [
    [100, 1, {}],
    [200, 2, { nu: 0.1, gamma: 0.3 }],
    [901, 2, { nu: 0.23 }],
    [700, 5, { nu: 0.05, gamma: 'auto' }],
    [150, 30, { nu: 0.3 }],
    [120, 8, { kernel: 'linear' }],
    [120, 3, { kernel: 'poly', degree: 2, coef0: 1 }],
    [120, 8, { kernel: 'sigmoid', gamma: 1e-4 }],
  ];
  for (const [n, d, options] of cases) {
    const [X, Q] = [blobs(n, d), blobs(60, d)];
    // scikit-learn keeps its kernel in float32, which limits how closely it converges.
    const members = ['offset_', 'intercept_', 'score_samples'];
    await agrees('svm', 'OneClassSVM', { ...options, tol: 1e-7 }, X, Q, members, 1e-4);
    await agrees('svm', 'OneClassSVM', options, X, Q, members, 3e-3);
  }
});

test('OneClassSVM meets the conditions for an optimum', () => {
  const X = blobs(4001, 2);
  const model = new ml.OneClassSVM({ nu: 0.2, gamma: 0.5 }).fit(X);
  const weights = new Float64Array(4001);
  model.support_.forEach((row, i) => (weights[row] = model.dual_coef_.data[i]));
  close(
    weights.reduce((sum, weight) => sum + weight),
    0.2 * 4001,
  );
  model.decision_function(X).forEach((margin, row) => {
    if (weights[row] > 0) assert.ok(margin < 1e-3 && weights[row] <= 1);
    if (weights[row] < 1) assert.ok(margin > -1e-3);
  });
  assert.match(new ml.OneClassSVM({ max_iter: 1 }).fit(blobs(50, 2)).warnings_[0], /max_iter/);
  assert.throws(() => new ml.OneClassSVM({ kernel: 'poly', gamma: 1 }).fit(col(1e90, 2e90, 1)), {
    message: /overflows/,
  });
});

test('MinCovDet and EllipticEnvelope', async () => {
  const cases = [
    [60, 1, {}],
    [100, 2, {}],
    [120, 3, { support_fraction: 0.8, assume_centered: true }],
    [80, 2, { support_fraction: 0.99 }],
    [200, 30, {}],
    [700, 2, { contamination: 0.03 }],
    [1600, 3, {}],
  ];
  const fitted = ['raw_location_', 'raw_covariance_', 'raw_support_', 'location_', 'covariance_'];
  const members = [...fitted, 'precision_', 'support_', 'dist_', 'mahalanobis'];
  for (const [n, d, options] of cases) {
    const [X, Q] = [blobs(n, d), blobs(40, d, 99)];
    const all = { random_state: n, ...options };
    await agrees('covariance', 'EllipticEnvelope', all, X, Q, [...members, ...JUDGING]);
  }
  await agrees('covariance', 'MinCovDet', { random_state: 1 }, blobs(50, 2), blobs(9, 2), members);
});

test('EllipticEnvelope warns of flat data and refuses a pile', () => {
  const line = Array.from({ length: 20 }, (_, i) => [i, 2 * i]);
  assert.match(new ml.EllipticEnvelope().fit(line).warnings_[0], /flat/);
  assert.throws(() => new ml.EllipticEnvelope().fit(col(1, 1, 1, 1, 1, 2)), /support_fraction/);
});

test('MixtureDensityDetector thresholds the density of a GaussianMixture', async () => {
  const X = blobs(300, 3);
  const options = { n_components: 3, random_state: 0 };
  const theirs = await python(
    `from sklearn.mixture import GaussianMixture
scores = GaussianMixture(**options).fit(X).score_samples(X)
result = {"scores": scores, "offset": np.percentile(scores, 4)}`,
    { X, options },
  );
  const model = new ml.MixtureDensityDetector({ ...options, contamination: 0.04 }).fit(X);
  close(model.score_samples(X), theirs.scores);
  close(model.offset_, theirs.offset);
  assert.equal(model.predict(X).filter((sign) => sign < 0).length, 12);
});

test('PCAReconstructionDetector thresholds the error of a PCA', async () => {
  const X = blobs(300, 6);
  const theirs = await python(
    `from sklearn.decomposition import PCA
pca = PCA(2).fit(X)
scores = -((X - pca.inverse_transform(pca.transform(X))) ** 2).sum(1)
result = {"scores": scores, "offset": np.percentile(scores, 10)}`,
    { X },
  );
  const model = new ml.PCAReconstructionDetector({ n_components: 2 }).fit(X);
  close(model.score_samples(X), theirs.scores);
  close(model.offset_, theirs.offset);
  same(model.set_params({ n_components: 6 }).fit_predict(X), Array(300).fill(1));
  assert.match(model.warnings_[0], /exactly/);
});
