// The engine's memory never shrinks, so its size shows the most that was ever in use.
import assert from 'node:assert/strict';
import { mock, test } from 'node:test';

const instantiate = mock.method(WebAssembly, 'instantiate');
const { col, ml, same } = await import('../support/library.mjs');
const { exports } = await instantiate.mock.calls[0].result;
const memory = Object.values(exports).find((each) => each instanceof WebAssembly.Memory);

function assert_within(megabytes) {
  const used = memory.buffer.byteLength / 1e6;
  assert.ok(used < megabytes, `the engine took ${used} MB`);
}

const line = (rows) => ({
  data: Float64Array.from({ length: rows }, (_, i) => i),
  shape: [rows, 1],
});

test('an answer past the limit on matrices is refused before it is made', () => {
  const [many, some] = [line(300_000), line(200)];
  const labels = some.data.map((i) => i % 180);
  const k = { n_clusters: 180, random_state: 0 };
  const calls = [
    ...['KMeans', 'MiniBatchKMeans', 'BisectingKMeans', 'KMedoids'].map(
      (name) => () => new ml[name](k).fit(some).transform(many),
    ),
    () => new ml.FuzzyCMeans(k).fit(some).predict_proba(many),
    () => new ml.Birch({ threshold: 0.1 }).fit(some).transform(many),
    () => new ml.GaussianMixture({ n_components: 180 }).fit(some).predict_proba(many),
    () => new ml.KNeighborsClassifier().fit(some, labels).predict_proba(many),
    () => new ml.LogisticRegression({ max_iter: 1 }).fit(some, labels).predict_proba(many),
    () => new ml.Isomap({ n_components: 180 }).fit(some).transform(many),
    () => new ml.LocallyLinearEmbedding({ n_components: 180 }).fit(some).transform(many),
    () => new ml.NearestNeighbors({ n_neighbors: 180 }).fit(some).kneighbors(many),
    () => new ml.NearestNeighbors({ radius: 500 }).fit(many).radius_neighbors(many),
    () => ml.radius_neighbors_graph(many, 500),
    () => ml.pairwise_distances(many, some),
  ];
  for (const call of calls)
    assert.throws(call, { code: 'too_large', message: /50,000,000/ }, String(call));
  assert_within(80);
});

test('finished runs of steps() are let go, and their steps can still be read', () => {
  const { X } = ml.make_blobs({ n_samples: 200_000, random_state: 0 });
  const model = new ml.KMeans({ n_clusters: 3, max_iter: 2 });
  const first = [...model.steps(X)];
  const labels = model.labels_;
  for (let run = 0; run < 60; run++) model.steps(X).next();
  assert_within(200);
  same(first.at(-1).labels, labels);
});

test('a run that is made again tells the same steps, whatever became of its input', () => {
  const X = col(0, 1, 10, 11, 20, 21);
  const model = new ml.KMeans({ n_clusters: 3, init: 'random' });
  const steps = [...model.steps(X)];
  X.fill([0]);
  for (let run = 0; run < 40; run++) new ml.DBSCAN().steps(X);
  same(steps.at(-1).centers, model.cluster_centers_);
});
