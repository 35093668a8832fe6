// `from_json(JSON.stringify(model))`.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load } from 'cluster-playground';
import { files_under, root } from '../../tools/shell.mjs';
import { close, flat, ml, same } from '../support/library.mjs';
import { EXAMPLES, X, answers_of, attributes_of, calls_of, y } from '../support/models.mjs';

const copy = (model) => ml.from_json(JSON.stringify(model));
const refuses = (text, message) =>
  assert.throws(() => ml.from_json(text), { code: 'invalid_model', message });

for (const [name, fitted] of Object.entries(EXAMPLES)) {
  test(`${name} comes back as it was, and goes on fitting alike`, () => {
    const model = fitted();
    const restored = copy(model);
    assert.ok(restored instanceof ml[name]);
    assert.deepEqual(attributes_of(restored), attributes_of(model));
    assert.deepEqual(answers_of(restored), answers_of(model));
    for (const each of [model, restored])
      for (const update of Object.values(calls_of(each, true))) update();
    assert.equal(JSON.stringify(restored), JSON.stringify(model));
  });
}

test('another process gives the same answers', () => {
  const models = Object.values(EXAMPLES).map((fitted) => fitted());
  const program = `
    import { text } from 'node:stream/consumers';
    import { ml } from './tests/support/library.mjs';
    import { answers_of } from './tests/support/models.mjs';
    const stored = JSON.parse(await text(process.stdin));
    console.log(JSON.stringify(stored.map((model) => answers_of(ml.from_json(model)))));`;
  const printed = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd: root,
    input: JSON.stringify(models),
    encoding: 'utf8',
  });
  assert.equal(printed.trim(), JSON.stringify(models.map(answers_of)));
});

/** As the fixtures have them. */
const listed = (answer) =>
  answer.distances ? flat([answer.distances, answer.indices]) : flat(answer.X ?? answer);

const FIXTURES = files_under('tests/fixtures/model-1', /\.json$/);
assert.ok(FIXTURES.length > 0);

for (const file of FIXTURES) {
  const { stored, answers } = JSON.parse(readFileSync(file, 'utf8'));
  test(`a ${stored.model.$class} in version 1 of the format opens and answers as it did`, () => {
    const model = ml.from_json(stored);
    const calls = calls_of(model);
    for (const [name, expected] of Object.entries(answers))
      close(listed(name in calls ? calls[name]() : model[name]), expected, 1e-9, name);
  });
}

test('an unfitted estimator keeps its parameters, and a fitted one those of its fit too', () => {
  const unfitted = copy(new ml.OPTICS({ max_eps: Infinity, eps: 2 }));
  assert.deepEqual(unfitted.get_params(), new ml.OPTICS({ eps: 2 }).get_params());
  assert.throws(() => copy(new ml.KMeans()).predict(X), { code: 'not_fitted' });

  const model = new ml.PCA({ n_components: 2 }).fit(X);
  const before = model.transform(X);
  const restored = copy(model.set_params({ whiten: true }));
  assert.equal(restored.whiten, true);
  same(restored.transform(X), before);
});

test('arrays, graphs and tables among the parameters and the data are kept', () => {
  const distances = ml.pairwise_distances(X);
  for (const [model, data] of [
    [new ml.KMeans({ n_clusters: 2, init: X.slice(0, 2).map((row) => Float32Array.from(row)) }), X],
    [new ml.AgglomerativeClustering({ connectivity: ml.kneighbors_graph(X, 9) }), X],
    [new ml.SpectralClustering({ affinity: 'nearest_neighbors', random_state: 0 }), X],
    [new ml.DBSCAN({ metric: 'minkowski', metric_params: { p: 3 }, eps: 2 }), X],
    [new ml.Isomap({ metric: 'precomputed', n_neighbors: null, radius: 9 }), distances],
    [new ml.LocalOutlierFactor({ metric: 'precomputed', novelty: true }), distances],
  ]) {
    const restored = copy(model.fit(data));
    assert.deepEqual(attributes_of(restored), attributes_of(model));
    for (const method of ['transform', 'score_samples'])
      assert.deepEqual(restored[method]?.(data), model[method]?.(data));
    assert.deepEqual(attributes_of(restored.fit(data)), attributes_of(model));
  }
});

test('a store may reorder the keys and lay the text out anew', () => {
  const model = EXAMPLES.GridSearchCV();
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  same(ml.from_json(JSON.stringify(model, reversed, 2)).predict(X), model.predict(X));
});

test('what is not a whole model is refused with the reason', async () => {
  const stored = EXAMPLES.KMeans().toJSON();
  const text = JSON.stringify(stored);
  refuses(text.slice(0, -9), /not whole JSON/);
  for (const other of ['{}', '[]', 'null', 5, undefined]) refuses(other, /not a stored model/);
  refuses({ ...stored, version: 2 }, /version 2 .* up to version 1/);
  refuses(text.replace('"max_iter":300', '"max_iter":301'), /checksum/);

  const unchecked = JSON.stringify({ ...stored, checksum: undefined });
  refuses(unchecked.replace('"KMeans"', '"KMoans"'), /\$class/);
  refuses(unchecked.replace('"shape":[3,3]', '"shape":[3,4]'), /cluster_centers_/);
  refuses(unchecked.replace('"n_features_in_":3', '"n_features_in_":4'), /cluster_centers_/);
  refuses(unchecked.replace('"max_iter":300', '"max_iter":-1'), /max_iter is -1/);
  const korean = await load({ lang: 'ko' });
  assert.throws(() => korean.from_json('{}'), { message: /[가-힣]/ });
});

test('classes that repeat cannot lead a prediction out of their list', () => {
  const stored = { ...EXAMPLES.OneVsRestClassifier().toJSON(), checksum: undefined };
  stored.model.fitted.classes.fill('ant');
  same(ml.from_json(JSON.stringify(stored)).predict(X), Array(X.length).fill('ant'));
});

test('a pipeline with an estimator of your own says that it cannot be stored', () => {
  class Mine {
    fit = () => this;
    get_params = () => ({});
  }
  assert.throws(() => JSON.stringify(new ml.Pipeline([['mine', new Mine()]]).fit(X, y)), {
    code: 'invalid_parameter',
    message: /^Mine is not one of the library's/,
  });
});
