import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const blobs = (n_samples, n_features, random_state) =>
  ml.make_blobs({ n_samples, n_features, centers: 4, random_state }).X;
const squared_distance = (a, b) => a.reduce((sum, x, j) => sum + (x - b[j]) ** 2, 0);

async function agrees(X, options) {
  const queries = blobs(20, X.shape?.[1] ?? X[0].length, 99);
  const theirs = await python(
    `
    from sklearn.cluster import MeanShift
    model = MeanShift(**options).fit(np.array(X, dtype=float))
    result = [model.labels_, model.cluster_centers_, model.n_iter_, model.predict(queries)]`,
    { X, options, queries },
  );
  const ours = new ml.MeanShift(options).fit(X);
  same(ours.labels_, theirs[0], 'labels');
  close(ours.cluster_centers_, theirs[1], 1e-9, 'centres');
  assert.equal(ours.n_iter_, theirs[2]);
  same(ours.predict(queries), theirs[3], 'predictions');
  return ours;
}

test('MeanShift equals scikit-learn in 1 to 30 dimensions', async () => {
  for (const d of [1, 2, 3, 5, 30]) await agrees(blobs(110, d, d), {});
  await agrees(blobs(130, 2, 6), { bandwidth: 0.7, cluster_all: false });
});

test('MeanShift takes seeds as scikit-learn does', async () => {
  for (const d of [1, 2, 3]) {
    await agrees(blobs(1500, d, d), { bandwidth: 1.7, bin_seeding: true, min_bin_freq: 2 * d - 1 });
  }
  await agrees(blobs(600, 9, 0), { bandwidth: 3, seeds: blobs(15, 9, 0).tolist() });
  await agrees(col(1, 2, 3, 10), { bandwidth: 2, seeds: col(0, 50, 9) });
  const unbinned = await agrees(col(1, 5, 9), { bandwidth: 1, bin_seeding: true });
  assert.match(unbinned.warnings_[0], /bin of its own/);
});

test('MeanShift breaks the ties of a lattice as scikit-learn does', async () => {
  const lattice = Array.from({ length: 64 }, (_, i) => [i % 8, i >> 3]);
  const [centres] = await python(
    `
    from sklearn.cluster import MeanShift
    result = [MeanShift(bandwidth=2).fit(np.array(X, dtype=float)).cluster_centers_]`,
    { X: lattice },
  );
  // Only the modes are unique: scikit-learn's tree decides for a point midway between two.
  close(new ml.MeanShift({ bandwidth: 2 }).fit(lattice).cluster_centers_, centres);
  same(new ml.MeanShift({ bandwidth: 0.5 }).fit(col(0, 2)).predict(col(1)), [0]);
});

test('MeanShift stops at max_iter, and says so', async () => {
  for (const max_iter of [0, 2]) {
    const model = await agrees(blobs(80, 2, 1), { bandwidth: 1, max_iter });
    assert.match(model.warnings_[0], /max_iter/);
  }
});

test('the Gaussian kernel follows its definition', () => {
  const bandwidth = 0.9;
  // With many rows, crowded nodes are read from their series.
  // With many seeds too, so are the places where they crowd.
  for (const [d, rows, seed_count] of [
    [1, 150],
    [2, 150],
    [7, 150],
    [1, 4000, 8],
    [2, 8000, 8],
    [3, 900, 300],
  ]) {
    const X = blobs(rows, d, d).tolist();
    const seeds = seed_count ? X.slice(0, seed_count) : null;
    const stops = (seeds ?? X).map((place) => {
      for (;;) {
        const weights = X.map((x) => Math.exp(-squared_distance(x, place) / 2 / bandwidth ** 2));
        const density = weights.reduce((a, b) => a + b);
        const mean = place.map(
          (_, j) => X.reduce((sum, x, i) => sum + weights[i] * x[j], 0) / density,
        );
        if (squared_distance(mean, place) <= (1e-3 * bandwidth) ** 2) return { mean, density };
        place = mean;
      }
    });
    const modes = [];
    for (const { mean } of stops.sort((a, b) => b.density - a.density)) {
      if (modes.every((mode) => squared_distance(mode, mean) > bandwidth ** 2)) modes.push(mean);
    }
    close(
      new ml.MeanShift({ bandwidth, seeds, kernel: 'gaussian' }).fit(X).cluster_centers_,
      modes,
      1e-8,
    );
  }
});

test('a Gaussian window finds the data from any distance', () => {
  const model = new ml.MeanShift({ bandwidth: 1, kernel: 'gaussian', seeds: col(1e6) });
  close(model.fit(col(0, 1)).cluster_centers_, [0.5], 1e-3);
});

test('estimate_bandwidth equals scikit-learn', async () => {
  const cases = [
    {},
    { quantile: 0 },
    { quantile: 0.02 },
    { quantile: 1 },
    { n_samples: 50 },
    { n_samples: 70, random_state: 3 },
    { n_samples: 1e4 },
  ];
  const repeated = { data: blobs(400, 2, 0).data.map(Math.round), shape: [400, 2] };
  for (const X of [repeated, ...[1, 2, 5, 30].map((d) => blobs(400, d, d))]) {
    const theirs = await python(
      `
      from sklearn.cluster import estimate_bandwidth
      result = [estimate_bandwidth(X, **options) for options in cases]`,
      { X, cases },
    );
    close(
      cases.map((options) => ml.estimate_bandwidth(X, options)),
      theirs,
    );
  }
});

test('iris in two principal components has clusters of 99 and 51', async () => {
  const X = await python(`
    from sklearn import datasets, decomposition
    result = decomposition.PCA(2).fit_transform(datasets.load_iris().data)`);
  close(ml.estimate_bandwidth(X), 1.1047494216987188, 1e-12);
  const labels = new ml.MeanShift().fit_predict(X);
  same(
    [0, 1].map((cluster) => labels.filter((label) => label === cluster).length),
    [99, 51],
  );
});

test('a bandwidth of 0 is explained, with a value that works', async () => {
  const X = col(1, 2, 3, 10, 11, 12);
  const model = await agrees(X, {});
  assert.equal(model.bandwidth_, 0);
  const bandwidth = Number(/is 0.*Try bandwidth (.+)\.$/.exec(model.warnings_[0])[1]);
  same(new ml.MeanShift({ bandwidth }).fit_predict(X), [1, 1, 1, 0, 0, 0]);
});

test('offsets, duplicates and extreme bandwidths change nothing that they should not', () => {
  for (const kernel of ['flat', 'gaussian']) {
    const labels = (X, options) => new ml.MeanShift({ kernel, ...options }).fit_predict(X);
    const X = col(0, 1, 2, 2, 10, 11, 12);
    for (const bin_seeding of [false, true]) {
      same(
        labels(
          X.map(([x]) => [x + 1.7e9]),
          { bandwidth: 2.5, bin_seeding },
        ),
        [0, 0, 0, 0, 1, 1, 1],
      );
      same(labels(X, { bandwidth: 1e300, bin_seeding }), Array(7).fill(0));
    }
    same(labels(col(0.1, 0.1, 0.1, 0.7), { bandwidth: 1e-300, cluster_all: false }), [0, 0, 0, 1]);
    const equal = { data: new Float64Array(400_000).fill(0.1), shape: [200_000, 2] };
    assert.ok(labels(equal).every((label) => label === 0));
  }
});

test('seeds that cannot work are refused', () => {
  const refuses = (options, message) =>
    assert.throws(() => new ml.MeanShift({ bandwidth: 1, ...options }).fit(col(0, 1, 2)), {
      code: 'invalid_parameter',
      message,
    });
  refuses({ seeds: col(50) }, /any seed/);
  refuses({ seeds: [[0, 0]] }, /seeds/);
  refuses({ bin_seeding: true, min_bin_freq: 9 }, /min_bin_freq is 9/);
});
