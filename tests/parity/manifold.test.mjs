import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, col, ml, same } from '../support/library.mjs';
import { as_good_a_map, close_up_to_sign, signs_towards } from '../support/manifold.mjs';
import { python } from '../support/reference.mjs';

const roll = (n_samples, random_state = 0) => ml.make_swiss_roll({ n_samples, random_state }).X;
const blobs = (n_samples, n_features, centers = 1, random_state = 0) =>
  ml.make_blobs({ n_samples, n_features, centers, random_state }).X;
const scaled = (X, factor) => X.tolist().map((row) => row.map((x) => x * factor));

/** The value of a Python expression about the fitted `model`. */
const reference = (name, options, X, expression, queries = null) =>
  python(
    `
    from sklearn import manifold
    model = getattr(manifold, name)(**options).fit(X)
    result = ${expression}`,
    { name, options, X, queries },
  );

test('Isomap gives the geodesics, embedding, error and transform of scikit-learn', async () => {
  for (const [X, options] of [
    [roll(400), { n_neighbors: 8 }],
    [blobs(61, 1), { n_components: 1, n_neighbors: 12 }],
    [blobs(150, 30), { n_components: 5 }],
    [blobs(120, 4, 5), { n_components: 3 }],
    [blobs(90, 3), { n_neighbors: 1 }],
    [blobs(40, 6), { n_neighbors: 39, metric: 'manhattan' }],
    [blobs(80, 5), { p: 3 }],
  ]) {
    const queries = scaled(X, 1.01).slice(0, 9);
    const ours = new ml.Isomap(options).fit(X);
    const theirs = await reference(
      'Isomap',
      { eigen_solver: 'dense', ...options },
      X,
      '[model.dist_matrix_, model.embedding_, model.reconstruction_error(), model.transform(queries)]',
      queries,
    );
    close(ours.dist_matrix_, theirs[0]);
    close(ours.embedding_, theirs[1]);
    close(ours.reconstruction_error(), theirs[2]);
    close(ours.transform(queries), theirs[3]);
  }
});

test('LLE gives the embedding, error and transform of scikit-learn', async () => {
  for (const [X, options] of [
    [roll(400), { n_neighbors: 10 }],
    [blobs(61, 1), { n_components: 1, n_neighbors: 12, reg: 0.1 }],
    [blobs(150, 30), { n_components: 5, n_neighbors: 9 }],
    [blobs(30, 4), { n_components: 3, n_neighbors: 29, reg: 0.01 }],
  ]) {
    const queries = scaled(X, 1.01).slice(0, 9);
    const ours = new ml.LocallyLinearEmbedding(options).fit(X);
    const theirs = await reference(
      'LocallyLinearEmbedding',
      { eigen_solver: 'dense', ...options },
      X,
      '[model.embedding_, model.reconstruction_error_, model.transform(queries)]',
      queries,
    );
    close_up_to_sign(ours.embedding_, theirs[0]);
    close(ours.reconstruction_error_, theirs[1], 1e-12);
    close_up_to_sign(ours.transform(queries), theirs[2], signs_towards(ours.embedding_, theirs[0]));
  }
});

test('Isomap and LLE unroll the swiss roll', async () => {
  const { X, y } = ml.make_swiss_roll({ n_samples: 1000, random_state: 0 });
  for (const name of ['Isomap', 'LocallyLinearEmbedding']) {
    const Y = new ml[name]({ n_neighbors: 10 }).fit_transform(X);
    const correlation = await python('result = np.corrcoef(Y[:, 0], y)[0, 1]', { Y, y });
    assert.ok(Math.abs(correlation) > 0.97, `${name}: ${correlation}`);
  }
});

test('a graph in pieces is reported', () => {
  for (const name of ['Isomap', 'LocallyLinearEmbedding']) {
    const model = new ml[name]({ n_neighbors: 2 }).fit(col(0, 1, 3, 50, 51, 53));
    assert.match(model.warnings_[0], /2 pieces/);
  }
});

test('MDS takes the same rounds as scikit-learn', async () => {
  const table = new ml.Isomap().fit(roll(50)).dist_matrix_;
  for (const [X, options] of [
    [roll(101), {}],
    [blobs(40, 1), { n_components: 1 }],
    [blobs(60, 30, 3), { n_components: 4, n_init: 3 }],
    [blobs(50, 5, 3), { normalized_stress: true, max_iter: 7 }],
    [blobs(50, 5, 3), { init: 'classical_mds', metric: 'manhattan' }],
    [table, { metric: 'precomputed', eps: 1e-4 }],
  ]) {
    const all = { init: 'random', random_state: 3, ...options };
    const ours = new ml.MDS(all).fit(X);
    const theirs = await reference(
      'MDS',
      all,
      X,
      '[model.embedding_, model.stress_, model.n_iter_, model.dissimilarity_matrix_]',
    );
    close(ours.embedding_, theirs[0]);
    close(ours.stress_, theirs[1]);
    same(ours.n_iter_, theirs[2]);
    close(ours.dissimilarity_matrix_, theirs[3]);
  }
});

test('t-SNE maps as well as scikit-learn', async () => {
  for (const [X, options] of [
    [blobs(250, 30, 5), {}],
    [roll(200), { init: 'random', perplexity: 15 }],
    [blobs(120, 6, 3), { n_components: 1 }],
    [blobs(120, 6, 3), { n_components: 3, perplexity: 10 }],
    [blobs(100, 8, 4), { method: 'exact', metric: 'manhattan', perplexity: 10 }],
  ]) {
    const all = { random_state: 0, ...options };
    const ours = new ml.TSNE(all).fit(X);
    const [divergence, trust, rate] = await reference(
      'TSNE',
      all,
      X,
      '[model.kl_divergence_, manifold.trustworthiness(X, model.embedding_), model.learning_rate_]',
    );
    as_good_a_map(
      { divergence: ours.kl_divergence_, trust: ml.trustworthiness(X, ours.embedding_) },
      { divergence, trust },
    );
    same(ours.learning_rate_, rate);
  }
});

test("t-SNE's divergence is that of its embedding, by scikit-learn's measure", async () => {
  const X = blobs(80, 5, 3);
  for (const n_components of [1, 2, 3]) {
    const model = new ml.TSNE({ n_components, method: 'exact', max_iter: 300 }).fit(X);
    const divergence = await python(
      `
      from sklearn.manifold import _t_sne
      from sklearn.metrics import pairwise_distances
      P = _t_sne._joint_probabilities(pairwise_distances(X, squared=True), 30, 0)
      result = _t_sne._kl_divergence(Y.ravel(), P, max(Y.shape[1] - 1, 1), *Y.shape)[0]`,
      { X, Y: model.embedding_ },
    );
    // scikit-learn finds each width in float32, to an entropy within 1e-5.
    close(model.kl_divergence_, divergence, 1e-4);
    same(model.n_iter_, 299);
  }
});

test('trustworthiness equals that of scikit-learn', async () => {
  for (const [columns, options] of [
    [1, {}],
    [4, { n_neighbors: 49 }],
    [30, { n_neighbors: 1, metric: 'cosine' }],
  ]) {
    const [X, Y] = [blobs(99, columns, 3), blobs(99, 2, 3, 1)];
    const theirs = await python(
      'from sklearn.manifold import trustworthiness\nresult = trustworthiness(X, Y, **options)',
      { X, Y, options },
    );
    close(ml.trustworthiness(X, Y, options), theirs, 1e-12);
  }
});

test('the unit of the data does not matter', () => {
  const X = roll(80);
  for (const factor of [2 ** -300, 2 ** 300]) {
    const embed = (name, data) => new ml[name]({ n_neighbors: 10 }).fit_transform(data);
    close(scaled(embed('Isomap', scaled(X, factor)), 1 / factor), embed('Isomap', X));
    close(embed('LocallyLinearEmbedding', scaled(X, factor)), embed('LocallyLinearEmbedding', X));
    const map = (data) => new ml.TSNE({ init: 'random', random_state: 0 }).fit_transform(data);
    close(map(scaled(X, factor)), map(X));
  }
});

test('fit_transform returns the embedding', () => {
  const model = new ml.LocallyLinearEmbedding();
  same(model.fit_transform(roll(50)), model.embedding_);
});

test('iterative methods tell at most 61 steps', () => {
  for (const model of [new ml.TSNE(), new ml.MDS({ eps: 0 })]) {
    const steps = [...model.steps(roll(60))];
    assert.ok(steps.length > 10 && steps.length <= 61, `${steps.length} steps`);
  }
});

test('impossible settings are refused by name', () => {
  const X = roll(10);
  for (const [attempt, message] of [
    [() => new ml.Isomap({ n_neighbors: 10 }).fit(X), /n_neighbors is 10/],
    [() => new ml.LocallyLinearEmbedding({ n_components: 10 }).fit(X), /n_components is 10/],
    [() => new ml.LocallyLinearEmbedding({ reg: 0 }).fit(X), /reg is 0/],
    [() => new ml.TSNE().fit(X), /perplexity is 30/],
    [() => new ml.TSNE({ perplexity: 2, learning_rate: 1e99 }).fit(X), /learning_rate/],
    [() => new ml.TSNE({ perplexity: 2, init: col(1, 2) }).fit(X), /init has the shape/],
    [() => new ml.MDS({ metric: 'precomputed' }).fit(X), /X must be square, but it is 10 × 3/],
    [() => new ml.MDS({ metric: 'precomputed' }).fit(col(1)), /diagonal/],
    [() => ml.trustworthiness(X, X), /n_neighbors is 5/],
    [() => ml.trustworthiness(X, col(1, 2), { n_neighbors: 1 }), /X_embedded has the shape/],
  ]) {
    assert.throws(attempt, { message });
  }
});

test("non-metric MDS, and a start given to fit, are scikit-learn's", async () => {
  const { X } = ml.make_blobs({ n_samples: 40, n_features: 4, random_state: 0 });
  // Rounded, so that many tie, and some are 0.
  const { data, shape } = ml.pairwise_distances(X);
  const table = { data: data.map((distance) => Math.floor(distance)), shape };
  const init = X.tolist().map((row) => row.slice(0, 2));
  for (const [parameters, given, options] of [
    [{ metric_mds: false, n_init: 2 }, X, {}],
    [{ metric_mds: false, metric: 'precomputed', normalized_stress: false }, table, {}],
    [{ metric_mds: false, init: 'classical_mds' }, X, {}],
    [{}, X, { init }],
  ]) {
    const expected = await python(
      `
      from sklearn.manifold import MDS
      model = MDS(random_state=0, max_iter=40, **parameters).fit(X, **{k: np.array(v) for k, v in options.items()})
      result = model.embedding_, model.stress_, model.n_iter_`,
      { X: given, parameters, options },
    );
    const model = new ml.MDS({ random_state: 0, max_iter: 40, ...parameters }).fit(given, options);
    close(model.embedding_, expected[0]);
    close([model.stress_, model.n_iter_], expected.slice(1));
  }
});

test("LLE's other methods are scikit-learn's", async () => {
  const { X } = ml.make_s_curve({ n_samples: 300, noise: 0.02, random_state: 0 });
  for (const method of ['hessian', 'modified', 'ltsa']) {
    const expected = await python(
      `
      from sklearn.manifold import LocallyLinearEmbedding
      model = LocallyLinearEmbedding(n_neighbors=12, method=method, eigen_solver="dense").fit(X)
      result = model.embedding_, model.reconstruction_error_`,
      { X, method },
    );
    const model = new ml.LocallyLinearEmbedding({ n_neighbors: 12, method }).fit(X);
    close(model.embedding_.data.map(Math.abs), expected[0].flat().map(Math.abs), 1e-6, method);
    close(model.reconstruction_error_ / expected[1], 1);
    assert.throws(() => model.set_params({ n_neighbors: 2 }).fit(X), /n_neighbors is 2/);
  }
});
