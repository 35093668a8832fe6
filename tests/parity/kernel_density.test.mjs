import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const KERNELS = ['gaussian', 'tophat', 'epanechnikov', 'exponential', 'linear', 'cosine'];
const blobs = (n_samples, n_features, cluster_std = 1) =>
  ml.make_blobs({
    n_samples,
    n_features,
    cluster_std,
    center_box: [-3, 3],
    random_state: n_features,
  }).X;
const weights = (n) => Array.from({ length: n }, (_, i) => (i * 7) % 5);

// With a single leaf, scikit-learn adds up every kernel. Its tree subtracts bounds instead, which
// leaves rounding noise in place of small densities.
const reference = (X, options, call, variables) =>
  python(
    `
    from sklearn.neighbors import KernelDensity
    model = KernelDensity(leaf_size=len(X), **options).fit(X, sample_weight=sample_weight)
    result = ${call}`,
    { X, options, sample_weight: null, ...variables },
  );

test('KernelDensity equals scikit-learn in 1 to 30 dimensions', async () => {
  for (const d of [1, 2, 3, 4, 7, 30]) {
    const [X, queries] = [blobs(300, d), blobs(40, d, 0.5)];
    for (const kernel of KERNELS) {
      // Checked by integration below: scikit-learn normalises it wrongly in even dimensions.
      if (kernel === 'cosine' && d % 2 === 0) continue;
      for (const sample_weight of [null, weights(300)]) {
        const options = { kernel, bandwidth: 1.2 * Math.sqrt(d) };
        const ours = new ml.KernelDensity(options).fit(X, { sample_weight });
        const theirs = await reference(X, options, '[model.score_samples(Q), model.score(Q)]', {
          Q: queries,
          sample_weight,
        });
        close(ours.score_samples(queries), theirs[0], 1e-9, `${kernel} in ${d} dimensions`);
        close(ours.score(queries), theirs[1], 1e-9);
      }
    }
  }
});

test('other metrics and the rules of thumb equal scikit-learn', async () => {
  const X = { data: blobs(200, 2).data.map((x) => x / 5), shape: [200, 2] };
  for (const metric of ['euclidean', 'manhattan', 'chebyshev', 'minkowski', 'haversine']) {
    for (const [kernel, bandwidth] of [
      ['gaussian', 'scott'],
      ['tophat', 'silverman'],
      ['exponential', 0.02],
    ]) {
      const options = { metric, kernel, bandwidth };
      const ours = new ml.KernelDensity(options).fit(X);
      const theirs = await reference(X, options, '[model.score_samples(X), model.bandwidth_]');
      close([ours.score_samples(X), ours.bandwidth_], theirs);
    }
  }
});

test('the textbook bandwidth is 1.06 σ n^(-1/5)', () => {
  const fit = (X) => new ml.KernelDensity({ bandwidth: 'textbook' }).fit(X);
  close(fit(col(1, 3, 5)).bandwidth_, 1.06 * 2 * 3 ** -0.2, 1e-14);
  assert.throws(() => fit(col(4, 4)), { code: 'invalid_data', message: /textbook/ });
});

test('every kernel integrates to 1', () => {
  const step = 0.002;
  const radii = Array.from({ length: 20_000 }, (_, i) => (i + 0.5) * step);
  for (const [d, sphere] of [
    [2, 2 * Math.PI],
    [4, 2 * Math.PI ** 2],
  ]) {
    const ray = radii.map((r) => [r, ...Array(d - 1).fill(0)]);
    for (const kernel of KERNELS) {
      const logs = new ml.KernelDensity({ kernel }).fit([Array(d).fill(0)]).score_samples(ray);
      const volume = radii.reduce(
        (sum, r, i) => sum + Math.exp(logs[i]) * sphere * r ** (d - 1) * step,
        0,
      );
      close(volume, 1, 1e-5, kernel);
    }
  }
});

test('far places keep their log density, and the edge of a compact kernel is outside', () => {
  const X = col(...Array.from({ length: 500 }, (_, i) => -i));
  const score = (options, x) => new ml.KernelDensity(options).fit(X).score(col(x));
  close(score({}, 1000), -500_000 - Math.log(500 * Math.sqrt(2 * Math.PI)), 1e-14);
  same(score({ kernel: 'tophat', bandwidth: 49 }, 49), -Infinity);
  close(score({ kernel: 'tophat', bandwidth: 49 }, 48), -Math.log(500 * 98));
});

test("sample draws scikit-learn's points", async () => {
  for (const d of [1, 2, 5, 30]) {
    for (const kernel of ['gaussian', 'tophat']) {
      for (const sample_weight of [null, weights(50)]) {
        const [X, options] = [blobs(50, d), { kernel, bandwidth: 0.4 }];
        const ours = new ml.KernelDensity(options).fit(X, { sample_weight });
        const theirs = await reference(X, options, 'model.sample(30, random_state=5)', {
          sample_weight,
        });
        close(ours.sample(30, { random_state: 5 }), theirs, 1e-10);
      }
    }
  }
});

test('what cannot be done is refused', () => {
  const fit = (options, sample_weight) =>
    new ml.KernelDensity(options).fit(col(1, 2), { sample_weight });
  assert.throws(() => fit({}, [0, 0]), /sample_weight/);
  assert.throws(() => fit({}, [1, -1]), /sample_weight/);
  assert.throws(() => fit({ metric: 'haversine' }), { code: 'invalid_data' });
  assert.throws(() => fit({ kernel: 'linear' }).sample(), /"linear"/);
  assert.throws(() => fit({}).sample(1e9), { code: 'too_large' });
});

test('crowded Gaussians are summed to ten digits, near the data and far from it', () => {
  for (const columns of [1, 2, 3]) {
    const { X } = ml.make_blobs({
      n_samples: 20_000,
      n_features: columns,
      centers: 2,
      random_state: 0,
    });
    const rows = X.tolist();
    const sample_weight = rows.map((_, i) => 1 + (i % 7));
    const total = sample_weight.reduce((a, b) => a + b);
    const places = rows.slice(0, 24).map((row, i) => row.map((x, j) => x + (j === 0 ? i : -i / 3)));
    for (const bandwidth of [0.8, 3, 50]) {
      const expected = places.map((place) => {
        const height = (row) =>
          Math.exp(-row.reduce((sum, x, j) => sum + (x - place[j]) ** 2, 0) / 2 / bandwidth ** 2);
        const sum = rows.reduce((sum, row, i) => sum + sample_weight[i] * height(row), 0);
        return Math.log(sum / total) - columns * Math.log(Math.sqrt(2 * Math.PI) * bandwidth);
      });
      const logs = new ml.KernelDensity({ bandwidth })
        .fit(X, { sample_weight })
        .score_samples(places);
      close(
        logs.map((log, i) => log - expected[i]),
        Array(places.length).fill(0),
        1e-10,
      );
    }
  }
});
