import assert from 'node:assert/strict';
import { test } from 'node:test';
import { agree_on_attributes } from '../support/attributes.mjs';
import { blobs } from '../support/hierarchy.mjs';
import { close, col, ml, partition, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const LINKAGES = ['ward', 'complete', 'average', 'single', 'centroid'];

const fit = (X, options) => new ml.AgglomerativeClustering(options).fit(X);
const heights = (Z) => Z.tolist().map((row) => row[2]);
const scipy_linkage = (X, options) =>
  python(
    `
    from scipy.cluster.hierarchy import linkage
    result = linkage(X, **options)`,
    { X, options },
  );

const check_estimator = (X, options) =>
  agree_on_attributes('AgglomerativeClustering', X, options, { compute_distances: true });

test('AgglomerativeClustering equals scikit-learn in 1 to 30 dimensions', async () => {
  for (const linkage of ['ward', 'complete', 'average', 'single']) {
    for (const columns of [1, 2, 3, 7, 30]) {
      const X = blobs(150 + columns, columns);
      await check_estimator(X, { linkage, n_clusters: 2 + columns });
      await check_estimator(X, { linkage, n_clusters: null, distance_threshold: columns });
    }
    await check_estimator(blobs(1500, 2), { linkage, n_clusters: 9 });
  }
});

test('AgglomerativeClustering equals scikit-learn for every metric', async () => {
  for (const linkage of ['complete', 'average', 'single']) {
    for (const metric of ['manhattan', 'chebyshev', 'minkowski', 'cosine']) {
      await check_estimator(blobs(120, 4), { linkage, metric, n_clusters: 6 });
    }
  }
  const places = blobs(120, 2);
  places.data.forEach((x, i) => (places.data[i] = x / 12));
  await check_estimator(places, { linkage: 'single', metric: 'haversine', n_clusters: 6 });
});

test('linkage equals SciPy', async () => {
  for (const method of [...LINKAGES, 'median', 'weighted']) {
    for (const X of [blobs(2, 2), blobs(200, 1), blobs(900, 2), blobs(300, 12)]) {
      close(ml.linkage(X, { method }), await scipy_linkage(X, { method }), 1e-6, method);
    }
  }
  const options = { method: 'average', metric: 'cityblock' };
  close(ml.linkage(blobs(50, 3), options), await scipy_linkage(blobs(50, 3), options));
});

test('linkage breaks ties as SciPy does, where the arithmetic is the same', async () => {
  const X = blobs(300, 2);
  X.data.forEach((x, i) => (X.data[i] = Math.round(x)));
  for (const method of ['complete', 'average', 'weighted']) {
    close(ml.linkage(X, { method }), await scipy_linkage(X, { method }), 1e-12, method);
  }
  // Tied links can come in any order, but their heights are unique.
  close(
    heights(ml.linkage(X)),
    (await scipy_linkage(X, {})).map((row) => row[2]),
  );
});

// With ties the tree is not unique, but each merge must be of a closest pair.
test('Ward and centroid linkage merge a closest pair on a lattice with piles', () => {
  const X = Array.from({ length: 130 }, (_, i) => (i < 40 ? [3, 3] : [i % 7, (i * i) % 11]));
  for (const method of ['ward', 'centroid']) {
    const clusters = new Map(X.map((at, row) => [row, { at, size: 1 }]));
    const distance = (a, b) =>
      Math.hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]) *
      (method === 'ward' ? Math.sqrt((2 * a.size * b.size) / (a.size + b.size)) : 1);
    for (const [i, [left, right, height, size]] of ml.linkage(X, { method }).tolist().entries()) {
      const live = [...clusters.values()];
      const least = Math.min(
        ...live.flatMap((a, j) => live.slice(0, j).map((b) => distance(a, b))),
      );
      const [a, b] = [clusters.get(left), clusters.get(right)];
      close([height, height], [least, distance(a, b)], 1e-9, method);
      clusters.delete(left);
      clusters.delete(right);
      const at = a.at.map((x, j) => (x * a.size + b.at[j] * b.size) / size);
      clusters.set(X.length + i, { at, size });
    }
  }
});

test('single linkage by hand', () => {
  const X = [
    [0, 0],
    [1, 4],
    [7, 10],
    [10, 11],
    [11, 12],
  ];
  close(heights(ml.linkage(X)), [1.4142, 3.1623, 4.1231, 8.4853], 1e-4);
  const steps = [...new ml.AgglomerativeClustering({ linkage: 'single' }).steps(X)];
  assert.equal(steps.length, 6);
  assert.match(steps[1].message, /1\.414/);
  assert.match(steps[4].message, /8\.485/);
});

test('a centroid inversion is cut by undoing merges', () => {
  const X = [
    [0, 0],
    [2, 0],
    [1, 1.8],
  ];
  const model = fit(X, { linkage: 'centroid' });
  close(model.distances_, [2, 1.8]);
  same(partition(model.labels_), [0, 0, 1]);
  const options = { linkage: 'centroid', n_clusters: null, distance_threshold: 1.9 };
  assert.equal(fit(X, options).n_clusters_, 3);
});

test('a deep tree is cut and told', () => {
  const X = Array.from({ length: 3000 }, (_, i) => [i * i]);
  const model = new ml.AgglomerativeClustering({ linkage: 'single' });
  const last = [...model.steps(X)].at(-1);
  same(partition(last.labels), [...Array(2999).fill(0), 1]);
});

test('every linkage takes a large offset and a far outlier', () => {
  for (const linkage of LINKAGES) {
    const values = [0, 1, 2.5, 10, 11.25, 13];
    const plain = fit(col(...values), { linkage });
    const moved = fit(col(...values.map((x) => x + 1.7e9)), { linkage });
    same(moved.labels_, plain.labels_);
    close(moved.distances_, plain.distances_, 1e-12);
    close(fit(col(1e100, ...values), { linkage }).distances_.slice(0, -1), plain.distances_, 1e-12);
  }
});

test('the linkages with linear memory take 200,000 equal points', () => {
  const X = { data: new Float64Array(200000), shape: [200000, 1] };
  X.data[7] = 1;
  for (const linkage of ['ward', 'single', 'centroid']) {
    const { labels_ } = fit(X, { linkage });
    assert.equal(labels_.filter((label) => label === labels_[7]).length, 1);
  }
  assert.throws(() => fit(X, { linkage: 'average' }), { code: 'too_large' });
  assert.throws(() => ml.linkage(X, { method: 'complete' }), { code: 'too_large' });
});

test('AgglomerativeClustering refuses what it cannot do', () => {
  const refuses = (options, message) =>
    assert.throws(() => fit(col(0, 1, 2), options), { message });
  refuses({ linkage: 'average', metric: 'cosine' }, /row 0/i);
  refuses({ metric: 'manhattan' }, /manhattan.*ward/);
  refuses({ distance_threshold: 1 }, /only one/);
  refuses({ n_clusters: null }, /both null/);
  refuses({ n_clusters: 4 }, /n_clusters/);
});

test('single linkage of 150,000 values joins neighbours by ascending gap', () => {
  const X = blobs(150_000, 1);
  const values = X.data.toSorted();
  const gaps = values.slice(1).map((value, i) => value - values[i]);
  same(new ml.AgglomerativeClustering({ linkage: 'single' }).fit(X).distances_, gaps.sort());
});
