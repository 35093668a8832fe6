import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

for (const [name, options] of [
  ['load_iris', {}],
  ['load_wine', {}],
  ['load_digits', {}],
  ['load_digits', { n_class: 4 }],
]) {
  test(`${name}(${JSON.stringify(options)}) is scikit-learn's table`, async () => {
    const expected = await python(
      `from sklearn import datasets
table = getattr(datasets, name)(**options)
result = dict(X=table.data, y=table.target, features=list(table.feature_names),
              classes=[str(c) for c in table.target_names[:table.target.max() + 1]])`,
      { name, options },
    );
    const table = ml[name](options);
    same(table.X, expected.X);
    same(table.y, expected.y);
    assert.deepEqual(table.feature_names, expected.features);
    assert.deepEqual(table.target_names, expected.classes);
  });
}

for (const [name, options] of [
  ['make_swiss_roll', { random_state: 0 }],
  ['make_swiss_roll', { n_samples: 300, noise: 0.2, hole: true, random_state: 1 }],
  ['make_s_curve', { n_samples: 301, noise: 0.1, random_state: 2 }],
]) {
  test(`${name}(${JSON.stringify(options)}) draws scikit-learn's points`, async () => {
    const expected = await python(
      `from sklearn import datasets
X, t = getattr(datasets, name)(**options)
start = 1.5 * np.pi * (1 if 'roll' in name else -1)
result = dict(X=X, t=t, y=np.floor((t - start) / (3 * np.pi) * 8))`,
      { name, options },
    );
    const sheet = ml[name](options);
    close(sheet.X, expected.X, 1e-12);
    close(sheet.t, expected.t, 1e-12);
    same(sheet.y, expected.y);
  });
}

test('load_penguins has the published counts and means', () => {
  const { X, y, island, sex, feature_names, target_names, ...rest } = ml.load_penguins();
  const tally = (items, each) => each.map((item) => items.filter((own) => own === item).length);
  assert.deepEqual([X.shape, feature_names.length, rest], [[342, 4], 4, {}]);
  assert.deepEqual(target_names, ['Adelie', 'Chinstrap', 'Gentoo']);
  assert.deepEqual(tally(y, [0, 1, 2]), [151, 68, 123]);
  assert.deepEqual(tally(island, ['Biscoe', 'Dream', 'Torgersen']), [167, 124, 51]);
  assert.deepEqual(tally(sex, ['female', 'male', null]), [165, 168, 9]);
  close(new ml.StandardScaler().fit(X).mean_, [43.92193, 17.15117, 200.9152, 4201.754], 1e-6);
});
