// scikit-learn has no fuzzy c-means, so the reference is the definition.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE_BLOBS, blobs, weights_for } from '../support/centroid.mjs';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const DEFINITION = `
X, centres, w = np.array(X), np.array(init), np.array(weights or np.ones(len(X)))[:, None]
def share(centres):
    d = np.linalg.norm(X[:, None] - centres, axis=2)
    return 1 / ((d[:, :, None] / d[:, None, :]) ** (2 / (m - 1))).sum(axis=2), d
for n_iter in range(1, max_iter + 1):
    mass = w * share(centres)[0] ** m
    before, centres = centres, mass.T @ X / mass.sum(axis=0)[:, None]
    if ((centres - before) ** 2).sum() <= 1e-6 * X.var(axis=0).mean(): break
u, d = share(centres)
result = {"cluster_centers_": centres, "membership_": u, "labels_": u.argmax(axis=1),
          "inertia_": (w * u ** m * d ** 2).sum(), "n_iter_": n_iter,
          "partition_coefficient_": (w * u ** 2).sum() / w.sum()}`;

test('FuzzyCMeans follows the definition', async () => {
  for (let seed = 0; seed < 15; seed++) {
    const X = blobs(200 + seed, [1, 2, 3, 8, 30][seed % 5], seed);
    const init = X.slice(0, 1 + (seed % 6)).map((row) => row.map((x) => x + 0.1));
    const options = { init, m: [2, 1.3, 2.5][seed % 3], max_iter: seed % 4 ? 300 : 3 };
    const weights = seed % 2 ? weights_for(X) : null;
    const expected = await python(DEFINITION, { X, weights, ...options });
    const model = new ml.FuzzyCMeans({ ...options, n_clusters: init.length });
    model.fit(X, { sample_weight: weights });
    for (const [key, value] of Object.entries(expected)) close(model[key], value, 1e-6, key);
    same(model.predict_proba(X), model.membership_);
    same(model.predict(X), model.labels_);
  }
});

test('a point on a centre belongs to it alone, or equally to all that coincide', () => {
  const model = new ml.FuzzyCMeans({ n_clusters: 3, init: col(1, 5, 5) }).fit(col(1, 1, 5));
  same(model.membership_, [1, 0, 0, 1, 0, 0, 0, 0.5, 0.5]);
  assert.equal(model.inertia_, 0);
});

test('FuzzyCMeans becomes k-means as m nears 1, and stays finite as it grows', () => {
  const options = { n_clusters: 5, random_state: 0, tol: 0 };
  const crisp = new ml.FuzzyCMeans({ ...options, m: 1 + 1e-9, max_iter: 30 }).fit(FIVE_BLOBS);
  same(crisp.labels_, new ml.KMeans(options).fit(FIVE_BLOBS).labels_);
  const vague = new ml.FuzzyCMeans({ ...options, m: 100, max_iter: 5 }).fit(FIVE_BLOBS);
  assert.ok(vague.membership_.data.every(Number.isFinite));
  assert.throws(() => new ml.FuzzyCMeans({ m: 1 }).fit(FIVE_BLOBS), { code: 'invalid_parameter' });
});
