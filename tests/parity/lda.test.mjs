import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, ml } from '../support/library.mjs';
import { blobs } from '../support/linear.mjs';
import { python } from '../support/reference.mjs';

const ATTRIBUTES = [
  'priors_',
  'means_',
  'xbar_',
  'scalings_',
  'explained_variance_ratio_',
  'coef_',
  'intercept_',
  'covariance_',
];
const METHODS = ['transform', 'predict', 'predict_proba', 'decision_function'];

for (const [title, { X, y }, given] of [
  ['iris', ml.load_iris(), {}],
  ['wine', ml.load_wine(), { n_components: 1, priors: [0.2, 0.1, 0.7] }],
  ['digits, with constant columns', ml.load_digits({ n_class: 5 }), { n_components: 2 }],
  ['two classes', blobs(50, 3, 2), {}],
  ['one column', blobs(50, 1, 4), {}],
  ['more columns than rows', blobs(18, 30, 3), {}],
]) {
  test(`LinearDiscriminantAnalysis matches scikit-learn on ${title}`, async () => {
    const options = { ...given, store_covariance: true };
    // The sign of an axis is arbitrary, so scikit-learn's are turned to our rule.
    const expected = await python(
      `from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
model = LinearDiscriminantAnalysis(**options).fit(X, y)
model.scalings_ *= [np.sign(max(axis, key=abs)) for axis in model.scalings_.T]
result = {name: getattr(model, name) for name in ATTRIBUTES}
result |= {name: getattr(model, name)(X) for name in METHODS}
result['score'] = model.score(X, y)`,
      { X, y, options, ATTRIBUTES, METHODS },
    );
    const model = new ml.LinearDiscriminantAnalysis(options).fit(X, y);
    for (const name of ATTRIBUTES) close(model[name], expected[name], 1e-6, name);
    for (const name of METHODS) close(model[name](X), expected[name], 1e-6, name);
    close(model.score(X, y), expected.score);
  });
}

test('LinearDiscriminantAnalysis takes names as labels, and refuses too many axes', () => {
  const { X, y, target_names } = ml.load_iris();
  const names = Array.from(y, (label) => target_names[label]);
  assert.equal(new ml.LinearDiscriminantAnalysis().fit(X, names).predict(X)[0], 'setosa');
  assert.throws(() => new ml.LinearDiscriminantAnalysis({ n_components: 3 }).fit(X, y), {
    message: /n_components is 3, but must be at most 2/,
  });
});
