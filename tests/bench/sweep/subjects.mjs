// What the sweep times: everything in the catalogue, and the options that select other code.
import { catalogue } from '../../support/catalogue.mjs';
import { ml } from '../../support/library.mjs';

const STEPS_TOLD = 50;
const RADIUS_QUERIES = 100;

/** The rows of a usual table, by name or by variant. The rest are about linear, and get 10,000. */
const USUAL_ROWS = [
  [100, /AffinityPropagation|MDS|TSNE/],
  [200, /Spectral|UMAP|Isomap|LocallyLinear|trustworthiness/],
  [500, /KMedoids|Diana|OPTICS|MeanShift|KernelDensity|SVM|MinCovDet|Elliptic|silhouette/],
  [500, /estimate_bandwidth|linkage=(average|complete)/],
  [2000, /DBSCAN|Agglomerative|linkage|Birch|Neighbors|LocalOutlier|Mixture|Fuzzy|Logistic/],
  [2000, /optics|Isolation|GridSearch|cross_val|OneVsRest/],
];

const VARIANTS = {
  AgglomerativeClustering: { linkage: ['single', 'average', 'complete', 'centroid'] },
  DBSCAN: { metric: ['manhattan'] },
  MeanShift: { kernel: ['gaussian'] },
  KernelDensity: { kernel: ['epanechnikov'] },
  SpectralClustering: { affinity: ['nearest_neighbors'] },
};

/** Values for whichever of these names a class or a function declares. */
function suited({ X, near, far }, { name, kind }) {
  const columns = X.shape[1];
  const components = kind === 'reduce' ? Math.min(2, columns) : name.startsWith('PCA') ? 1 : 8;
  return {
    random_state: 0,
    n_clusters: 8,
    n_components: name === 'SpectralClustering' ? undefined : components,
    eps: /^DBSCAN|optics/.test(name) ? near : undefined,
    radius: name === 'Isomap' ? undefined : near,
    n_neighbors: name === 'kneighbors_graph' ? 10 : undefined,
    cut_distance: near,
    bandwidth: name === 'MeanShift' ? far : far / 4,
    threshold: name === 'Birch' ? far / 2 : undefined,
    gamma: name === 'SpectralClustering' ? 1 / far ** 2 : undefined,
    novelty: true,
    n_samples: name === 'estimate_bandwidth' ? undefined : X.shape[0],
    n_features: columns,
  };
}

const declared = (parameters, values) =>
  Object.fromEntries(parameters.map(({ name }) => [name, values[name]]));

const first_rows = ({ data, shape: [rows, columns] }, most) => ({
  data: data.subarray(0, most * columns),
  shape: [Math.min(rows, most), columns],
});

/** The positional arguments of a call, by their declared names. */
function inputs_of({ name, inputs }, table, values, model) {
  const { X, y } = table;
  const labels = () => y;
  const guesses = () => y.map((label, i) => (i % 5 === 0 ? i % 50 : label));
  const makers = {
    // Among duplicates, the answer itself grows with the square of the rows.
    X: () => (name === 'radius_neighbors' ? first_rows(X, RADIUS_QUERIES) : X),
    Z: () => model.transform(X),
    X_embedded: () => ({
      data: X.data.filter((_, i) => i % X.shape[1] === 0),
      shape: [y.length, 1],
    }),
    y: labels,
    y_true: labels,
    labels,
    labels_true: labels,
    y_pred: guesses,
    labels_pred: guesses,
  };
  return inputs.map((input) => makers[input.name]?.() ?? values[input.name]);
}

function tell_steps(steps) {
  for (const step of steps) {
    if (step.index === Math.min(step.total, STEPS_TOLD)) return step.labels;
  }
}

function estimator_subject(entry, variant = {}) {
  return {
    name: [entry.name, ...Object.entries(variant).map((pair) => pair.join('='))].join(' '),
    *calls(table) {
      const values = { ...suited(table, entry), ...variant };
      const make = () => new ml[entry.name](declared(entry.parameters, values));
      const model = make();
      const inputs = inputs_of(entry.fit, table, values);
      yield ['fit', () => model.fit(...inputs)];
      for (const method of entry.methods) {
        const target = method.updates ? make() : model;
        const given = inputs_of(method, table, values, model);
        yield [method.name, () => target[method.name](...given)];
      }
      if (entry.id) yield ['steps', () => tell_steps(make().steps(...inputs))];
    },
  };
}

function function_subject(entry) {
  const takes = (name) => [...entry.inputs, ...entry.options].some((one) => one.name === name);
  return {
    name: entry.name,
    flat: !takes('X') && !takes('n_features'),
    *calls(table) {
      const values = suited(table, entry);
      if (takes('ordering')) {
        const { reachability_, core_distances_, ordering_ } = new ml.OPTICS().fit(table.X);
        values.reachability = reachability_;
        values.core_distances = core_distances_;
        values.ordering = ordering_;
      }
      const given = [...inputs_of(entry, table, values), declared(entry.options, values)];
      yield ['call', () => ml[entry.name](...given)];
    },
  };
}

const classifier = () => new ml.LinearDiscriminantAnalysis();
/** These are written in TypeScript, so the catalogue lacks them. */
const COMPOSITES = {
  Pipeline: (X, y) =>
    new ml.Pipeline([
      ['scale', new ml.StandardScaler()],
      ['classify', classifier()],
    ])
      .fit(X, y)
      .predict(X),
  OneVsRestClassifier: (X, y) => new ml.OneVsRestClassifier(classifier()).fit(X, y).predict(X),
  GridSearchCV: (X, y) => new ml.GridSearchCV(classifier(), { tol: [1e-4, 1e-3] }).fit(X, y),
  cross_val_score: (X, y) => ml.cross_val_score(classifier(), X, y),
};

/**
 * Each has a `name`, its `usual` rows, and `calls(table)`, which yields a name and a function for
 * each call to time. A `flat` one reads no features, so columns and shapes mean nothing to it.
 */
export const subjects = [
  ...catalogue.estimators.flatMap((entry) => [
    estimator_subject(entry),
    ...Object.entries(VARIANTS[entry.name] ?? {}).flatMap(([name, choices]) =>
      choices.map((choice) => estimator_subject(entry, { [name]: choice })),
    ),
  ]),
  ...catalogue.functions.filter(({ name }) => /^[a-z]/.test(name)).map(function_subject),
  ...Object.entries(COMPOSITES).map(([name, call]) => ({
    name,
    calls: ({ X, y }) => [['call', () => call(X, y)]],
  })),
].map((subject) => ({
  ...subject,
  usual: USUAL_ROWS.find(([, pattern]) => pattern.test(subject.name))?.[0] ?? 10_000,
}));
