import { close, ml } from '../../support/library.mjs';

const options = { n_components: 8, max_iter: 20, tol: 0, random_state: 0 };

function row(id, title, name, target) {
  return {
    id,
    title: `${title} 100k, k=8, 20 rounds`,
    target,
    data: () => ({
      X: ml.make_blobs({ n_samples: 100_000, centers: 8, random_state: 0 }).X,
      options,
    }),
    ours: ({ X }) => new ml[name](options).fit(X).means_,
    setup: `import warnings; warnings.simplefilter("ignore"); from sklearn.mixture import ${name}`,
    theirs: `result = ${name}(**options).fit(X).means_`,
    agree: (ours, theirs) => close(ours, theirs),
  };
}

export default [
  row('gaussian-mixture', 'Gaussian mixture', 'GaussianMixture', 6),
  row('bayesian-gaussian-mixture', 'Bayesian Gaussian mixture', 'BayesianGaussianMixture'),
];
