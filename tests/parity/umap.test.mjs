// UMAP's graph against umap-learn's, its picture by quality, and its search against the exact one.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, flat, ml, same } from '../support/library.mjs';
import { seeded_random } from '../support/random.mjs';
import { python_with_umap } from '../support/reference.mjs';

const digits = ml.load_digits();
const DIGITS = digits.X.tolist();
const blobs = (n_samples, n_features, more) =>
  ml.make_blobs({ n_samples, n_features, centers: 4, random_state: 3, ...more });
/** Numbers that float32 holds, because umap-learn rounds its input to it. */
const ROWS = blobs(70, 6)
  .X.tolist()
  .map((row) => row.map(Math.fround));

const umap = (options) => new ml.UMAP({ random_state: 0, ...options });
const graph_of = (X, options) => umap({ n_epochs: 0, init: 'random', ...options }).fit(X).graph_;
const gap = (a, b) => Math.hypot(...a.map((x, j) => x - b[j]));

function dense({ data, indices, indptr, shape }) {
  return Array.from({ length: shape[0] }, (_, i) => {
    const row = Array(shape[1]).fill(0);
    for (let e = indptr[i]; e < indptr[i + 1]; e++) row[indices[e]] = data[e];
    return row;
  });
}

test("the names and defaults are umap-learn's", async () => {
  const theirs = await python_with_umap('import umap\nresult = umap.UMAP().get_params()');
  for (const [name, value] of Object.entries(new ml.UMAP().get_params()))
    assert.equal(value, name === 'n_jobs' ? null : theirs[name], name);
});

for (const [title, options, X = ROWS] of [
  ['the defaults', {}],
  ['cosine distance', { metric: 'cosine' }],
  ['correlation', { metric: 'correlation', n_neighbors: 8 }],
  ['Minkowski distance', { metric: 'minkowski', metric_kwds: { p: 3 } }],
  ['2 neighbours', { n_neighbors: 2 }],
  ['4 neighbours', { n_neighbors: 4 }],
  ['more neighbours than rows', {}, ROWS.slice(0, 9)],
  ['a partial intersection', { set_op_mix_ratio: 0.25 }],
  ['no local connectivity', { local_connectivity: 0 }],
  ['a fraction of local connectivity', { local_connectivity: 2.5 }],
  ['more local connectivity than the weights can hold', { local_connectivity: 6 }],
  ['a table of distances', { metric: 'precomputed' }, ml.pairwise_distances(ROWS).tolist()],
  ['copies of rows', { n_neighbors: 16 }, [...ROWS.slice(0, 30), ...ROWS.slice(0, 30)]],
]) {
  test(`the graph's weights are umap-learn's with ${title}`, async () => {
    const theirs = await python_with_umap(
      `
      import umap
      model = umap.UMAP(transform_mode="graph", **options).fit(np.array(X))
      result = model.graph_.toarray()`,
      { X, options },
    );
    // It works in float32, and stops its search for each scale at 1e-5.
    close(dense(graph_of(X, options)), theirs, 1e-4);
  });
}

test('the weights of four points on a line are those worked out by hand', () => {
  // Each point's two weights add up to log2(3), and the nearer has 1.
  const far = Math.log2(3) - 1;
  const both = 2 * far - far * far;
  close(dense(graph_of([[0], [1], [3], [7]], { n_neighbors: 3 })), [
    [0, 1, both, 0],
    [1, 0, 1, far],
    [both, 1, 0, 1],
    [0, far, 1, 0],
  ]);
});

test('the graph does not depend on the unit', () => {
  for (const unit of [1e-60, 1e60])
    close(dense(graph_of(ROWS.map((row) => row.map((x) => x * unit)))), dense(graph_of(ROWS)));
});

test('min_dist and spread give the curve that they give in umap-learn', async () => {
  const cases = [
    [0.1, 1],
    [0, 1],
    [1, 1],
    [0.5, 3],
  ];
  const curves = await python_with_umap(
    `
    from umap.umap_ import find_ab_params
    result = [find_ab_params(spread, min_dist) for min_dist, spread in cases]`,
    { cases },
  );
  // One small step, before rounding can grow.
  const step = (options) =>
    umap({ n_epochs: 2, learning_rate: 0.01, negative_sample_rate: 0, ...options }).fit(ROWS)
      .embedding_;
  for (const [i, [min_dist, spread]] of cases.entries()) {
    const [a, b] = curves[i];
    close(step({ min_dist, spread }), step({ a, b }), 1e-4);
    assert.throws(() => close(step({ min_dist, spread }), step({ a: 1.1 * a, b }), 1e-4));
  }
});

test('a link pulls by the gradient of its cross-entropy', () => {
  const [a, b, learning_rate] = [1.5, 0.8, 0.5];
  const places = umap({
    ...{ a, b, learning_rate, n_neighbors: 2, n_components: 1, negative_sample_rate: 0 },
    init: [[0], [10]],
    n_epochs: 2,
  }).fit_transform([[0], [1]]);
  // It is due in the second epoch, at half the rate, and pulls once from each end.
  const pull = (2 * a * b * 10 ** (2 * b - 1)) / (1 + a * 10 ** (2 * b));
  close(places, [pull * learning_rate, 10 - pull * learning_rate], 1e-3);
});

test("the picture is as trustworthy as umap-learn's, and as wide", async () => {
  const X = DIGITS.slice(0, 150);
  const n_epochs = 60;
  const theirs = await python_with_umap(
    `
    import umap
    result = umap.UMAP(n_epochs=n_epochs, random_state=0).fit_transform(np.array(X))`,
    { X, n_epochs },
  );
  const ours = umap({ n_epochs }).fit_transform(X);
  const trust = (places) => ml.trustworthiness(X, places, { n_neighbors: 10 });
  assert.ok(trust(ours) > trust(theirs) - 0.01, `${trust(ours)} against ${trust(theirs)}`);
  const spacing = (places) =>
    flat(new ml.NearestNeighbors().fit(places).kneighbors().distances).reduce((x, y) => x + y);
  close(spacing(ours) / spacing(theirs), 1, 0.2);
});

test('every start and every width gives a trustworthy picture of the digits', () => {
  const X = DIGITS.slice(0, 600);
  for (const options of [
    {},
    { init: 'pca' },
    { init: 'random' },
    { n_components: 3 },
    { n_components: 10, min_dist: 0 },
    { metric: 'cosine', force_approximation_algorithm: true },
  ]) {
    const trust = ml.trustworthiness(X, umap(options).fit_transform(X));
    assert.ok(trust > 0.98, `${trust} with ${JSON.stringify(options)}`);
  }
});

test('the spectral start lays a path out in its order, and the pieces of a graph apart', () => {
  const path = Array.from({ length: 200 }, (_, i) => [i]);
  const start = flat(umap({ n_epochs: 0, n_components: 1, n_neighbors: 5 }).fit_transform(path));
  const steps = [20, 60, 100, 140].map((i) => Math.sign(start[i + 40] - start[i]));
  assert.equal(new Set(steps).size, 1);

  const { X, y } = blobs(200, 5, { cluster_std: 0.1 });
  assert.ok(ml.silhouette_score(umap({ n_epochs: 0 }).fit_transform(X), y) > 0.4);
});

test('HDBSCAN finds groups of very unequal density in the picture', () => {
  const { X, y } = blobs(600, 40, { cluster_std: [0.1, 0.3, 1, 2] });
  const labels = new ml.HDBSCAN({ min_cluster_size: 30 }).fit_predict(umap().fit_transform(X));
  assert.equal(ml.adjusted_rand_score(y, labels), 1);
});

test('transform puts new digits among their own kind', () => {
  const model = umap().fit(DIGITS.slice(0, 1200));
  const vote = new ml.KNeighborsClassifier().fit(model.embedding_, digits.y.slice(0, 1200));
  assert.ok(vote.score(model.transform(DIGITS.slice(1200)), digits.y.slice(1200)) > 0.92);
});

test("a new row's place depends on no other, and a fitted row keeps its own", () => {
  const fitted = [...DIGITS.slice(0, 200), DIGITS[0]];
  const model = umap().fit(fitted);
  const fresh = DIGITS.slice(200, 270);
  const together = model.transform(fresh).tolist();
  same(model.transform(fresh.toReversed()), together.toReversed());
  same(model.transform([fresh[37]]), together[37]);
  same(model.transform(fitted), model.embedding_);
  same(model.transform(fitted.slice(5, 9)), model.embedding_.tolist().slice(5, 9));
  assert.notDeepEqual(umap({ transform_seed: 1 }).fit(fitted).transform(fresh).tolist(), together);
});

test('transform takes distances to the fitted rows', () => {
  const [fitted, fresh] = [ROWS.slice(0, 60), ROWS.slice(60)];
  const options = { init: 'random' };
  const table = umap({ ...options, metric: 'precomputed' }).fit(ml.pairwise_distances(fitted));
  const distances = fresh.map((row) => fitted.map((other) => gap(row, other)));
  close(table.transform(distances), umap(options).fit(fitted).transform(fresh));
});

test('a row that is cut off is reported, and still has a place', () => {
  const X = [...ROWS, ROWS[0].map((x) => x + 1000)];
  const model = umap({ disconnection_distance: 100 }).fit(X);
  assert.match(model.warnings_.join(), /^1 point has no link/);
  same(dense(model.graph_).at(-1), Array(X.length).fill(0));
  const far = model.transform([ROWS[0].map((x) => x - 1000)]);
  assert.ok(flat([model.embedding_, far]).every(Number.isFinite));
});

test('extreme settings give finite places', () => {
  for (const options of [
    { learning_rate: 1e6, repulsion_strength: 1e6 },
    { a: 1e300, b: 100 },
    { a: 1e-300, b: 1e-300 },
    { spread: 1e-6, min_dist: 1e-6 },
    { spread: 1e6 },
    { set_op_mix_ratio: 0, n_neighbors: 2 },
    { disconnection_distance: 0 },
    { local_connectivity: 1e300 },
    { n_components: 100 },
    { n_epochs: 1 },
  ]) {
    const model = umap({ n_epochs: 30, ...options });
    for (const { message } of model.steps(ROWS)) assert.doesNotMatch(message, /NaN|∞|[{}]/);
    const places = flat([model.embedding_, model.transform([ROWS[0].map((x) => x + 1)])]);
    assert.ok(places.every(Number.isFinite), JSON.stringify(options));
  }
});

test('settings that contradict each other are refused by name', () => {
  const refuses = (options, message, X = ROWS) =>
    assert.throws(() => umap(options).fit(X), { code: 'invalid_parameter', message });
  refuses({ min_dist: 2 }, /min_dist is 2, but must be at most spread/);
  refuses({ a: 1 }, /both a and b/);
  refuses({ init: [[0, 0]] }, /init/);
  refuses({ init: 'pca', metric: 'precomputed' }, /spectral/, ml.pairwise_distances(ROWS));
});

/** The share of the exact graph's links that the approximate one has, and what the model says. */
function recall_of(X, options) {
  const exact = graph_of(X, options);
  const model = umap({ ...options, n_epochs: 0, init: 'random' });
  const { graph_ } = model.set_params({ force_approximation_algorithm: true }).fit(X);
  const links = ({ indices, indptr }, i) => indices.subarray(indptr[i], indptr[i + 1]);
  let found = 0;
  for (let i = 0; i < exact.shape[0]; i++)
    found += links(exact, i).filter((j) => links(graph_, i).includes(j)).length;
  return { found: found / exact.indices.length, model };
}

test('approximate neighbours are nearly the exact ones, on awkward tables too', () => {
  const rows = blobs(1500, 13).X.tolist();
  for (const [title, X, options] of [
    ['plain', rows],
    ['cosine', rows, { metric: 'cosine' }],
    ['Manhattan', rows, { metric: 'manhattan' }],
    ['many neighbours', rows.slice(0, 500), { n_neighbors: 60 }],
    ['an offset', rows.map((row) => row.map((x) => x + 1e9))],
    ['tiny', rows.map((row) => row.map((x) => x * 1e-80))],
    ['a wild row', [rows[0].map((x) => x * 1e90), ...rows]],
    ['unequal columns', rows.map((row) => row.map((x, j) => x * 10 ** -j))],
    ['three rows', rows.slice(0, 3)],
  ]) {
    const { found, model } = recall_of(X, options);
    assert.ok(found > 0.99 && model.neighbor_recall_ > 0.99, `${title}: ${found}`);
  }
});

test('the recall that is reported is the true one, where the search misses some', () => {
  const random = seeded_random(1);
  const noise = Array.from({ length: 2500 }, () => Array.from({ length: 64 }, random));
  const { found, model } = recall_of(noise, { n_neighbors: 6 });
  assert.ok(found < 0.95);
  close(model.neighbor_recall_, found, 0.05);
  assert.match(model.warnings_.join(), /approximate.* found \d+(\.\d+)?% of the true/);
  const exact = umap({ n_epochs: 0 }).fit(ROWS);
  assert.deepEqual([exact.neighbor_recall_, exact.warnings_], [1, []]);
});

test('the steps show the graph, and then the layout settling', () => {
  const steps = [...umap().steps(DIGITS.slice(0, 300))];
  same([...new Set(steps.map(({ line }) => line))], [1, 2, 3, 4, 5, 6]);
  assert.match(steps[0].message, /its 14 nearest neighbours/);
  assert.match(steps.at(-1).message, /After 500 rounds/);
});
