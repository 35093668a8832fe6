// A model is its own: nothing that users do with what it gives or takes can change it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ref, watchEffect } from 'vue';
import { close, col, ml, same } from '../support/library.mjs';
import { EXAMPLES, X, answers_of, attributes_of } from '../support/models.mjs';
import { calls_of, forget_cached_models } from '../support/models.mjs';
import { python } from '../support/reference.mjs';

function overwrite(value) {
  if (ArrayBuffer.isView(value)) value.fill(7);
  else if (typeof value === 'object' && value !== null) Object.values(value).forEach(overwrite);
  if (Array.isArray(value)) value.fill(7);
}

for (const [name, fitted] of Object.entries(EXAMPLES)) {
  test(`${name} is not changed by edits to its attributes and its answers`, () => {
    const model = fitted();
    const expected = answers_of(fitted());
    overwrite([attributes_of(model), answers_of(model)]);
    assert.deepEqual(answers_of(model), expected);
    forget_cached_models();
    assert.deepEqual(answers_of(model), expected);
  });

  test(`${name} works inside Vue's ref and a plain Proxy`, () => {
    const expected = fitted();
    for (const wrap of [(model) => ref(model).value, (model) => new Proxy(model, {})]) {
      const model = fitted(wrap);
      assert.deepEqual(answers_of(model), answers_of(expected));
      assert.equal(JSON.stringify(model), JSON.stringify(expected));
      for (const update of Object.values(calls_of(model, true))) assert.equal(update(), model);
    }
  });
}

test('scaling what fit_transform gave leaves transform alone', () => {
  const model = new ml.Isomap({ n_neighbors: 8 });
  const { data } = model.fit_transform(X);
  const before = model.transform(X);
  data.forEach((x, i) => (data[i] = 100 * x));
  forget_cached_models();
  same(model.transform(X), before);
});

test('large attributes, which are copied when first read, are as safe and as reactive', async () => {
  const many = ml.make_blobs({ n_samples: 30_000, random_state: 0 }).X;
  const model = ref(new ml.KMeans({ n_clusters: 2, random_state: 0 }));
  const seen = [];
  watchEffect(() => seen.push(new Set(model.value.labels_).size));
  for (const n_clusters of [2, 3]) {
    await model.value.set_params({ n_clusters }).fit_async(many);
    await Promise.resolve();
  }
  assert.deepEqual(seen, [0, 2, 3]);
  model.value.labels_.fill(9);
  same(ml.from_json(JSON.stringify(model.value)).labels_, model.value.predict(many));
});

test('editing a parameter after the fit leaves the model alone', () => {
  const init = { data: Float64Array.of(0, 10), shape: [2, 1] };
  const model = new ml.KMeans({ n_clusters: 2, init }).fit(col(0, 1, 10, 11));
  init.data.fill(NaN);
  same(model.predict(col(2, 9)), [0, 1]);
});

test('partial_fit follows set_params', async () => {
  const [first, second] = [X.slice(0, 12), X.slice(12)];
  const birch = new ml.Birch({ n_clusters: 2 }).partial_fit(first);
  birch.set_params({ n_clusters: 3 }).partial_fit(second);
  const pca = new ml.IncrementalPCA({ n_components: 2 }).partial_fit(first);
  pca.set_params({ whiten: true }).partial_fit(second);
  const expected = await python(
    `
    from sklearn.cluster import Birch
    from sklearn.decomposition import IncrementalPCA
    birch = Birch(n_clusters=2).partial_fit(first)
    birch.set_params(n_clusters=3).partial_fit(second)
    pca = IncrementalPCA(2).partial_fit(first).set_params(whiten=True).partial_fit(second)
    result = birch.subcluster_centers_, birch.predict(first + second), pca.transform(first)`,
    { first, second },
  );
  close(birch.subcluster_centers_, expected[0]);
  same(birch.predict(X), expected[1]);
  close(pca.transform(first), expected[2]);
  assert.throws(() => pca.set_params({ n_components: 3 }).partial_fit(first), {
    code: 'invalid_parameter',
    message: /n_components/,
  });
});

test("Birch's threshold and branching factor can change between batches", () => {
  const birch = new ml.Birch({ threshold: 0.1, n_clusters: null }).partial_fit(col(0, 1, 2, 3, 4));
  birch.set_params({ threshold: 100, branching_factor: 2 }).partial_fit(col(50));
  same(birch.subcluster_centers_.data.toSorted(), [0, 1, 2, 3, 27]);
  birch.set_params({ threshold: 0.1 }).partial_fit(col(60, 70));
  same(birch.subcluster_centers_.data.toSorted(), [0, 1, 2, 3, 27, 60, 70]);
});

test('partial_fit without X groups the subclusters anew', () => {
  const birch = new ml.Birch({ n_clusters: null }).fit(X);
  birch.set_params({ n_clusters: 3 }).partial_fit();
  same(birch.predict(X), new ml.Birch({ n_clusters: 3 }).fit(X).labels_);
  assert.throws(() => new ml.Birch().partial_fit(), { code: 'not_fitted' });
});

test('a list of objects and a sparse matrix are refused with what to write instead', () => {
  const rows = [{ name: 'Ann', height: 170, 'body weight': 60 }];
  assert.throws(() => new ml.KMeans().fit(rows), {
    code: 'invalid_data',
    message: /X\.map\(\(row\) => \[row\.height, row\["body weight"\]\]\)/,
  });
  assert.throws(() => new ml.DBSCAN().fit(ml.kneighbors_graph(X, 3)), {
    code: 'invalid_data',
    message: /X\.toarray\(\)/,
  });
});
