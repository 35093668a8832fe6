import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, same } from '../support/library.mjs';
import { agrees, blobs } from '../support/linear.mjs';

const STANDARD = ['mean_', 'var_', 'scale_', 'n_samples_seen_'];
const MIN_MAX = ['min_', 'scale_', 'data_min_', 'data_max_', 'data_range_', 'n_samples_seen_'];

for (const [name, options, attributes] of [
  ['StandardScaler', {}, STANDARD],
  ['StandardScaler', { with_mean: false }, STANDARD],
  ['StandardScaler', { with_std: false }, STANDARD],
  ['MinMaxScaler', {}, MIN_MAX],
  ['MinMaxScaler', { feature_range: [-2, 5], clip: true }, MIN_MAX],
]) {
  test(`${name}(${JSON.stringify(options)}) matches scikit-learn`, async () => {
    const path = `preprocessing.${name}`;
    for (const X of [blobs(50, 1).X, ml.load_wine().X, ml.load_digits({ n_class: 1 }).X]) {
      await agrees(path, options, X, attributes);
    }
    await agrees(path, options, blobs(40, 3).X, attributes, blobs(9, 3).X.tolist());
  });
}

for (const options of [
  {},
  { with_centering: false },
  { with_scaling: false },
  { quantile_range: [10, 95], unit_variance: true },
  { quantile_range: [0, 100] },
]) {
  test(`RobustScaler(${JSON.stringify(options)}) matches scikit-learn`, async () => {
    for (const X of [blobs(50, 1).X, ml.load_wine().X, ml.load_digits({ n_class: 1 }).X, [[1, 2]]])
      await agrees('preprocessing.RobustScaler', options, X, ['center_', 'scale_']);
  });
}

test('RobustScaler refuses quantiles that give no scale', () => {
  for (const options of [
    { quantile_range: [75, 25] },
    { quantile_range: [-1, 50] },
    { quantile_range: [25] },
    { quantile_range: [0, 100], unit_variance: true },
  ]) {
    assert.throws(() => new ml.RobustScaler(options).fit(col(1, 2, 3)), {
      code: 'invalid_parameter',
      message: /quantile_range/,
    });
  }
});

test('with one_hot, a category of any size weighs as one column', () => {
  const hot = (value, values) => Array.from({ length: values }, (_, k) => Number(k === value));
  const X = Array.from({ length: 60 }, (_, i) => [i * i, ...hot(+(i < 6), 2), ...hot(i % 10, 10)]);
  const one_hot = [-1, 0, 0, ...Array(10).fill(1)];
  const scaled = (name) => new ml[name]({ one_hot }).fit_transform(X).tolist();
  const variance = (rows, group) =>
    new ml.StandardScaler()
      .fit(rows)
      .var_.reduce((sum, own, j) => sum + (one_hot[j] === group ? own : 0), 0);
  for (const group of [-1, 0, 1]) close(variance(scaled('StandardScaler'), group), 1);
  // The quartiles of a normal column are 1.349 deviations apart.
  for (const group of [0, 1]) close(variance(scaled('RobustScaler'), group), 1.34898 ** -2, 1e-5);
  const [a, b] = [0, 11].map((row) => scaled('MinMaxScaler')[row]);
  const apart = (from, to) => Math.hypot(...a.slice(from, to).map((x, k) => x - b[from + k]));
  close([apart(1, 3), apart(3, 13)], [1, 1]);
  assert.throws(() => new ml.StandardScaler({ one_hot: [0] }).fit(X), { message: /one_hot/ });
});

test('a constant column has scale 1, even if it differs by rounding', () => {
  const X = [
    [1, 0.1, 0.3],
    [2, 0.1, 0.1 + 0.2],
    [3, 0.1, 0.3],
  ];
  const scaler = new ml.StandardScaler().fit(X);
  close(scaler.scale_, [Math.sqrt(2 / 3), 1, 1], 1e-15);
  close(scaler.transform(X).tolist()[1], [0, 0, 0], 1e-15);
  same(new ml.MinMaxScaler().fit(X).scale_, [0.5, 1, 1]);
});

test('MinMaxScaler clips on request, and refuses a backward range', () => {
  same(new ml.MinMaxScaler({ clip: true }).fit(col(1, 3)).transform(col(0, 2, 9)), [0, 0.5, 1]);
  assert.throws(() => new ml.MinMaxScaler({ feature_range: [1, 0] }).fit(col(1, 3)), {
    code: 'invalid_parameter',
    message: /feature_range/,
  });
});
