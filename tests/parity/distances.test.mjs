// Every metric, and precomputed distances, in everything that takes them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { catalogue } from '../support/catalogue.mjs';
import { close, col, flat, ml, partition, same } from '../support/library.mjs';
import { attributes_of } from '../support/models.mjs';
import { seeded_random } from '../support/random.mjs';
import { python } from '../support/reference.mjs';

const BOOLEAN = ['jaccard', 'dice', 'rogerstanimoto', 'sokalsneath', 'yule'];
const choices_of = ({ parameters }) =>
  parameters.find(({ name }) => name === 'metric')?.choices ?? [];
const METRICS = choices_of(catalogue.estimators.find(({ name }) => name === 'Diana'));
const TAKING_TABLES = catalogue.estimators.filter((entry) =>
  choices_of(entry).includes('precomputed'),
);

const { X, y } = ml.make_blobs({ n_samples: 150, n_features: 5, centers: 4, random_state: 3 });
const random = seeded_random(7);
/** Counts with many zeros, in three groups, of which some rows are equal. */
const COUNTS = Array.from({ length: 120 }, (_, i) =>
  Array.from({ length: 12 }, (_, j) =>
    random() < (j % 3 === i % 3 ? 0.9 : 0.1) ? Math.ceil(2 * random()) : 0,
  ),
).concat(Array(30).fill([1, 0, 0, 2, 0, 0, 1, 0, 0, 1, 0, 0]));

function data_for(metric) {
  if (metric === 'haversine') return X.tolist().map(([a, b]) => [a / 10, b / 5]);
  return metric === 'hamming' || BOOLEAN.includes(metric) ? COUNTS : X.tolist();
}

/** Its descent magnifies rounding, and a table has no greatest distance to cut links at. */
const UMAP_GRAPH = { n_epochs: 0, init: 'random', disconnection_distance: Infinity };

/** What a fit gives, but for the attributes that hold rows of X. */
function outcome(name, parameters, data) {
  const declared = new ml[name]().get_params();
  const own = name === 'UMAP' && { ...UMAP_GRAPH, metric_kwds: parameters.metric_params };
  const given = Object.entries({ ...parameters, ...own }).filter(([key]) => key in declared);
  const model = new ml[name](Object.fromEntries(given));
  model.fit(...(name === 'KNeighborsClassifier' ? [data, y] : [data]));
  const attributes = attributes_of(model);
  for (const key of ['components_', 'n_features_in_']) Reflect.deleteProperty(attributes, key);
  return { ...attributes, ...model.kneighbors?.() };
}

const SETTINGS = {
  minkowski: { p: 3, w: Float64Array.of(1, 0, 2, 0.5, 3) },
  seuclidean: { V: [1, 2, 3, 4, 5] },
  mahalanobis: { VI: new ml.PCA().fit(X).get_precision() },
};

for (const metric of METRICS) {
  const data = data_for(metric);
  const metric_params = SETTINGS[metric] ?? {};
  const options = { metric, ...metric_params };
  const table = ml.pairwise_distances(data, options);

  test(`pairwise_distances and the silhouette with ${metric} are scikit-learn's`, async () => {
    const others = data.slice(0, 9);
    const expected = await python(
      `
      from sklearn.metrics import pairwise_distances, silhouette_score
      data, others = np.array(data), np.array(others)
      result = (pairwise_distances(data, **options), pairwise_distances(others, data, **options),
                silhouette_score(data, y, **options), pairwise_distances(data, metric=options["metric"]))`,
      { data, others, y, options },
    );
    close(table, expected[0]);
    close(ml.pairwise_distances(others, data, options), expected[1]);
    close(ml.silhouette_score(data, y, options), expected[2]);
    close(ml.pairwise_distances(data, { metric }), expected[3]);
  });

  test(`${metric} and its table give the same in every estimator`, () => {
    const sorted = table.data.toSorted();
    // Off the ties, which a radius in other units could round either way.
    const eps = sorted[Math.round(0.08 * sorted.length)] * (1 + 1e-9) + 1e-12;
    const parameters = { eps, linkage: 'average', max_iter: 5, random_state: 0, n_neighbors: 12 };
    for (const { name } of TAKING_TABLES.filter(({ name }) => name !== 'TSNE')) {
      const direct = outcome(name, { ...parameters, metric, metric_params }, data);
      const listed = outcome(name, { ...parameters, metric: 'precomputed' }, table);
      for (const key of Object.keys(direct))
        close(listed[key], direct[key], 1e-6, `${name}'s ${key}`);
    }
  });

  test(`searches with ${metric} find what the table holds, and every story can be told`, () => {
    const search = new ml.NearestNeighbors({ metric, metric_params }).fit(data);
    const rows = table.tolist();
    const radius = rows[0].toSorted((a, b) => a - b)[20] * (1 + 1e-9);
    const { distances } = search.kneighbors(data, { n_neighbors: 7 });
    close(
      distances,
      rows.map((row) => row.toSorted((a, b) => a - b).slice(0, 7)),
    );
    search.radius_neighbors(data, { radius }).indices.forEach((found, i) => {
      same(
        found.toSorted(),
        [...rows[i].keys()].filter((j) => rows[i][j] <= radius),
      );
    });
    for (const name of ['DBSCAN', 'HDBSCAN', 'OPTICS', 'KMedoids', 'Diana']) {
      const model = new ml[name]({ metric, metric_params });
      const steps = [...model.steps(data.slice(0, 30))];
      for (const { message } of steps) assert.doesNotMatch(message, /NaN|[{}]/);
      same(steps.at(-1).labels, model.labels_);
    }
  });
}

const TABLE = ml.pairwise_distances(X, { metric: 'manhattan' });

test("precomputed distances give scikit-learn's results", async () => {
  const queries = ml.pairwise_distances(
    X.tolist().map((row) => row.map((x) => x + 0.3)),
    X,
    { metric: 'manhattan' },
  );
  const expected = await python(
    `
    from sklearn import cluster, manifold, neighbors
    given = dict(metric="precomputed")
    result = dict(
      dbscan=cluster.DBSCAN(4, **given).fit_predict(D),
      hdbscan=cluster.HDBSCAN(10, copy=True, **given).fit_predict(D),
      optics=cluster.OPTICS(**given).fit(D).reachability_,
      trees=[cluster.AgglomerativeClustering(9, linkage=linkage, **given).fit_predict(D)
             for linkage in ("single", "complete", "average")],
      lof=neighbors.LocalOutlierFactor(novelty=True, **given).fit(D).score_samples(queries),
      votes=neighbors.KNeighborsClassifier(60, weights="distance", **given).fit(D, y).predict_proba(queries),
      isomap=manifold.Isomap(n_neighbors=50, **given).fit(D).transform(queries),
      trust=manifold.trustworthiness(D, X[:, :2], **given))`,
    { D: TABLE, X, y, queries },
  );
  const metric = 'precomputed';
  same(new ml.DBSCAN({ eps: 4, metric }).fit_predict(TABLE), expected.dbscan);
  const dense = new ml.HDBSCAN({ min_cluster_size: 10, metric }).fit_predict(TABLE);
  same(partition(dense), partition(expected.hdbscan));
  close(new ml.OPTICS({ metric }).fit(TABLE).reachability_, expected.optics);
  ['single', 'complete', 'average'].forEach((linkage, i) => {
    const tree = new ml.AgglomerativeClustering({ n_clusters: 9, linkage, metric });
    same(tree.fit_predict(TABLE), expected.trees[i], linkage);
  });
  const detector = new ml.LocalOutlierFactor({ novelty: true, metric }).fit(TABLE);
  close(detector.score_samples(queries), expected.lof);
  const voters = new ml.KNeighborsClassifier({ n_neighbors: 60, weights: 'distance', metric });
  close(voters.fit(TABLE, y).predict_proba(queries), expected.votes);
  close(new ml.Isomap({ n_neighbors: 50, metric }).fit(TABLE).transform(queries), expected.isomap);
  const plane = X.tolist().map((row) => row.slice(0, 2));
  close(ml.trustworthiness(TABLE, plane, { metric }), expected.trust);
});

test('t-SNE of a table is that of its metric, and cannot start from PCA', () => {
  const embed = (metric, data) =>
    new ml.TSNE({ metric, init: 'random', max_iter: 250, random_state: 0 }).fit_transform(data);
  same(embed('precomputed', TABLE), embed('manhattan', X));
  assert.throws(() => new ml.TSNE({ metric: 'precomputed' }).fit(TABLE), {
    code: 'invalid_parameter',
    message: /Set init to 'random'/,
  });
});

for (const { name, id } of TAKING_TABLES) {
  const usable = {
    TSNE: { init: 'random', perplexity: 2 },
    AgglomerativeClustering: { linkage: 'complete' },
  };
  const make = () => new ml[name]({ metric: 'precomputed', ...usable[name] });
  const fit = (table) =>
    make().fit(...(name === 'KNeighborsClassifier' ? [table, table.map(() => 0)] : [table]));
  const changed = (row, column, value) => {
    const table = ml.pairwise_distances(col(0, 1, 2, 4, 8, 9, 11, 15)).tolist();
    table[row][column] = value;
    return table;
  };

  test(`${name} refuses what is no table of distances, but allows for rounding`, () => {
    const refuses = (table, message) =>
      assert.throws(() => fit(table), { code: 'invalid_data', message });
    refuses(changed(0, 0, 0).slice(1), /square, but it is 7 × 8/);
    refuses(changed(2, 2, 1), /row 2, column 2 holds 1/);
    refuses(changed(1, 3, -3), /row 1, column 3 holds .3/);
    if (['HDBSCAN', 'AgglomerativeClustering', 'MDS'].includes(name))
      refuses(changed(3, 1, 5), /symmetric, but row 3, column 1 holds 5/);
    for (const table of [changed(2, 2, -2e-16), changed(3, 1, 3 + 1e-12)])
      assert.ok(!flat(Object.values(attributes_of(fit(table)))).some(Number.isNaN));
    for (const { message, labels } of id ? make().steps(changed(0, 0, 0)) : []) {
      assert.doesNotMatch(message, /NaN|[{}]/);
      assert.equal(labels.length, 8);
    }
  });
}

test('metric_params must suit the metric, and so must a tree that is asked for', () => {
  const distances = (options) => new ml.NearestNeighbors(options).fit(X).kneighbors().distances;
  same(distances({ metric_params: { p: 3 } }), distances({ p: 3 }));
  same(distances({ p: 3, metric_params: {} }), distances({ p: 3 }));
  const V = new ml.PCA().fit(X).get_covariance();
  const mahalanobis = (metric_params) => distances({ metric: 'mahalanobis', metric_params });
  close(mahalanobis({ V }), mahalanobis(SETTINGS.mahalanobis));
  assert.throws(() => mahalanobis(null), /needs VI/);
  for (const name of ['V', 'VI'])
    assert.throws(() => mahalanobis({ [name]: Array(5).fill(Array(5).fill(-1)) }), /definite/);
  assert.throws(() => distances({ metric_params: { w: [1, 2] } }), /w has the shape/);
  assert.throws(() => distances({ metric_params: { V } }), /no use for V/);
  assert.throws(() => distances({ metric_params: { q: 1 } }), /has no option q/);
  assert.throws(() => distances({ metric: 'hamming', algorithm: 'kd_tree' }), /Leave algorithm/);
  same(distances({ metric: 'cosine', algorithm: 'kd_tree' }), distances({ metric: 'cosine' }));
  assert.throws(() => distances({ metric_params: { p: 0.5 } }), /p is 0.5/);
});

test('a row without a direction is refused for correlation', () => {
  const rows = [
    [1, 2],
    [3, 3],
  ];
  assert.throws(() => ml.pairwise_distances(rows, { metric: 'correlation' }), /Row 1 of X/);
});

test('haversine speaks up about degrees', () => {
  const degrees = [
    [0.5, 127],
    [37.57, 126.98],
    [35.18, 129.08],
  ];
  const radians = degrees.map((place) => place.map((angle) => (angle * Math.PI) / 180));
  const metric = 'haversine';
  const message = /^Row 1 has the latitude 37.57, .* radians/;
  for (const name of ['DBSCAN', 'NearestNeighbors', 'KernelDensity'])
    assert.match(new ml[name]({ metric }).fit(degrees).warnings_[0], message);
  const search = new ml.NearestNeighbors({ metric, n_neighbors: 1 }).fit(radians);
  assert.deepEqual(search.warnings_, []);
  search.kneighbors(degrees);
  assert.match(search.warnings_[0], message);
  assert.throws(() => ml.pairwise_distances(radians, degrees, { metric }), { message });
  assert.throws(() => ml.silhouette_score(degrees, [0, 1, 1], { metric }), { message });
});

test('a clustering that finds only noise says so', () => {
  const apart = col(0, 10, 20, 30, 40, 50);
  assert.match(new ml.DBSCAN().fit(apart).warnings_.join(), /every label is -1. eps is in/);
  assert.match(new ml.HDBSCAN().fit(apart).warnings_.join(), /every label is -1/);
  assert.deepEqual(new ml.DBSCAN({ eps: 20 }).fit(apart).warnings_, []);
});
