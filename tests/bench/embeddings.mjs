// The workloads with many columns, as in rows.mjs. Each also has `on_every_core(variables)`, which
// resolves to what `ours` returns.
import assert from 'node:assert/strict';
import { embeddings } from '../support/embeddings.mjs';
import { close, ml } from '../support/library.mjs';
import { as_good_a_map } from '../support/manifold.mjs';

/** Times the fit of the class at `path` in scikit-learn, and compares an attribute. */
function fitted(id, title, path, options, attribute, make, agree) {
  const [module, name] = path.split('.');
  const supervised = module === 'linear_model';
  const inputs = ({ X, y }) => (supervised ? [X, y] : [X]);
  return {
    id: `embeddings-${id}`,
    title,
    data: () => ({ ...make(), options }),
    ours: (variables) => new ml[name](options).fit(...inputs(variables))[attribute],
    on_every_core: async (variables) =>
      (await new ml[name](options).fit_async(...inputs(variables)))[attribute],
    setup: `from sklearn.${module} import ${name}`,
    theirs: `result = ${name}(**options).fit(X${supervised ? ', y' : ''}).${attribute}`,
    agree,
  };
}

const labelled = (id, title, name, options, make, agree) =>
  fitted(id, title, `cluster.${name}`, options, 'labels_', make, agree);

const five = () => embeddings(5000);
const ten = () => embeddings(10_000);
const near = (ours, theirs) => close(ours, theirs);
// Rounding decides where a point goes that ties two clusters, and how pieces of a graph are numbered.
const alike = (ours, theirs) => assert.ok(ml.adjusted_rand_score(ours, theirs) > 0.999);

const hdbscan = (metric, title) =>
  labelled(
    `hdbscan-${metric}`,
    `HDBSCAN 5k, ${title}`,
    'HDBSCAN',
    { min_cluster_size: 15, metric, copy: true },
    five,
    alike,
  );

const mixture = (covariance_type, title, n_components, make) =>
  fitted(
    `mixture-${covariance_type}`,
    `Gaussian mixture ${title}, k=${n_components}`,
    'mixture.GaussianMixture',
    { n_components, covariance_type, random_state: 0 },
    'means_',
    make,
    near,
  );

export const EMBEDDING_ROWS = [
  labelled('kmeans', 'k-means 10k, k=30', 'KMeans', { n_clusters: 30, random_state: 0 }, ten),
  labelled('dbscan', 'DBSCAN 10k, cosine', 'DBSCAN', { eps: 0.15, metric: 'cosine' }, ten),
  hdbscan('cosine', 'cosine'),
  hdbscan('euclidean', 'Euclidean'),
  fitted(
    'local-outlier-factor',
    'Local outlier factor 10k',
    'neighbors.LocalOutlierFactor',
    {},
    'negative_outlier_factor_',
    ten,
    near,
  ),
  labelled('ward', 'Ward 5k', 'AgglomerativeClustering', { n_clusters: 30 }, five),
  labelled(
    'average',
    'Average linkage 5k, cosine',
    'AgglomerativeClustering',
    { n_clusters: 30, linkage: 'average', metric: 'cosine' },
    five,
  ),
  fitted(
    'pca',
    'PCA 10k, 50 components',
    'decomposition.PCA',
    { n_components: 50 },
    'components_',
    ten,
    near,
  ),
  mixture('diag', '10k, diagonal', 30, ten),
  mixture('full', '10k × 32, full', 10, () => embeddings(10_000, 32)),
  labelled(
    'spectral',
    'Spectral 5k, neighbours',
    'SpectralClustering',
    { n_clusters: 30, affinity: 'nearest_neighbors', random_state: 0 },
    five,
    alike,
  ),
  fitted(
    'logistic',
    'Logistic regression, digits',
    'linear_model.LogisticRegression',
    {},
    'coef_',
    () => (({ X, y }) => ({ X, y }))(ml.load_digits()),
    // scikit-learn stops at its 100th step, short of the optimum, so only the direction is the same.
    (ours, theirs) => {
      const [distance] = ml.pairwise_distances([ours.data], [theirs.flat()], {
        metric: 'cosine',
      }).data;
      assert.ok(distance < 0.05, `the coefficients are ${distance} apart`);
    },
  ),
  {
    id: 'embeddings-silhouette',
    title: 'Silhouette 10k',
    data: ten,
    ours: ({ X, y }) => ml.silhouette_score(X, y),
    on_every_core: ({ X, y }) => ml.silhouette_score_async(X, y),
    setup: 'from sklearn.metrics import silhouette_score',
    theirs: 'result = silhouette_score(X, y)',
    agree: near,
  },
  {
    id: 'embeddings-tsne',
    title: 't-SNE 5k',
    data: five,
    ours: ({ X }) => map_of(new ml.TSNE({ random_state: 0 }).fit(X)),
    on_every_core: async ({ X }) => map_of(await new ml.TSNE({ random_state: 0 }).fit_async(X)),
    setup: 'from sklearn.manifold import TSNE',
    theirs: `model = TSNE(random_state=0).fit(X)
result = {"embedding": model.embedding_.astype(float), "divergence": model.kl_divergence_}`,
    agree(ours, theirs, { X }) {
      const quality = ({ embedding, divergence }) => ({
        divergence,
        trust: ml.trustworthiness(X, embedding),
      });
      as_good_a_map(quality(ours), quality(theirs));
    },
  },
];

function map_of({ embedding_, kl_divergence_ }) {
  return { embedding: embedding_, divergence: kl_divergence_ };
}
