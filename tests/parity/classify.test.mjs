import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const blobs = (n_samples, n_features, centers) =>
  ml.make_blobs({ n_samples, n_features, centers, cluster_std: 6, random_state: n_samples });

const IMPORTS = `from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
def logistic(**options):
    return LogisticRegression(**{"solver": "newton-cg", "tol": 1e-12, "max_iter": 1000, **options})
`;
const sklearn = (code, variables) => python(IMPORTS + code, variables);
const METHODS = ['predict', 'predict_proba', 'decision_function'];

test('LogisticRegression reaches the optimum', async () => {
  const cases = [
    [100, 1, 2, {}],
    [150, 2, 3, { C: 0.01 }],
    [201, 5, 4, { fit_intercept: false }],
    [120, 30, 5, { C: 10 }],
    [90, 3, 2, { solver: 'liblinear' }],
    [130, 2, 3, { class_weight: 'balanced' }],
    [140, 2, 2, { penalty: null }],
    [60, 320, 3, { C: 0.001 }],
  ];
  for (const [n, d, classes, options] of cases) {
    const { X, y } = blobs(n, d, classes);
    const sample_weight = Float64Array.from(y, (label, i) => 1 + label + (i % 3));
    const theirs = await sklearn(
      `model = logistic(**options).fit(X, y, sample_weight=sample_weight)
result = {name: getattr(model, name)(X) for name in METHODS}
result.update(coef=model.coef_, intercept=model.intercept_, score=model.score(X, y))`,
      { X, y, options, sample_weight, METHODS },
    );
    const model = new ml.LogisticRegression(options).fit(X, y, { sample_weight });
    const what = `${n} × ${d}`;
    assert.deepEqual(model.warnings_, [], what);
    close(model.coef_, theirs.coef, 1e-6, `${what} coef_`);
    close(model.intercept_, theirs.intercept, 1e-6, `${what} intercept_`);
    for (const name of METHODS) close(model[name](X), theirs[name], 1e-6, `${what} ${name}`);
    close(model.score(X, y), theirs.score);
  }
});

test('LogisticRegression copes with any scale, separable classes and text labels', () => {
  const y = ['a', 'a', 'b', 'b', 'c', 'c'];
  for (const scale of [1, 1e6, 1e90]) {
    const X = [0, 1, 5, 6, 10, 11].map((x) => [x * scale, x * scale, 7]);
    for (const penalty of ['l2', null]) {
      assert.deepEqual(new ml.LogisticRegression({ penalty }).fit(X, y).predict(X), y);
    }
  }
  const short = new ml.LogisticRegression({ max_iter: 1 }).fit(col(0, 1, 2, 3, 4, 5), y);
  assert.match(short.warnings_[0], /max_iter/);
  assert.throws(() => new ml.LogisticRegression().fit(col(1, 2), [1, 1]), /2 different labels/);
  assert.throws(() => new ml.LogisticRegression({ penalty: 'l1' }), { code: 'invalid_parameter' });
});

test('LogisticRegression is not moved by a far row that it gets right', () => {
  const { X, y } = ml.make_blobs({ n_samples: 200, centers: 3, cluster_std: 3, random_state: 0 });
  const near = new ml.LogisticRegression().fit(X, y);
  const far = [[3e9, -1e9]];
  const model = new ml.LogisticRegression().fit(
    [...X.tolist(), ...far],
    [...y, ...near.predict(far)],
  );
  close(model.coef_, near.coef_);
  assert.deepEqual(model.warnings_, []);
});

test('LogisticRegression reaches the optimum however far one row is', async () => {
  for (const classes of [2, 3]) {
    const { X, y } = blobs(200, 3, classes);
    const near = new ml.LogisticRegression().fit(X, y);
    const [favoured] = near.predict([[1e6, 0, 0]]);
    // A row on the wrong side of two classes forbids any slope along its column.
    const level = await sklearn('result = logistic().fit(X[:, 1:], y).predict_proba(X[:, 1:])', {
      X,
      y,
    });
    for (const distance of [1e7, 1e9, 1e12, 1e15, 1e30, 1e99]) {
      const far = [distance, 0, 0];
      for (let label = 0; label < classes; label++) {
        const what = `class ${label} of ${classes} at ${distance}`;
        const model = new ml.LogisticRegression().fit([...X.tolist(), far], [...y, label]);
        assert.deepEqual(model.warnings_, [], what);
        same(model.predict([far]), [label], what);
        if (label === favoured) close(model.coef_, near.coef_, 1e-6, what);
        else if (classes === 2) close(model.predict_proba(X), level, 1e-4, what);
      }
    }
  }
});

test('LogisticRegression names a far row that it cannot fit', () => {
  const { X, y } = blobs(200, 3, 2);
  const rows = [...X.tolist(), [1e99, 0, 0], [1e50, 0, 0]];
  const model = new ml.LogisticRegression().fit(rows, [...y, 0, 1]);
  assert.match(model.warnings_.join(), /^Row 200 .* far from the others/);
});

test('OneVsRestClassifier', async () => {
  for (const classes of [2, 4]) {
    const { X, y: codes } = blobs(120, 3, classes);
    const y = codes.map((code) => 10 - 3 * code);
    const theirs = await sklearn(
      `model = OneVsRestClassifier(logistic()).fit(X, y)
result = {name: getattr(model, name)(X) for name in METHODS}
result["votes"] = OneVsRestClassifier(KNeighborsClassifier()).fit(X, y).predict(X)`,
      { X, y, METHODS },
    );
    const model = new ml.OneVsRestClassifier(new ml.LogisticRegression()).fit(X, y);
    for (const name of METHODS) close(model[name](X), theirs[name], 1e-6, name);
    const voters = new ml.OneVsRestClassifier(new ml.KNeighborsClassifier()).fit(X, y);
    same(voters.predict(X), theirs.votes);
  }
});

test('train_test_split and accuracy_score', async () => {
  const { X, y } = blobs(103, 2, 4);
  const cases = [
    {},
    { test_size: 0.2 },
    { train_size: 0.33 },
    { train_size: 40, test_size: 7 },
    { shuffle: false },
    { stratify: y },
    { stratify: y, train_size: 0.3, test_size: 0.1 },
  ];
  for (const [random_state, given] of cases.entries()) {
    const options = { ...given, random_state };
    const theirs = await sklearn('result = train_test_split(X, y, **options)', { X, y, options });
    Object.values(ml.train_test_split(X, y, options)).forEach((part, i) => same(part, theirs[i]));
  }
  assert.deepEqual(Object.keys(ml.train_test_split(X, { test_size: 3 })), ['X_train', 'X_test']);
  assert.throws(() => ml.train_test_split(X, y, { test_size: 103 }), /test_size/);
  same(ml.accuracy_score(['a', 'b', 'c'], ['a', 'b', 'b'], { sample_weight: [1, 2, 1] }), 0.75);
  assert.throws(() => ml.accuracy_score([1, 2], [1]), /y_pred has 1 label/);
});

test('cross_val_score stratifies the folds of classifiers only', async () => {
  const { X, y } = blobs(107, 3, 5);
  const theirs = await sklearn(
    `result = [cross_val_score(logistic(), X, y),
    cross_val_score(KNeighborsClassifier(), X, y, cv=7, scoring="accuracy"),
    cross_val_score(KMeans(3, random_state=0), X, y, cv=4)]`,
    { X, y },
  );
  close(ml.cross_val_score(new ml.LogisticRegression(), X, y), theirs[0]);
  const voter = new ml.KNeighborsClassifier();
  close(ml.cross_val_score(voter, X, y, { cv: 7, scoring: 'accuracy' }), theirs[1]);
  const kmeans = new ml.KMeans({ n_clusters: 3, random_state: 0 });
  close(ml.cross_val_score(kmeans, X, y, { cv: 4 }), theirs[2]);
  assert.equal(kmeans.labels_, undefined);
});

const on_centres = (n_clusters, random_state, classifier) =>
  new ml.Pipeline([
    ['kmeans', new ml.KMeans({ n_clusters, random_state })],
    ['classifier', classifier],
  ]);

test('GridSearchCV over a Pipeline', async () => {
  const { X, y } = blobs(150, 4, 4);
  const grid = { kmeans__n_clusters: [2, 3, 8], classifier__C: [0.001, 1] };
  const columns = ['mean_test_score', 'std_test_score', 'rank_test_score', 'split2_test_score'];
  const theirs = await sklearn(
    `pipeline = Pipeline([("kmeans", KMeans(random_state=0)), ("classifier", logistic())])
search = GridSearchCV(pipeline, grid, cv=3).fit(X, y)
result = {name: search.cv_results_[name] for name in columns + ["params"]}
result.update(best=search.best_params_, score=search.best_score_, predicted=search.predict(X))`,
    { X, y, grid, columns },
  );
  const pipeline = on_centres(8, 0, new ml.LogisticRegression());
  const search = new ml.GridSearchCV(pipeline, grid, { cv: 3 }).fit(X, y);
  for (const name of columns) close(search.cv_results_[name], theirs[name], 1e-9, name);
  assert.deepEqual(search.cv_results_.params, theirs.params);
  assert.deepEqual(search.best_params_, theirs.best);
  close(search.best_score_, theirs.score);
  same(search.predict(X), theirs.predicted);
  assert.ok(search.best_estimator_ instanceof ml.Pipeline);
  assert.equal(pipeline.named_steps.kmeans.labels_, undefined);
});

test('composites refuse what they cannot do', () => {
  const { X, y } = blobs(30, 2, 2);
  const model = new ml.LogisticRegression();
  const refused = (call, message, code = 'invalid_parameter') =>
    assert.throws(call, { code, message });
  refused(() => new ml.Pipeline([model]), /pairs/);
  refused(() => new ml.OneVsRestClassifier({}), /must be an estimator/);
  refused(() => new ml.OneVsRestClassifier(model).predict(X), /not fitted/, 'not_fitted');
  refused(() => new ml.GridSearchCV(model, { C: [1] }).predict(X), /not fitted/, 'not_fitted');
  refused(() => new ml.GridSearchCV(model, { C: 1 }).fit(X, y), /param_grid/);
  refused(() => new ml.GridSearchCV(model, { colour: [1] }).fit(X, y), /colour/);
  refused(() => new ml.GridSearchCV(model, { C: [1] }, { colour: 1 }), /colour/);
  refused(() => on_centres(2, 0, model).set_params({ colour__C: 1 }), /colour/);
  refused(() => on_centres(2, 0, model).fit(X, y).transform(X), /LogisticRegression has no/);
  refused(() => ml.cross_val_score(model, X, y, { cv: 1 }), /cv is 1/);
  refused(() => ml.cross_val_score(model, X, y, { scoring: 'f1' }), /scoring is f1/);
});

test('clustering helps to classify the digits, and to do with 50 labels', () => {
  const { X, y } = ml.load_digits();
  const { X_train, X_test, y_train, y_test } = ml.train_test_split(X, y, {
    random_state: 42,
  });
  same([X_train.shape[0], X_test.shape[0]], [1347, 450]);
  const classifier = () =>
    new ml.OneVsRestClassifier(
      new ml.LogisticRegression({ solver: 'newton-cholesky', tol: 1e-10 }),
    );
  const right = (model) => Math.round(450 * model.score(X_test, y_test));
  const images = X_train.tolist();
  const all = [...images.keys()];
  const taught = (rows, label_of = (row) => y_train[row]) =>
    right(
      classifier().fit(
        rows.map((row) => images[row]),
        rows.map(label_of),
      ),
    );

  const pipeline = on_centres(50, 42, classifier()).fit(X_train, y_train);
  const { kmeans } = pipeline.named_steps;
  const distances = kmeans.transform(X_train).tolist();
  const representatives = distances[0].map((_, k) =>
    all.reduce((best, row) => (distances[row][k] < distances[best][k] ? row : best)),
  );
  const spread = (row) => y_train[representatives[kmeans.labels_[row]]];
  const own = (row) => distances[row][kmeans.labels_[row]];
  const closest = all.filter((row) => {
    const fellows = all.filter((other) => kmeans.labels_[other] === kmeans.labels_[row]);
    const rank = fellows.filter((other) => own(other) < own(row)).length;
    return rank <= 0.2 * (fellows.length - 1);
  });

  const ours = [
    taught(all),
    taught(all.slice(0, 50)),
    right(pipeline),
    taught(representatives),
    taught(all, spread),
    taught(closest, spread),
  ];
  [436, 375, 441, 415, 417, 411].forEach((expected, i) =>
    assert.ok(Math.abs(ours[i] - expected) <= 1, ours.join()),
  );
});
