import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, flat, ml } from '../support/library.mjs';
import { agrees, blobs } from '../support/linear.mjs';
import { python } from '../support/reference.mjs';

const ATTRIBUTES = [
  'components_',
  'explained_variance_',
  'explained_variance_ratio_',
  'singular_values_',
  'mean_',
  'n_components_',
  'noise_variance_',
];

for (const [rows, columns, options] of [
  [30, 1, {}],
  [200, 2, {}],
  [100, 7, { whiten: true }],
  [400, 30, { n_components: 0.95 }],
  [90, 30, { n_components: 0.99, svd_solver: 'full' }],
  [90, 30, { n_components: 3, svd_solver: 'arpack' }],
  [90, 30, { n_components: 4, svd_solver: 'covariance_eigh' }],
  [15, 40, { n_components: 9 }],
  [1300, 120, { n_components: 7 }],
  [1603, 151, { n_components: 2 }],
  [600, 70, { n_components: 9, random_state: 1 }],
  [60, 510, { n_components: 8, random_state: 2 }],
  [40, 40, { n_components: 8, svd_solver: 'randomized', iterated_power: 1, random_state: 3 }],
  [80, 30, { n_components: 8, svd_solver: 'randomized', n_oversamples: 2, random_state: 4 }],
  [80, 6, { n_components: 2, svd_solver: 'randomized', random_state: 5 }],
]) {
  test(`PCA(${JSON.stringify(options)}) of ${rows} × ${columns} matches scikit-learn`, () =>
    agrees('decomposition.PCA', options, blobs(rows, columns).X, ATTRIBUTES));
}

test('PCA of iris gives the known figures', () => {
  const { X } = ml.load_iris();
  const model = new ml.PCA({ n_components: 2 });
  close(model.fit_transform(X).tolist()[0], [-2.68412563, 0.31939725], 1e-8);
  close(model.explained_variance_ratio_, [0.92461872, 0.05306648], 1e-8);
  const back = model.inverse_transform(model.transform(X)).tolist();
  const squared = (row, i) => row.reduce((sum, x, j) => sum + (x - back[i][j]) ** 2, 0);
  close(model.reconstruction_error(X), X.tolist().map(squared), 1e-12);
});

test('PCA keeps small variances beside huge ones', async () => {
  const { X, expected } = await python(`
    from sklearn.decomposition import PCA
    random = np.random.RandomState(0)
    X = (random.randn(60, 4) * [1e8, 1e4, 1, 0.1]) @ np.linalg.qr(random.randn(4, 4))[0]
    result = dict(X=X, expected=PCA(svd_solver='full').fit(X).singular_values_)`);
  close(new ml.PCA().fit(X).singular_values_, expected);
});

test('PCA finds a few of many axes whatever the spectrum, the offset and the unit', async () => {
  for (const [leading, rest] of [
    [[9, 7, 3], 0.01],
    [[9, 9, 9, 3], 0.01],
    [[9, 9, 3], 0],
    [[9, 1e-4], 1e-6],
    [[1.02, 1.01], 1],
  ]) {
    const { X, spectrum } = await python(
      `random = np.random.RandomState(0)
spectrum = np.r_[leading, rest * np.linspace(1, 0.9, 131 - len(leading))]
U = random.randn(401, 131)
U = np.linalg.qr(U - U.mean(0))[0]
result = dict(X=(U * spectrum) @ np.linalg.qr(random.randn(131, 131))[0], spectrum=spectrum)`,
      { leading, rest },
    );
    const total = flat(spectrum).reduce((sum, value) => sum + value ** 2, 0);
    for (const [offset, unit] of [
      [0, 1],
      [1e4, 1],
      [0, 1e90],
      [0, 1e-90],
    ]) {
      const data = Float64Array.from(flat(X), (x) => x * unit + offset);
      const model = new ml.PCA({ n_components: 2 }).fit({ data, shape: [401, 131] });
      const shares = model.singular_values_.map((value, i) => value / unit / leading[i]);
      close(shares, [1, 1], 1e-7, `${leading}`);
      close(model.explained_variance_ratio_[0], leading[0] ** 2 / total, 1e-9);
    }
  }
});

test('PCA gives orthonormal axes beyond the rank of the data', () => {
  for (const X of [blobs(6, 20).X, ml.load_digits({ n_class: 1 }).X, Array(3).fill([1, 2, 3, 4])]) {
    const axes = new ml.PCA().fit(X).components_.tolist();
    const products = axes.map((a) => axes.map((b) => a.reduce((sum, x, j) => sum + x * b[j], 0)));
    close(
      products,
      axes.map((_, i) => axes.map((_, j) => Number(i === j))),
      1e-12,
    );
  }
});

test('PCA is not moved by timestamps', () => {
  const values = [0, 1, 2, 10, 11, 12];
  const Z = new ml.PCA().fit_transform(col(...values.map((x) => x + 1.7e9)));
  close(Z, [-6, -5, -4, 4, 5, 6], 1e-12);
});

test('PCA refuses a count or a shape that cannot be', () => {
  const { X } = blobs(20, 3);
  for (const options of [
    { n_components: 4 },
    { n_components: 1.5 },
    { n_components: 0.5, svd_solver: 'randomized' },
  ]) {
    assert.throws(() => new ml.PCA(options).fit(X), {
      code: 'invalid_parameter',
      message: /n_components is/,
    });
  }
  assert.throws(() => new ml.PCA({ n_components: 2 }).fit(X).inverse_transform(X), {
    code: 'invalid_data',
  });
});

const INCREMENTAL = [...ATTRIBUTES, 'var_', 'n_samples_seen_', 'batch_size_'];

for (const [rows, columns, options] of [
  [33, 1, {}],
  [101, 4, { whiten: true }],
  [102, 10, { n_components: 3 }],
  [95, 30, { n_components: 4, batch_size: 10 }],
  [20, 5, { n_components: 2, batch_size: 500 }],
]) {
  test(`IncrementalPCA(${JSON.stringify(options)}) matches scikit-learn`, async () => {
    const path = 'decomposition.IncrementalPCA';
    const { X } = blobs(rows, columns);
    await agrees(path, options, X, INCREMENTAL);
    await agrees(path, options, X, INCREMENTAL, blobs(12, columns).X.tolist());
  });
}

test('partial_fit from the start equals fit', () => {
  const rows = blobs(60, 5).X.tolist();
  const model = new ml.IncrementalPCA({ n_components: 2 });
  for (const first of [0, 20, 40]) model.partial_fit(rows.slice(first, first + 20));
  const whole = new ml.IncrementalPCA({ n_components: 2, batch_size: 20 }).fit(rows);
  close(model.transform(rows), whole.transform(rows), 1e-12);
});

test("PCA as a model of the data is scikit-learn's", async () => {
  const { X } = ml.load_wine();
  const scaled = new ml.StandardScaler().fit_transform(X);
  for (const parameters of [
    { n_components: 4 },
    { n_components: 4, whiten: true },
    { n_components: 13 },
    { n_components: 'mle' },
    { svd_solver: 'arpack' },
  ]) {
    const expected = await python(
      `
      from sklearn.decomposition import PCA
      model = PCA(**parameters).fit(X)
      result = model.n_components_, model.get_covariance(), model.get_precision(), model.score_samples(X), model.score(X)`,
      { X: scaled, parameters },
    );
    const model = new ml.PCA(parameters).fit(scaled);
    assert.equal(model.n_components_, expected[0]);
    close([model.get_covariance(), model.get_precision()], expected.slice(1, 3));
    close(model.score_samples(scaled), expected[3]);
    close(model.score(scaled), expected[4]);
  }
});

test("'mle' keeps as many axes as scikit-learn does, in any unit", async () => {
  const sets = Array.from({ length: 12 }, (_, seed) => {
    const options = { n_samples: 60, n_features: 9, centers: 2 + (seed % 6), cluster_std: 4 };
    return ml.make_blobs({ ...options, random_state: seed }).X;
  });
  const expected = await python(
    `
    from sklearn.decomposition import PCA
    result = [PCA("mle").fit(X).n_components_ for X in sets]`,
    { sets },
  );
  for (const unit of [1, 1e-20]) {
    const kept = ({ data, shape }) =>
      new ml.PCA({ n_components: 'mle' }).fit({ data: data.map((x) => x * unit), shape })
        .n_components_;
    assert.deepEqual(sets.map(kept), expected);
  }
});

test('PCA refuses what its solver or the data cannot give', () => {
  const { X } = ml.load_iris();
  assert.equal(new ml.PCA({ svd_solver: 'arpack' }).fit(X).n_components_, 3);
  assert.throws(() => new ml.PCA({ svd_solver: 'arpack', n_components: 4 }).fit(X), /below 4/);
  assert.throws(() => new ml.PCA({ n_components: 'mle' }).fit(X.tolist().slice(0, 3)), /3 × 4/);
  const line = [1, 2, 3].map((x) => [x, 2 * x]);
  const flat_model = new ml.PCA({ n_components: 1 }).fit(line);
  assert.throws(() => flat_model.get_precision(), /no inverse/);
  assert.equal(flat_model.score(line), -Infinity);
});
