import { close, ml } from '../../support/library.mjs';

const blobs = (n_samples, n_features) =>
  ml.make_blobs({ n_samples, n_features, centers: 8, random_state: 0 });

/** Times `fit` and compares an attribute, or without one times `fit_transform`. */
function row(id, title, path, shape, options, attribute) {
  const [module, name] = path.split('.');
  const supervised = module === 'discriminant_analysis';
  return {
    id,
    title,
    target: id === 'pca' ? 1 : undefined,
    data: () => ({ ...blobs(...shape), options }),
    ours({ X, y }) {
      const model = new ml[name](options);
      if (!attribute) return model.fit_transform(X).data.slice(0, 1000);
      return (supervised ? model.fit(X, y) : model.fit(X))[attribute];
    },
    setup: `from sklearn.${module} import ${name}`,
    theirs: attribute
      ? `result = ${name}(**options).fit(X, y).${attribute}`
      : `result = ${name}(**options).fit_transform(X).ravel()[:1000]`,
    agree: (ours, theirs) => close(ours, theirs),
  };
}

const two = { n_components: 2 };
const fifty = { n_components: 50, random_state: 0 };

export default [
  row('pca', 'PCA 20k × 200, 2 components', 'decomposition.PCA', [20_000, 200], two, 'components_'),
  row(
    'pca-randomised',
    'Randomised PCA 2k × 1,000, 5 components',
    'decomposition.PCA',
    [2000, 1000],
    { n_components: 5, random_state: 0 },
    'components_',
  ),
  row(
    'incremental-pca',
    'Incremental PCA 20k × 50, 2 components',
    'decomposition.IncrementalPCA',
    [20_000, 50],
    two,
    'components_',
  ),
  row(
    'gaussian-projection',
    'Gaussian projection 5k × 1,000 to 50',
    'random_projection.GaussianRandomProjection',
    [5000, 1000],
    fifty,
  ),
  row(
    'sparse-projection',
    'Sparse projection 5k × 1,000 to 50',
    'random_projection.SparseRandomProjection',
    [5000, 1000],
    fifty,
  ),
  row(
    'lda',
    'Linear discriminant analysis 20k × 50',
    'discriminant_analysis.LinearDiscriminantAnalysis',
    [20_000, 50],
    two,
    'explained_variance_ratio_',
  ),
  row('standard-scaler', 'Standardising 100k × 20', 'preprocessing.StandardScaler', [1e5, 20], {}),
  row('min-max-scaler', 'Min-max scaling 100k × 20', 'preprocessing.MinMaxScaler', [1e5, 20], {}),
  row('robust-scaler', 'Robust scaling 100k × 20', 'preprocessing.RobustScaler', [1e5, 20], {}),
];
