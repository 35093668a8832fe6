import assert from 'node:assert/strict';
import { exports_of } from '../../tools/lessons_sources.mjs';
import { close, ml } from '../support/library.mjs';

const { TARGET_BIC } = await exports_of('07-mixtures');
export async function facts({ figures, fit }) {
  const random_state = figures.em['random-state'];
  const em = await fit('em');
  const stuck = await fit('em', { 'init-params': 'random' });
  const { X, lower_bounds_ } = em;
  const { y } = ml.make_stretched({ n_samples: X.length, random_state });
  const agreement = (init_params, { lower_bound_ }) => {
    const model = new ml.GaussianMixture({ n_components: 3, init_params, random_state }).fit(X);
    close(model.lower_bound_, lower_bound_);
    return ml.adjusted_rand_score(y, model.predict(X));
  };
  assert.equal(agreement('kmeans', em), 1);
  assert.ok(agreement('random', stuck) < 0.5);
  assert.ok(ml.adjusted_rand_score(y, (await fit('shapes')).labels_) < 0.5);
  assert.deepEqual(
    lower_bounds_,
    lower_bounds_.toSorted((a, b) => a - b),
  );

  const mixture = (n_components, covariance_type = 'full') =>
    new ml.GaussianMixture({
      n_components,
      covariance_type,
      n_init: 10,
      max_iter: 500,
      random_state,
    }).fit(X);
  const values_of = (model) => (model.bic(X) + 2 * X.length * model.score(X)) / Math.log(X.length);
  const bics = [1, 2, 3, 4, 5, 6, 7, 8].map((k) => mixture(k).bic(X));
  const best_k = bics.indexOf(Math.min(...bics)) + 1;
  const tied = mixture(best_k, 'tied');

  const { weights_ } = await fit('bayes');
  const used = weights_.filter((weight) => weight > 0.01);
  assert.ok(Math.max(...used) - Math.min(...used) < 0.02);
  const mean_values = em.means_[0].length;
  return {
    points: X.length,
    k: em.means_.length,
    rounds: em.n_iter_,
    first: lower_bounds_[0],
    last: em.lower_bound_,
    stuck: stuck.lower_bound_,
    mean_values,
    shape_values: Math.round(values_of(mixture(1))) - mean_values,
    values: values_of(mixture(best_k)),
    best_k,
    best_bic: bics[best_k - 1],
    next_bic: bics[best_k],
    offered: weights_.length,
    used: used.length,
    target: TARGET_BIC,
    tied_values: values_of(tied),
    tied_bic: tied.bic(X),
  };
}

export async function solve(figure) {
  await figure.type('n-components', '3');
  await figure.choose('covariance-type', 'tied');
}
