// A small fitted model of every class, and all that a model answers.
import { catalogue } from './catalogue.mjs';
import { ml } from './library.mjs';

const blobs = ml.make_blobs({ n_samples: 24, n_features: 3, centers: 3, random_state: 1 });
export const X = blobs.X.tolist();
export const y = [...blobs.y].map((label) => ['ant', 'bee', '개미'][label]);
const NEW_ROWS = X.slice(0, 6).map((row) => row.map((x) => x + 0.25));

const WANTED = {
  random_state: 0,
  n_clusters: 3,
  n_components: 2,
  n_estimators: 3,
  n_neighbors: 8,
  perplexity: 5,
  branching_factor: 3,
  novelty: true,
};

const entry_of = (model) => catalogue.estimators.find(({ name }) => model instanceof ml[name]);
const named = (declared, values) =>
  Object.fromEntries(
    declared.filter(({ name }) => name in values).map(({ name }) => [name, values[name]]),
  );

const pipeline = () =>
  new ml.Pipeline([
    ['scale', new ml.StandardScaler()],
    ['kmeans', new ml.KMeans({ n_clusters: 3, random_state: 0 })],
    ['classify', new ml.OneVsRestClassifier(new ml.LogisticRegression())],
  ]);

/** Functions that each fit a new model, by the name of its class. */
export const EXAMPLES = {
  ...Object.fromEntries(
    catalogue.estimators.map(({ name, parameters, fit }) => [
      name,
      (wrap = (model) => model) =>
        wrap(new ml[name](named(parameters, WANTED))).fit(
          ...(fit.inputs[1]?.required ? [X, y] : [X]),
        ),
    ]),
  ),
  Pipeline: (wrap = (model) => model) => wrap(pipeline()).fit(X, y),
  OneVsRestClassifier: (wrap = (model) => model) =>
    wrap(new ml.OneVsRestClassifier(new ml.KNeighborsClassifier())).fit(X, y),
  GridSearchCV: (wrap = (model) => model) =>
    wrap(new ml.GridSearchCV(pipeline(), { kmeans__n_clusters: [2, 3] }, { cv: 2 })).fit(X, y),
};

/** A function for each of a model's methods, by name. With `updates`, those that go on fitting. */
export function calls_of(model, updates = false) {
  const methods =
    entry_of(model)?.methods ??
    ['predict', 'predict_proba'].map((name) => ({ name, inputs: [{ name: 'X' }], options: [] }));
  const inputs = {
    X: () => NEW_ROWS,
    y: () => y.slice(0, NEW_ROWS.length),
    Z: () => model.transform(NEW_ROWS),
    cut_distance: () => 3,
    n_samples: () => 4,
  };
  const call = (method) => () => {
    const options = named(method.options, { random_state: 0 });
    const last = Object.keys(options).length > 0 ? [options] : [];
    return model[method.name](...method.inputs.map(({ name }) => inputs[name]()), ...last);
  };
  return Object.fromEntries(
    methods
      .filter((method) => Boolean(method.updates) === updates)
      .map((method) => [method.name, call(method)]),
  );
}

export const answers_of = (model) =>
  Object.fromEntries(Object.entries(calls_of(model)).map(([name, call]) => [name, call()]));

/** The fitted attributes, but for those that are estimators. */
export const attributes_of = (model) =>
  Object.fromEntries(
    Object.entries(model).filter(([name]) => name.endsWith('_') && !name.includes('estimator')),
  );

/** Pushes every other model out of the engine's cache. */
export function forget_cached_models() {
  for (let i = 0; i < 10; i++) new ml.StandardScaler().fit_transform([[i], [1]]);
}
