import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, partition, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const fit = (options, X) => new ml.SpectralClustering({ random_state: 0, ...options }).fit(X);

function reference(options, X) {
  return python(
    `
    from sklearn.cluster import SpectralClustering
    model = SpectralClustering(**{"random_state": 0, **options}).fit(X)
    result = {"labels": model.labels_}
    A = model.affinity_matrix_
    if len(X) <= 150 and hasattr(A, "indptr"):
        A.sort_indices()
        result["affinity"] = {"data": A.data, "indices": A.indices, "indptr": A.indptr}
    elif len(X) <= 150:
        result["affinity"] = {"data": A}`,
    { options, X },
  );
}

test('labels and affinities equal scikit-learn on connected graphs', async () => {
  let random_state = 0;
  for (const n_features of [1, 2, 3, 8, 30]) {
    for (const n_clusters of [2, 3, 6]) {
      for (const graph of [
        { gamma: 0.1 / n_features },
        { affinity: 'nearest_neighbors', n_neighbors: 14 },
      ]) {
        const cluster_std = 4 * Math.sqrt(n_features);
        const { X } = ml.make_blobs({ n_samples: 150, n_features, cluster_std, random_state });
        const options = { ...graph, n_clusters, random_state: random_state++ };
        const [ours, theirs] = [fit(options, X), await reference(options, X)];
        same(ours.labels_, theirs.labels, JSON.stringify(options));
        for (const [key, value] of Object.entries(theirs.affinity)) {
          close(ours.affinity_matrix_[key], value, 1e-9, key);
        }
      }
    }
  }
});

test('larger graphs, whose eigenvalues crowd near zero, equal scikit-learn', async () => {
  const moons = ml.make_moons({ n_samples: 900, noise: 0.1, random_state: 1 }).X;
  const cloud = ml.make_blobs({ n_samples: 900, n_features: 12, centers: 1, random_state: 2 }).X;
  for (const [X, options] of [
    [moons, { n_clusters: 2, affinity: 'nearest_neighbors' }],
    [moons, { n_clusters: 7, affinity: 'nearest_neighbors', n_init: 2 }],
    [moons, { n_clusters: 3, n_components: 5, gamma: 60 }],
    [moons, { n_clusters: 4, gamma: 1 }],
    [cloud, { n_clusters: 4, affinity: 'nearest_neighbors' }],
  ]) {
    same(fit(options, X).labels_, (await reference(options, X)).labels, JSON.stringify(options));
  }
});

// Each piece collapses to one place, so rounding decides the order in which k-means finds them.
test('separate moons and circles are found, in either numbering', () => {
  const shapes = [
    ml.make_moons({ n_samples: 400, noise: 0.05, random_state: 0 }),
    ml.make_circles({ n_samples: 400, noise: 0.04, factor: 0.5, random_state: 0 }),
  ];
  for (const { X, y } of shapes) {
    for (const graph of [{ gamma: 100 }, { gamma: 400 }, { affinity: 'nearest_neighbors' }]) {
      const model = fit({ n_clusters: 2, ...graph }, X);
      same(partition(model.labels_), partition(y), JSON.stringify(graph));
      assert.equal(model.warnings_.length, 0);
    }
  }
});

test('three far groups: k = 3 gives them, and k = 2 warns with their number', () => {
  const centers = [0, 20, 100].map((x) => [x, 0]);
  const { X, y } = ml.make_blobs({ n_samples: 60, centers, cluster_std: 0.5, random_state: 0 });
  for (const affinity of ['rbf', 'nearest_neighbors']) {
    const three = fit({ n_clusters: 3, affinity }, X);
    same(partition(three.labels_), partition(y));
    assert.equal(three.warnings_.length, 0);
    const two = fit({ n_clusters: 2, affinity }, X);
    assert.match(JSON.stringify(two.warnings_), /3 separate pieces/);
    assert.equal(new Set(Array.from(y, (group, i) => `${group} ${two.labels_[i]}`)).size, 3);
  }
});

test('a far outlier joins its nearest group, and leaves the others alone', () => {
  const X = col(0, 0.5, 1, 1.5, 3, 3.5, 4, 4.5, 16);
  same(partition(fit({ n_clusters: 2 }, X).labels_), [0, 0, 0, 0, 1, 1, 1, 1, 1]);
});

test('a large offset changes nothing', () => {
  const X = col(...[0, 1, 2, 10, 11, 12].map((value) => value + 1.7e9));
  for (const graph of [{}, { affinity: 'nearest_neighbors', n_neighbors: 3 }]) {
    same(partition(fit({ n_clusters: 2, ...graph }, X).labels_), [0, 0, 0, 1, 1, 1]);
  }
});

test('graphs without links, or with equal links, end with labels', () => {
  const scattered = fit({ n_clusters: 2 }, col(0, 100, 200, 300));
  assert.match(JSON.stringify(scattered.warnings_), /4 separate pieces/);
  same(partition(fit({ n_clusters: 3 }, col(0, 100, 200)).labels_), [0, 1, 2]);
  assert.equal(fit({ n_clusters: 3 }, col(...Array(80).fill(1))).labels_.length, 80);
});

test('bad arguments and too many rows are refused', () => {
  const X = col(0, 1, 2);
  assert.throws(() => fit({ n_clusters: 4 }, X), /n_clusters/);
  assert.throws(() => fit({ n_clusters: 2, n_components: 4 }, X), /n_components/);
  assert.throws(() => fit({ n_clusters: 2, affinity: 'nearest_neighbors' }, X), /n_neighbors/);
  const many = { data: new Float64Array(20000), shape: [20000, 1] };
  assert.throws(() => fit({}, many), { code: 'too_large' });
});
