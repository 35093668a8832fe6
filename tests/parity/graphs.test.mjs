// Graphs of neighbours, and what is fitted along them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, partition, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const { X } = ml.make_swiss_roll({ n_samples: 200, noise: 0.1, random_state: 0 });
const QUERIES = X.tolist().map((row) => row.map((x) => x + 0.1));
const BLOBS = ml.make_blobs({ n_samples: 90, centers: 3, cluster_std: 0.4, random_state: 1 }).X;

test("the graphs are scikit-learn's", async () => {
  for (const [mode, include_self] of [
    ['connectivity', 'auto'],
    ['distance', 'auto'],
    ['connectivity', false],
  ]) {
    const expected = await python(
      `
      from sklearn.neighbors import NearestNeighbors, kneighbors_graph, radius_neighbors_graph
      search = NearestNeighbors(radius=3).fit(X)
      result = [graph.toarray() for graph in (
        kneighbors_graph(X, 4, mode=mode, include_self=include_self),
        radius_neighbors_graph(X, 4, mode=mode, include_self=include_self, metric="l1"),
        search.kneighbors_graph(queries, mode=mode), search.radius_neighbors_graph(queries, mode=mode))]`,
      { X, queries: QUERIES.slice(0, 7), mode, include_self },
    );
    const search = new ml.NearestNeighbors({ radius: 3 }).fit(X);
    [
      ml.kneighbors_graph(X, { n_neighbors: 4, mode, include_self }),
      ml.radius_neighbors_graph(X, 4, { mode, include_self, metric: 'l1' }),
      search.kneighbors_graph(QUERIES.slice(0, 7), { mode }),
      search.radius_neighbors_graph(QUERIES.slice(0, 7), { mode }),
    ].forEach((graph, i) => {
      assert.deepEqual(graph.shape, [expected[i].length, 200]);
      close(graph.toarray(), expected[i]);
    });
  }
});

for (const linkage of ['ward', 'complete', 'average', 'single']) {
  test(`${linkage} linkage along a graph, whole or in pieces, is scikit-learn's`, async () => {
    for (const [data, pieces] of [
      [X, 1],
      [BLOBS, 3],
    ]) {
      const expected = await python(
        `
        from sklearn.cluster import AgglomerativeClustering
        from sklearn.neighbors import kneighbors_graph
        model = AgglomerativeClustering(6, linkage=linkage, connectivity=kneighbors_graph(X, 7), compute_distances=True).fit(X)
        result = [model.labels_, model.children_, model.distances_]
        result.append(model.set_params(n_clusters=None, distance_threshold=1).fit(X).n_clusters_)`,
        { X: data, linkage },
      );
      const graph = ml.kneighbors_graph(data, 7);
      for (const connectivity of [graph, graph.toarray()]) {
        const model = new ml.AgglomerativeClustering({ n_clusters: 6, linkage, connectivity });
        same([...model.steps(data)].at(-1).labels, model.labels_);
        close(model.distances_, expected[2]);
        // Which end of a link scikit-learn's spanning tree lists first is left to an unstable sort.
        if (linkage === 'single') same(partition(model.labels_), partition(expected[0]));
        else same([model.labels_, model.children_], expected.slice(0, 2));
        assert.equal(model.n_connected_components_, pieces);
        assert.equal(model.warnings_.length, pieces > 1 ? 1 : 0);
        model.set_params({ n_clusters: null, distance_threshold: 1 });
        assert.equal(model.fit(data).n_clusters_, expected[3]);
      }
    }
  });
}

test('a graph that links everything constrains nothing', () => {
  const connectivity = ml.radius_neighbors_graph(BLOBS, Infinity);
  for (const linkage of ['ward', 'complete', 'average', 'single', 'centroid']) {
    const heights = (options) => new ml.AgglomerativeClustering(options).fit(BLOBS).distances_;
    close(heights({ linkage, connectivity }), heights({ linkage }), 1e-12, linkage);
  }
});

test('large pieces, too, are joined at their nearest points', () => {
  const centers = [0, 20, 50].map((x) => [x, 0]);
  const data = ml.make_blobs({ n_samples: 1500, centers, random_state: 0 }).X;
  const last_two = (options) =>
    new ml.AgglomerativeClustering({ linkage: 'single', ...options })
      .fit(data)
      .distances_.slice(-2);
  same(last_two({ connectivity: ml.kneighbors_graph(data, 10) }), last_two({}));
});

test('a graph that does not fit is refused', () => {
  const rows = col(0, 1, 2, 3);
  const graph = ml.kneighbors_graph(rows, 1);
  const refuses = (connectivity, message) =>
    assert.throws(() => new ml.AgglomerativeClustering({ connectivity }).fit(rows), {
      code: 'invalid_parameter',
      message,
    });
  refuses(ml.kneighbors_graph(col(0, 1, 2), 1), /connectivity has the shape/);
  refuses([[1]], /connectivity has the shape/);
  for (const damage of [
    { indices: [1, 0, 1, 4] },
    { indices: [1, 0, 1, -1] },
    { indptr: [0, 3, 2, 3, 4] },
    { indptr: [0, 1, 2, 3, 9] },
    { indptr: [] },
    { data: [1] },
  ])
    refuses({ ...graph, ...damage }, /connectivity is/);
  refuses({ data: graph.data }, /connectivity is not a sound sparse matrix/);
  const many = ml.make_blobs({ n_samples: 5000, random_state: 0 }).X;
  const connectivity = ml.radius_neighbors_graph(many, 0);
  assert.throws(() => new ml.AgglomerativeClustering({ connectivity }).fit(many), {
    code: 'too_large',
    message: /5,000 pieces/,
  });
});

test("Isomap by radius is scikit-learn's", async () => {
  for (const radius of [6, 3]) {
    const expected = await python(
      `
      from sklearn.manifold import Isomap
      model = Isomap(n_neighbors=None, radius=radius).fit(X)
      result = model.embedding_, model.transform(queries)`,
      { X, queries: QUERIES, radius },
    );
    const model = new ml.Isomap({ n_neighbors: null, radius });
    assert.match([...model.steps(X)][0].message, /links to those within/);
    close(model.embedding_, expected[0]);
    close(model.transform(QUERIES), expected[1]);
    assert.equal(/Raise radius/.test(model.warnings_.join()), radius === 3);
    assert.throws(() => model.transform([QUERIES[0], [99, 99, 99]]), /Row 1 of X has no fitted/);
  }
  assert.throws(() => new ml.Isomap({ radius: 3 }).fit(X), /set n_neighbors to null/);
});

const OVERLAPPING = ml.make_blobs({
  n_samples: 120,
  n_features: 3,
  centers: 4,
  center_box: [2, 7],
  cluster_std: 0.6,
  random_state: 2,
}).X;
const DISTANCES = ml.pairwise_distances(OVERLAPPING);
const SIMILARITIES = { data: DISTANCES.data.map((d) => Math.exp(-d)), shape: DISTANCES.shape };

for (const [options, data = OVERLAPPING] of [
  [{ affinity: 'rbf' }],
  [{ affinity: 'laplacian', gamma: 0.7 }],
  [{ affinity: 'chi2', gamma: 2 }],
  [{ affinity: 'poly', degree: 4, gamma: 0.1, n_clusters: 3 }],
  [{ affinity: 'polynomial', coef0: 0, n_clusters: 3 }],
  [{ affinity: 'precomputed' }, SIMILARITIES],
  [{ affinity: 'precomputed_nearest_neighbors', n_neighbors: 40 }, DISTANCES],
]) {
  test(`spectral clustering with ${JSON.stringify(options)} is scikit-learn's`, async () => {
    for (const assign_labels of ['kmeans', 'discretize', 'cluster_qr']) {
      const parameters = { n_clusters: 4, random_state: 0, assign_labels, ...options };
      const expected = await python(
        `
        from sklearn.cluster import SpectralClustering
        result = SpectralClustering(**parameters).fit_predict(X)`,
        { X: data, parameters },
      );
      const model = new ml.SpectralClustering(parameters);
      const steps = [...model.steps(data)];
      for (const { message } of steps) assert.doesNotMatch(message, /NaN|[{}]/);
      same(steps.at(-1).labels, expected, assign_labels);
      same(model.labels_, expected, assign_labels);
    }
  });
}

test("the kernels are scikit-learn's, and weights below 0 are refused", async () => {
  for (const affinity of ['linear', 'cosine', 'sigmoid']) {
    const expected = await python(
      `
      from sklearn.metrics.pairwise import pairwise_kernels
      result = pairwise_kernels(X, metric=affinity, filter_params=True, gamma=0.01, coef0=0)`,
      { X: OVERLAPPING, affinity },
    );
    const model = new ml.SpectralClustering({ n_clusters: 2, affinity, gamma: 0.01, coef0: 0 });
    close(model.fit(OVERLAPPING).affinity_matrix_, expected);
    assert.throws(() => model.fit(col(1, 2, -3)), /affinity of rows 0 and 2/);
  }
  const chi2 = new ml.SpectralClustering({ n_clusters: 2, affinity: 'chi2' });
  assert.throws(() => chi2.fit(col(1, 2, -3)), /at least 0/);
});

test('affinities that differ with the direction are averaged, with a warning', () => {
  const model = new ml.SpectralClustering({ n_clusters: 1, affinity: 'precomputed' }).fit([
    [0, 1],
    [0, 0],
  ]);
  same(model.affinity_matrix_, [0, 0.5, 0.5, 0]);
  assert.match(model.warnings_.join(), /not symmetric/);
});
