import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, flat, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const TYPES = ['full', 'tied', 'diag', 'spherical'];
const STARTS = ['kmeans', 'k-means++', 'random', 'random_from_data'];
const SHARED = ['weights_', 'means_', 'covariances_', 'precisions_', 'precisions_cholesky_'];
const BAYESIAN = ['mean_precision_', 'mean_prior_', 'degrees_of_freedom_', 'covariance_prior_'];

const blobs = (n_features, random_state) =>
  ml.make_blobs({ n_samples: 301, n_features, centers: 3, cluster_std: 2.5, random_state }).X;

async function compare(name, options, X) {
  const bayesian = name !== 'GaussianMixture';
  const attributes = [...SHARED, 'lower_bounds_', 'lower_bound_', ...(bayesian ? BAYESIAN : [])];
  const methods = ['predict', 'predict_proba', 'score_samples', 'score'];
  if (!bayesian) methods.push('bic', 'aic');
  const theirs = await python(
    `
    import sklearn.mixture
    X = np.array(X, float)
    model = getattr(sklearn.mixture, name)(**options).fit(X)
    result = {key: np.asarray(getattr(model, key)) for key in attributes}
    result |= {key: np.asarray(getattr(model, key)(X)) for key in methods}
    # Tied Bayesian bounds come as a column, although the documentation says a vector.
    result["lower_bounds_"] = result["lower_bounds_"].ravel()
    result["lower_bound_"] = result["lower_bound_"].item()
    result["shapes"] = {key: np.shape(result[key]) for key in attributes}
    result["converged"] = bool(model.converged_)
    result["concentration"] = np.asarray(getattr(model, "weight_concentration_", 0))`,
    { name, options, X, attributes, methods },
  );
  const ours = new ml[name](options).fit(X);
  const what = JSON.stringify(options);
  for (const key of attributes) {
    close(ours[key], theirs[key], 1e-6, `${what} ${key}`);
    const shape = ours[key].shape ?? (typeof ours[key] === 'number' ? [] : [ours[key].length]);
    same(shape, theirs.shapes[key], `${what} shape of ${key}`);
  }
  for (const key of methods) close(ours[key](X), theirs[key], 1e-6, `${what} ${key}`);
  assert.equal(ours.converged_, theirs.converged, what);
  assert.equal(ours.n_iter_, ours.lower_bounds_.length);
  if (bayesian) {
    const { alpha, beta } = ours.weight_concentration_;
    close(alpha ? [alpha, beta] : ours.weight_concentration_, theirs.concentration);
  }
}

for (const name of ['GaussianMixture', 'BayesianGaussianMixture']) {
  test(`${name} equals scikit-learn for every covariance type and start`, async () => {
    let random_state = 0;
    for (const covariance_type of TYPES) {
      for (const init_params of STARTS) {
        // There scikit-learn's first tied covariance depends on where the origin is.
        if (covariance_type === 'tied' && !['kmeans', 'random'].includes(init_params)) continue;
        for (const columns of [1, 2, 5, 30]) {
          const options = { n_components: 3, covariance_type, init_params, random_state };
          if (name !== 'GaussianMixture' && random_state % 3 === 0) {
            options.weight_concentration_prior_type = 'dirichlet_distribution';
          }
          await compare(name, options, blobs(columns, random_state++));
        }
      }
    }
  });

  test(`${name} keeps the best of n_init starts`, async () => {
    const options = { n_components: 5, n_init: 4, init_params: 'k-means++', max_iter: 8 };
    for (const random_state of [1, 2, 3]) {
      await compare(name, { ...options, random_state }, blobs(3, random_state));
    }
  });

  test(`${name} does not depend on a large offset`, () => {
    const values = [0, 1, 2, 10, 11, 12];
    for (const covariance_type of TYPES) {
      for (const init_params of STARTS) {
        const [near, far] = [0, 1.7e9].map((offset) => {
          const X = col(...values.map((value) => value + offset));
          const options = { n_components: 2, covariance_type, init_params, random_state: 0 };
          const model = new ml[name](options).fit(X);
          const means = flat(model.means_).map((mean) => mean - offset);
          return [...model.predict(X), ...means, ...flat(model.covariances_)];
        });
        close(far, near, 1e-5, `${covariance_type} ${init_params}`);
      }
    }
  });

  test(`${name} stays finite on a line so long that rounding swallows reg_covar`, () => {
    const X = Array.from({ length: 40 }, (_, i) => [i * 1e7, i * 3e7]);
    const model = new ml[name]({ n_components: 6, random_state: 0 }).fit(X);
    assert.ok(model.score_samples(X).every(Number.isFinite));
  });
}

test('given starts are honoured, alone and together', async () => {
  const square = [
    [0.5, 0.1],
    [0.1, 0.3],
  ];
  const precisions = { full: [square, square], tied: square, diag: square, spherical: [0.5, 2] };
  const X = blobs(2, 7);
  for (const covariance_type of TYPES) {
    const given = {
      weights_init: [0.3, 0.7],
      means_init: X.tolist().slice(0, 2),
      precisions_init: precisions[covariance_type],
    };
    const parts = Object.entries(given).map(([key, value]) => ({ [key]: value }));
    for (const start of [given, ...parts]) {
      const options = { n_components: 2, covariance_type, random_state: 0, ...start };
      await compare('GaussianMixture', options, X);
    }
  }
});

test('given priors are honoured', async () => {
  const square = [
    [2, 0.5],
    [0.5, 1],
  ];
  const covariances = { full: square, tied: square, diag: [2, 1], spherical: 3 };
  for (const covariance_type of TYPES) {
    const options = {
      n_components: 7,
      covariance_type,
      weight_concentration_prior: 0.01,
      mean_precision_prior: 0.1,
      mean_prior: [1, -1],
      degrees_of_freedom_prior: 3.5,
      covariance_prior: covariances[covariance_type],
      max_iter: 300,
      random_state: 1,
    };
    await compare('BayesianGaussianMixture', options, blobs(2, 8));
  }
});

test('a start far from the data costs the variance no precision', () => {
  const options = { means_init: [[1e9]], max_iter: 1, reg_covar: 0, random_state: 0 };
  const model = new ml.GaussianMixture(options).fit(col(0.1, 0.2, 0.3));
  close(model.covariances_, [0.02 / 3], 1e-12);
});

test('sample draws what scikit-learn draws', async () => {
  const X = blobs(3, 4);
  for (const covariance_type of TYPES) {
    for (const n of [1, 40, 200, 333, 2000]) {
      const options = { n_components: 6, covariance_type, random_state: n };
      const model = new ml.GaussianMixture(options).fit(X);
      const ours = model.sample(n);
      // A principal axis may point either way, which changes a row but not its distance from the
      // mean, nor its density in its own component.
      const theirs = await python(
        `
        from sklearn.mixture import GaussianMixture
        model = GaussianMixture(**options).fit(X)
        rows, y = model.sample(n)
        def reach(rows):
            return np.linalg.norm(rows - model.means_[y], axis=1)
        result = {"X": rows, "y": y, "reach": reach(rows), "our_reach": reach(drawn)}`,
        { options, X, n, drawn: ours.X },
      );
      same(ours.y, theirs.y);
      close(theirs.our_reach, theirs.reach);
      if (['diag', 'spherical'].includes(covariance_type)) close(ours.X, theirs.X);
    }
  }
});

test('samples have the covariance of their component', () => {
  const model = new ml.GaussianMixture({ random_state: 0 }).fit(blobs(3, 5));
  const refitted = new ml.GaussianMixture({ random_state: 0 }).fit(model.sample(50000).X);
  close(refitted.precisions_, model.precisions_, 0.01);
});

test('repeated values give covariances of reg_covar, never NaN', () => {
  const X = col(0, 0, 0, 5, 5, 5);
  const model = new ml.GaussianMixture({ n_components: 2, random_state: 0 }).fit(X);
  close(flat(model.means_).sort(), [0, 5], 1e-12);
  close(model.covariances_, [1e-6, 1e-6], 1e-15);
  const crowded = new ml.GaussianMixture({ n_components: 4, random_state: 0 }).fit(X);
  assert.ok(flat(crowded.predict_proba(X)).every(Number.isFinite));
});

test('stopping early is a warning, and no rounds at all is not', async () => {
  const options = { n_components: 3, random_state: 0 };
  const X = blobs(2, 1);
  assert.equal(new ml.GaussianMixture({ ...options, max_iter: 1 }).fit(X).warnings_.length, 1);
  assert.equal(new ml.GaussianMixture({ ...options, max_iter: 0 }).fit(X).warnings_.length, 0);
  await compare('GaussianMixture', { ...options, max_iter: 0 }, X);
});

test('bad arguments are refused by name', () => {
  const X = col(0, 0, 0, 5, 5, 5);
  for (const [name, options, message] of [
    ['GaussianMixture', { n_components: 7 }, /n_components/],
    ['GaussianMixture', { n_components: 2, reg_covar: 0 }, /reg_covar/],
    ['GaussianMixture', { weights_init: [0.5] }, /weights_init/],
    ['GaussianMixture', { means_init: [[1, 2]] }, /means_init/],
    ['GaussianMixture', { precisions_init: [[[-1]]] }, /precisions_init/],
    ['GaussianMixture', { precisions_init: [1] }, /precisions_init/],
    ['BayesianGaussianMixture', { covariance_prior: 1 }, /covariance_prior/],
    ['BayesianGaussianMixture', { mean_prior: [1, 2] }, /mean_prior/],
  ]) {
    assert.throws(() => new ml[name](options).fit(X), message);
  }
  const few = new ml.BayesianGaussianMixture({ degrees_of_freedom_prior: 2 });
  assert.throws(() => few.fit(blobs(3, 0)), /degrees_of_freedom_prior/);
});

for (const name of ['GaussianMixture', 'BayesianGaussianMixture']) {
  test(`${name} with warm_start goes on from its last fit, as scikit-learn's does`, async () => {
    const { X } = ml.load_iris();
    for (const covariance_type of ['full', 'tied', 'diag', 'spherical']) {
      const parameters = { n_components: 3, covariance_type, max_iter: 2, random_state: 0 };
      const expected = await python(
        `
        from sklearn import mixture
        model = getattr(mixture, name)(warm_start=True, **parameters).fit(X).fit(X)
        result = [model.means_, model.lower_bound_]
        result.append(model.set_params(max_iter=500, n_init=3).fit(X).n_iter_)`,
        { X, name, parameters },
      );
      const first = new ml[name]({ ...parameters, warm_start: true }).fit(X);
      const model = await ml.from_json(JSON.stringify(first)).fit_async(X);
      close(model.means_, expected[0]);
      close(model.lower_bound_, expected[1]);
      assert.ok([...model.set_params({ max_iter: 500, n_init: 3 }).steps(X)].length > 1);
      assert.equal(model.n_iter_, expected[2]);
      assert.throws(() => model.set_params({ n_components: 2 }).fit(X), /warm_start goes on/);
      assert.equal(model.set_params({ warm_start: false }).fit(X).weights_.length, 2);
    }
  });
}
