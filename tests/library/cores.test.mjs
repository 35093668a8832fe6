// Asynchronous calls on several cores. tests/unit/parallel.cpp tries every order of events.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { load } from 'cluster-playground';
import { root } from '../../tools/shell.mjs';
import { embeddings } from '../support/embeddings.mjs';
import { ml } from '../support/library.mjs';

const MANY = ml.make_blobs({ n_samples: 20_000, centers: 40, random_state: 0 }).X;
const WIDE = embeddings(3000, 192, 6);
const STARTS = { n_clusters: 40, n_init: 6, random_state: 0 };
const MIXTURES = { n_components: 20, n_init: 6, max_iter: 2, random_state: 0 };
const ENDLESS = { ...STARTS, n_init: 100_000 };
const LIBRARIES = await Promise.all([1, 2, 3].map((workers) => load({ workers })));

/** The workers that start during a test. Idle ones do not keep Node running, so a timer does. */
function watch_workers(t) {
  const workers = [];
  const note = (worker) => {
    worker.ended = new Promise((resolve) => worker.once('exit', resolve));
    workers.push(worker);
  };
  const timer = setInterval(() => {}, 1000);
  process.on('worker', note);
  t.after(() => (process.off('worker', note), clearInterval(timer)));
  workers.reach = async (count) => {
    while (workers.length < count) await once(process, 'worker');
  };
  return workers;
}

for (const [name, parameters, X] of [
  ['KMeans', STARTS, MANY],
  ['KMeans', { n_clusters: 30, n_init: 3, random_state: 0 }, WIDE.X],
  ['GaussianMixture', { ...MIXTURES, init_params: 'random' }, MANY],
  ['BayesianGaussianMixture', MIXTURES, MANY],
  ['DBSCAN', { eps: 0.3, metric: 'cosine' }, WIDE.X],
  ['HDBSCAN', {}, WIDE.X],
  ['AgglomerativeClustering', { n_clusters: 6, linkage: 'average', metric: 'cosine' }, WIDE.X],
  ['LocalOutlierFactor', {}, WIDE.X],
  ['GaussianMixture', { n_components: 30, covariance_type: 'diag', random_state: 0 }, WIDE.X],
  ['PCA', { n_components: 20 }, embeddings(9000).X],
]) {
  test(`${name} of ${X.shape.join(' × ')} is the same to the bit on 1, 2 and 3 workers`, async () => {
    const expected = { ...new ml[name](parameters).fit(X) };
    for (const library of LIBRARIES) {
      const model = await new library[name](parameters).fit_async(X);
      assert.ok(isDeepStrictEqual({ ...model }, expected));
    }
  });
}

test('so are the scores, which report progress and refuse what the plain calls do', async () => {
  const { X, y } = embeddings(1500, 384, 6);
  const flat = new ml.GaussianRandomProjection({ n_components: 2, random_state: 0 }).fit_transform(
    X,
  );
  const trust = ml.trustworthiness(X, flat, { metric: 'cosine' });
  const samples = ml.silhouette_samples(X, y, { metric: 'cosine' });
  for (const library of LIBRARIES) {
    const shares = [];
    const options = { metric: 'cosine', on_progress: (share) => shares.push(share) };
    assert.deepEqual(await library.silhouette_samples_async(X, y, options), samples);
    assert.deepEqual([shares[0], shares.at(-1)], [0, 1]);
    assert.equal(await library.trustworthiness_async(X, flat, { metric: 'cosine' }), trust);
  }
  assert.equal(await ml.silhouette_score_async(X, y), ml.silhouette_score(X, y));
  await assert.rejects(ml.silhouette_score_async(X, [0, 1]), { code: 'invalid_data' });
  await assert.rejects(ml.silhouette_score_async(X, y, { k: 1 }), { code: 'invalid_parameter' });
});

test('small fits start no helper, and `workers` and `n_jobs` bound those of large ones', async (t) => {
  const workers = watch_workers(t);
  const library = await load({ workers: 3 });
  const small = ml.make_blobs({ n_samples: 2000, random_state: 0 }).X;
  new library.KMeans(STARTS).fit(MANY);
  assert.equal(workers.length, 0);
  await new library.KMeans({ n_clusters: 3, n_init: 10 }).fit_async(small);
  await new library.LocalOutlierFactor({ n_jobs: 1 }).fit_async(WIDE.X);
  const grid = { n_clusters: [40] };
  const starts = new library.KMeans({ ...STARTS, n_init: 10, max_iter: 1 });
  await new library.GridSearchCV(starts, grid, { cv: 2, n_jobs: 1 }).fit_async(MANY);
  assert.equal(workers.length, 1);
  await new library.KMeans({ ...STARTS, n_init: 12 }).fit_async(MANY);
  assert.equal(workers.length, 3);
  // The helpers give their memory back by themselves.
  await Promise.all(workers.slice(1).map(({ ended }) => ended));
  for (const workers of [0, 1.5, '2'])
    await assert.rejects(load({ workers }), { code: 'invalid_parameter', message: /workers must/ });
});

test('cancelling ends the worker and its helpers', async (t) => {
  const workers = watch_workers(t);
  const library = await load({ workers: 3 });
  const controller = new AbortController();
  const model = new library.KMeans(ENDLESS);
  const fit = model.fit_async(MANY, { signal: controller.signal });
  await workers.reach(3);
  controller.abort();
  await assert.rejects(fit, { name: 'AbortError' });
  await Promise.all(workers.map(({ ended }) => ended));
  assert.equal(model.labels_, undefined);
});

test('a helper that crashes or vanishes changes nothing', async (t) => {
  const workers = watch_workers(t);
  const library = await load({ workers: 3 });
  const parameters = { ...STARTS, n_init: 12 };
  const fit = new library.KMeans(parameters).fit_async(MANY);
  await workers.reach(3);
  workers[1].emit('error', new Error('crash'));
  await workers[2].terminate();
  assert.ok(JSON.stringify(await fit) === JSON.stringify(new ml.KMeans(parameters).fit(MANY)));
});

test('idle workers do not keep Node running', () => {
  const program = `const ml = await (await import('cluster-playground')).load({ workers: 3 });
    const { X } = ml.make_blobs({ n_samples: 20000, random_state: 0 });
    await new ml.KMeans({ n_clusters: 40, n_init: 4, max_iter: 2 }).fit_async(X);
    console.log(process.getActiveResourcesInfo().filter((kind) => /Timeout|Port|Worker/.test(kind)));`;
  const said = execFileSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd: root,
  });
  assert.equal(String(said).trim(), '[]');
});

const { X, y } = ml.make_moons({ n_samples: 300, noise: 0.2, random_state: 0 });
const search_of = (library, grid = { kmeans__n_clusters: [2, 5, 20] }) =>
  new library.GridSearchCV(
    new library.Pipeline([
      ['scale', new library.StandardScaler()],
      ['kmeans', new library.KMeans({ random_state: 0 })],
      ['vote', new library.OneVsRestClassifier(new library.LogisticRegression())],
    ]),
    grid,
    { cv: 3 },
  );

test('a grid search fits in several workers, and finds the same to the bit', async (t) => {
  const expected = JSON.stringify(search_of(ml).fit(X, y));
  for (const count of [1, 3]) {
    const workers = watch_workers(t);
    const shares = [];
    const rows = X.tolist();
    const search = search_of(await load({ workers: count }));
    const fit = search.fit_async(rows, y, { on_progress: (share) => shares.push(share) });
    for (const row of rows) row.fill(0);
    assert.equal(await fit, search);
    assert.equal(JSON.stringify(search), expected);
    assert.deepEqual(
      shares,
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((tenths) => tenths / 10),
    );
    assert.equal(Math.min(workers.length, 3), count);
  }
});

test('a search that fails, is cancelled or is overtaken leaves the estimator alone', async () => {
  const failing = search_of(ml, { kmeans__n_clusters: [2, 900, 901] });
  await assert.rejects(failing.fit_async(X, y), { code: 'invalid_parameter', message: /900/ });
  await assert.rejects(failing.fit_async(X, y, { cv: 2 }), { code: 'invalid_parameter' });
  assert.equal(failing.best_params_, undefined);

  const search = search_of(ml);
  const controller = new AbortController();
  const options = { signal: controller.signal, on_progress: () => controller.abort() };
  await assert.rejects(search.fit_async(X, y, options), { name: 'AbortError' });
  assert.equal(search.best_params_, undefined);

  const earlier = search.fit_async(X, y);
  const later = JSON.stringify(search.fit(X.tolist().slice(0, 60), y.slice(0, 60)));
  assert.equal(JSON.stringify(await earlier), later);
});

test('cross-validation takes clusterers, scoring functions and estimators of your own', async () => {
  class Majority {
    get_params = () => ({});
    fit(X, y) {
      this.label = Math.round(y.reduce((sum, label) => sum + label) / y.length);
    }
    score = (X, y) => y.filter((label) => label === this.label).length / y.length;
  }
  const scoring = (model) => -model.inertia_;
  for (const args of [
    [new Majority(), X, y],
    [new ml.KMeans({ random_state: 0 }), X, null, { scoring, n_jobs: 1 }],
  ])
    assert.deepEqual(await ml.cross_val_score_async(...args), ml.cross_val_score(...args));
  const search = () =>
    new ml.GridSearchCV(new ml.KMeans({ random_state: 0 }), { n_clusters: [2, 3] });
  const found = await search().fit_async(X, { signal: new AbortController().signal });
  assert.equal(found.best_score_, search().fit(X).best_score_);
});
