// Methods of models that are fitted beforehand, and logistic regression.
import { close, ml } from '../../support/library.mjs';

const blobs = (n_samples, n_features, more = {}) =>
  ml.make_blobs({ n_samples, n_features, centers: 8, random_state: 0, ...more });

const COMPARED = 1000;

/** Both sides fit the first rows, untimed, and then run `method` on all. */
function row(id, title, path, options, method, shape) {
  const [module, name] = path.split('.');
  let model;
  return {
    id,
    title,
    data: () => ({ X: blobs(...shape).X, options }),
    ours({ X }) {
      const first = { data: X.data.subarray(0, COMPARED * shape[1]), shape: [COMPARED, shape[1]] };
      model ??= new ml[name](options).fit(first);
      const result = model[method](X);
      return (result.data ?? result).slice(0, COMPARED);
    },
    setup: `from sklearn.${module} import ${name}; model = ${name}(**options).fit(X[:${COMPARED}])`,
    theirs: `result = model.${method}(X).ravel()[:${COMPARED}]`,
    agree: (ours, theirs) => close(ours, theirs),
  };
}

const logistic = (id, title, centers) => ({
  id,
  title,
  data: () => blobs(20_000, 20, { centers, cluster_std: 12 }),
  ours: ({ X, y }) => new ml.LogisticRegression().fit(X, y).coef_,
  setup: 'from sklearn.linear_model import LogisticRegression',
  theirs: 'result = LogisticRegression().fit(X, y).coef_',
  // scikit-learn stops sooner.
  agree: (ours, theirs) => close(ours, theirs, 1e-2),
});

const thirty = { n_clusters: 30, random_state: 0 };
const wide = [10_000, 384];

export default [
  row(
    'predict-kmeans',
    'k-means predict 10k × 384, k=30',
    'cluster.KMeans',
    thirty,
    'predict',
    wide,
  ),
  row(
    'transform-kmeans',
    'k-means transform 10k × 384, k=30',
    'cluster.KMeans',
    thirty,
    'transform',
    wide,
  ),
  row(
    'transform-pca',
    'PCA transform 10k × 384 to 50',
    'decomposition.PCA',
    { n_components: 50, svd_solver: 'full' },
    'transform',
    wide,
  ),
  row(
    'transform-scaler',
    'Standard scaler transform 100k × 20',
    'preprocessing.StandardScaler',
    {},
    'transform',
    [100_000, 20],
  ),
  logistic('logistic-binary', 'Logistic regression 20k × 20, 2 classes', 2),
  logistic('logistic-multinomial', 'Logistic regression 20k × 20, 8 classes', 8),
];
