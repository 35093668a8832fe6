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
