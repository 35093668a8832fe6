import assert from 'node:assert/strict';
import { test } from 'node:test';
import { catalogue } from '../support/catalogue.mjs';
import { ml, same } from '../support/library.mjs';
import { X, y } from '../support/models.mjs';
import { python } from '../support/reference.mjs';

test('verbose and n_jobs are taken wherever scikit-learn has them, with its defaults', async () => {
  const entries = [...catalogue.estimators, ...catalogue.functions];
  const theirs = await python(
    `
    import inspect
    from sklearn.utils.discovery import all_estimators, all_functions
    result = {
      name: {key: parameter.default for key, parameter in inspect.signature(item).parameters.items()
             if key in ("verbose", "n_jobs")}
      for name, item in all_estimators() + all_functions() if name in names}`,
    { names: entries.map(({ name }) => name) },
  );
  let compared = 0;
  for (const { name, parameters, options } of entries) {
    for (const [key, initial] of Object.entries(theirs[name] ?? {})) {
      const ours = (parameters ?? options).find((each) => each.name === key);
      assert.equal(ours?.initial, initial, `${name}'s ${key}`);
      for (const value of key === 'verbose' ? [false, true, 0, 2] : [null, -1, 4])
        if (parameters) assert.equal(new ml[name]({ [key]: value })[key], value);
      compared++;
    }
  }
  assert.ok(compared > 25);
});

test('the composites take them too', () => {
  const hints = { verbose: 1, n_jobs: -1 };
  const classifier = new ml.OneVsRestClassifier(new ml.LogisticRegression(), hints);
  const pipeline = new ml.Pipeline([['classify', classifier]], { verbose: true });
  const search = new ml.GridSearchCV(pipeline, {}, { cv: 2, ...hints }).fit(X, y);
  const scores = ml.cross_val_score(pipeline, X, y, { cv: 2, ...hints });
  same((scores[0] + scores[1]) / 2, search.best_score_);
  assert.throws(() => new ml.Pipeline(pipeline.steps, { memory: 'cache' }), /no option memory/);
});
