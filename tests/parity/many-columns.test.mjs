// In many columns, pairs are screened by bounds before they are measured. Every answer must still be
// that of the plain definition, above all on data that rounds badly to 16 bits.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { embeddings } from '../support/embeddings.mjs';
import { close, ml, same } from '../support/library.mjs';
import { seeded_random } from '../support/random.mjs';
import { python } from '../support/reference.mjs';

const [ROWS, COLUMNS] = [603, 43];

function table(cell) {
  const random = seeded_random(7);
  return Array.from({ length: ROWS }, (_, i) =>
    Array.from({ length: COLUMNS }, (_, j) => cell(random(), i, j)),
  );
}

const sheets = embeddings(ROWS, COLUMNS, 12).X.data;
const sheet = (i, j) => sheets[i * COLUMNS + j];

const TABLES = {
  embeddings: table((_, i, j) => sheet(i, j)),
  ties: table((u) => Math.floor(2 * u)),
  'near ties': table((u) => Math.floor(2 * u) + 1e-7 * u),
  'equal rows': table((_, i, j) => sheet(i % 3 === 0 ? 0 : i % 250, j)),
  'a large offset': table((_, i, j) => 1e9 + sheet(i, j)),
  'wild rows': table((u, i, j) => (i % 67 === 33 ? u * 10 ** (i / 15) : sheet(i, j))),
  'unequal columns': table((u, _, j) =>
    j < 3 ? 1e6 * (j + 2) * Math.floor(2 * u) : u * 10 ** -(j % 2),
  ),
  'groups of unequal size and spread': table((u, i, j) => {
    const group = Math.floor(Math.sqrt(i) / 3);
    return sheet(group, j) * (1 + group) + (u * group ** 2) / 40;
  }),
  'tiny numbers': table((_, i, j) => (i === 1 ? 1 : 1e-143) * sheet(i, j)),
};

// Summed in the library's order, so that the last bit is the same.
function squared_distance(a, b) {
  const lanes = [0, 0, 0, 0];
  const body = a.length - (a.length % 4);
  for (let j = 0; j < body; j++) lanes[j % 4] += (a[j] - b[j]) * (a[j] - b[j]);
  let total = lanes[0] + lanes[2] + (lanes[1] + lanes[3]);
  for (let j = body; j < a.length; j++) total += (a[j] - b[j]) * (a[j] - b[j]);
  return total;
}

const ranked = (squares) => [...squares.keys()].sort((a, b) => squares[a] - squares[b] || a - b);

function plain_dbscan(distances, eps, min_samples, weights) {
  const around = distances.map((row) => [...row.keys()].filter((j) => row[j] <= eps));
  const is_core = around.map(
    (rows) => rows.reduce((total, j) => total + (weights?.[j] ?? 1), 0) >= min_samples,
  );
  const labels = distances.map(() => -1);
  let clusters = 0;
  for (const seed of labels.keys()) {
    if (!is_core[seed] || labels[seed] >= 0) continue;
    labels[seed] = clusters++;
    for (const queue = [seed]; queue.length > 0;) {
      for (const j of around[queue.pop()]) {
        if (labels[j] >= 0) continue;
        labels[j] = labels[seed];
        if (is_core[j]) queue.push(j);
      }
    }
  }
  return labels;
}

/** The weights of a minimum spanning tree, in ascending order. */
function plain_spanning_weights(distances) {
  const waiting = new Map(distances[0].entries());
  const weights = [];
  for (let row = 0; waiting.delete(row) && waiting.size > 0;) {
    const from = distances[row];
    let lightest = Infinity;
    for (const [j, before] of waiting) {
      const weight = Math.min(before, from[j]);
      waiting.set(j, weight);
      if (weight < lightest) [lightest, row] = [weight, j];
    }
    weights.push(lightest);
  }
  return weights.sort((a, b) => a - b);
}

function plain_silhouettes(distances, labels) {
  return distances.map((row, i) => {
    const [totals, sizes] = [[], []];
    labels.forEach((label, j) => {
      totals[label] = (totals[label] ?? 0) + row[j];
      sizes[label] = (sizes[label] ?? 0) + (i === j ? 0 : 1);
    });
    const means = totals.map((total, label) => total / sizes[label]);
    const [a] = means.splice(labels[i], 1);
    const b = Math.min(...means);
    return (b - a) / Math.max(a, b) || 0;
  });
}

const relative = (ours, theirs) =>
  Array.from(ours, (x, i) => (x === theirs[i] ? 1 : x / theirs[i]));
const ones = (length) => Array(length).fill(1);

for (const [name, X] of Object.entries(TABLES)) {
  describe(`many columns with ${name}`, () => {
    const squares = X.map((a) => X.map((b) => squared_distance(a, b)));
    const distances = squares.map((row) => row.map(Math.sqrt));
    const ranks = squares.map(ranked);

    test('neighbours, of the fitted rows and of others', () => {
      for (const n_neighbors of [1, 7]) {
        const model = new ml.NearestNeighbors({ n_neighbors }).fit(X);
        const own = ranks.map((rows, i) => rows.filter((j) => j !== i).slice(0, n_neighbors));
        const all = ranks.map((rows) => rows.slice(0, n_neighbors));
        for (const [found, rows] of [
          [model.kneighbors(), own],
          [model.kneighbors(X), all],
        ]) {
          same(found.indices, rows);
          same(
            found.distances,
            rows.map((list, i) => list.map((j) => distances[i][j])),
          );
        }
      }
    });

    const fifth = ranks.map((rows, i) => distances[i][rows[5]]).sort((a, b) => a - b);
    const eps = fifth[Math.floor(0.6 * ROWS)] * (1 + 1e-13) || Number.MIN_VALUE;

    test('neighbours within a radius', () => {
      const model = new ml.NearestNeighbors({ radius: eps }).fit(X);
      const within = distances.map((row) => ranked(row).filter((j) => row[j] <= eps));
      const others = within.map((rows, i) => rows.filter((j) => j !== i));
      same(model.radius_neighbors(X).indices, within);
      same(model.radius_neighbors().indices, others);
    });

    test('the order of OPTICS', () => {
      const { ordering_, reachability_ } = new ml.OPTICS({ min_samples: 4 }).fit(X);
      const waiting = new Map(X.map((_, i) => [i, Infinity]));
      for (const row of ordering_) {
        assert.equal(waiting.get(row), Math.min(...waiting.values()));
        assert.equal(reachability_[row], waiting.get(row));
        waiting.delete(row);
        const core = distances[row][ranks[row][3]];
        for (const [j, before] of waiting)
          waiting.set(j, Math.min(before, Math.max(core, distances[row][j])));
      }
    });

    test('DBSCAN, also with weights', () => {
      const signed = X.map((_, i) => [1, 2, 0, -0.5][i % 4]);
      for (const sample_weight of [undefined, signed]) {
        const { labels_ } = new ml.DBSCAN({ eps, min_samples: 6 }).fit(X, { sample_weight });
        same(labels_, plain_dbscan(distances, eps, 6, sample_weight));
      }
    });

    test('spanning trees', () => {
      const single = new ml.AgglomerativeClustering({ linkage: 'single', compute_distances: true });
      same(single.fit(X).distances_, plain_spanning_weights(distances));
      const [ours, looked_up] = [
        new ml.HDBSCAN().fit(X),
        new ml.HDBSCAN({ metric: 'precomputed' }).fit(distances),
      ];
      same(ours.labels_, looked_up.labels_);
      same(ours.probabilities_, looked_up.probabilities_);
    });

    test('the nearest centre, in a fit and after it', () => {
      const model = new ml.KMeans({ n_clusters: 11, random_state: 0, max_iter: 8 }).fit(X);
      const centres = model.cluster_centers_.tolist();
      const nearest = X.map((x) => ranked(centres.map((c) => squared_distance(x, c)))[0]);
      same(model.labels_, nearest);
      same(model.predict(X), nearest);
    });

    test('silhouettes, of few groups and of many', () => {
      for (const groups of [2, 12, 400]) {
        const labels = X.map((_, i) => i % groups);
        close(ml.silhouette_samples(X, labels), plain_silhouettes(distances, labels), 1e-10);
      }
      const labels = X.map((_, i) => i % 12);
      const ours = ml.silhouette_samples(X, labels, { metric: 'sqeuclidean' });
      close(ours, plain_silhouettes(squares, labels), 1e-10);
    });

    test('linkages', async () => {
      // Among ties, the rounding of centroids decides which merge comes first.
      const linkages = name === 'ties' ? [] : ['ward', 'centroid'];
      for (const linkage of [...linkages, 'average', 'complete']) {
        const heights = await python(
          `from scipy.cluster import hierarchy
result = hierarchy.linkage(np.array(X, float), linkage)[:, 2]`,
          { X, linkage },
        );
        const model = new ml.AgglomerativeClustering({ linkage, compute_distances: true }).fit(X);
        close(relative(model.distances_, heights), ones(ROWS - 1), 1e-9, linkage);
      }
    });
  });
}

test('DBSCAN screens again when too many pairs are in doubt to keep', () => {
  const X = TABLES.embeddings;
  const distances = X.map((a) => X.map((b) => Math.sqrt(squared_distance(a, b))));
  const labels = plain_dbscan(distances, 1.45, 370);
  assert.ok(labels.includes(0));
  const model = new ml.DBSCAN({ eps: 1.45, min_samples: 370 }).fit(X);
  same(model.labels_, labels);
  same(
    model.core_sample_indices_,
    [...X.keys()].filter((i) => distances[i].filter((d) => d <= 1.45).length >= 370),
  );
});

test('fits on embeddings are those of scikit-learn', async () => {
  const { X, y } = embeddings(1500, 97, 12);
  const theirs = await python(
    `
    from sklearn import cluster, decomposition, metrics, mixture
    result = {
      "dbscan": cluster.DBSCAN(0.16, metric="cosine").fit(X).labels_,
      "hdbscan": cluster.HDBSCAN(10, metric="cosine", copy=True).fit(X).probabilities_,
      "kmeans": cluster.KMeans(20, random_state=0).fit(X).labels_,
      "mixture": mixture.GaussianMixture(20, covariance_type="diag", random_state=0).fit(X).covariances_,
      "pca": decomposition.PCA(30).fit(X).components_,
      "silhouettes": metrics.silhouette_samples(X, y, metric="cosine"),
    }`,
    { X, y },
  );
  const metric = 'cosine';
  same(new ml.DBSCAN({ eps: 0.16, metric }).fit(X).labels_, theirs.dbscan);
  close(new ml.HDBSCAN({ min_cluster_size: 10, metric }).fit(X).probabilities_, theirs.hdbscan);
  same(new ml.KMeans({ n_clusters: 20, random_state: 0 }).fit(X).labels_, theirs.kmeans);
  const diagonal = { n_components: 20, covariance_type: 'diag', random_state: 0 };
  close(new ml.GaussianMixture(diagonal).fit(X).covariances_, theirs.mixture, 1e-10);
  close(new ml.PCA({ n_components: 30 }).fit(X).components_, theirs.pca, 1e-9);
  close(ml.silhouette_samples(X, y, { metric }), theirs.silhouettes, 1e-10);
});

test('products that are cut into parts are those of scikit-learn', async () => {
  const { X } = embeddings(1750, 301, 12);
  const [variances, last_row] = await python(
    `
    from sklearn.decomposition import PCA
    model = PCA(150, svd_solver="full").fit(X)
    result = [model.explained_variance_, model.transform(X)[-1]]`,
    { X },
  );
  const model = new ml.PCA({ n_components: 150, svd_solver: 'full' }).fit(X);
  close(model.explained_variance_, variances, 1e-12);
  close(model.transform(X).data.slice(-150), last_row, 1e-9);
});

test('a k-means start is the same whether or not its trial seeds were screened', () => {
  for (const X of [TABLES.ties, TABLES['equal rows'], TABLES['unequal columns']]) {
    const { indices } = ml.kmeans_plusplus(X, { n_clusters: 12, random_state: 0 });
    // The first seeds do not depend on how many follow, and five are too few to screen.
    const options = { n_clusters: 5, n_local_trials: 4, random_state: 0 };
    same(indices.slice(0, 5), ml.kmeans_plusplus(X, options).indices);
  }
});
