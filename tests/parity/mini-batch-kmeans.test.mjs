import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIVE_BLOBS, agree_with_scikit_learn, blobs, weights_for } from '../support/centroid.mjs';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

test('MiniBatchKMeans equals scikit-learn on random cases', async () => {
  for (let seed = 0; seed < 30; seed++) {
    const X = blobs(600, [1, 2, 3, 5, 30][seed % 5], seed);
    const n_clusters = 1 + (seed % 7);
    const options = {
      n_clusters,
      init: ['k-means++', 'random', X.slice(0, n_clusters)][seed % 3],
      batch_size: [1024, 50, 100, 31][seed % 4],
      max_iter: seed % 8 ? 100 : 1,
      tol: seed % 7 === 3 ? 1e-3 : 0,
      max_no_improvement: seed % 8 ? 1 + (seed % 11) : null,
      init_size: seed % 9 === 4 ? 200 : null,
      reassignment_ratio: [0.01, 0.3, 0, 0.01, 0.6][seed % 5],
      random_state: seed,
    };
    await agree_with_scikit_learn('MiniBatchKMeans', options, X, seed % 2 ? weights_for(X) : null);
  }
});

test('MiniBatchKMeans gives the textbook figure for the five blobs', () => {
  const model = new ml.MiniBatchKMeans({ n_clusters: 5, random_state: 42 }).fit(FIVE_BLOBS);
  close(model.inertia_, 211.71662563993647);
});

test('MiniBatchKMeans estimates the inertia when it computes no labels', async () => {
  const options = { n_clusters: 5, random_state: 1, compute_labels: false };
  const theirs = await python(
    `from sklearn.cluster import MiniBatchKMeans
result = MiniBatchKMeans(**options).fit(np.array(X)).inertia_`,
    { X: FIVE_BLOBS, options },
  );
  close(new ml.MiniBatchKMeans(options).fit(FIVE_BLOBS).inertia_, theirs);
});

test('partial_fit equals scikit-learn batch after batch, also after fit', async () => {
  for (let seed = 0; seed < 8; seed++) {
    const X = blobs(800, 1 + seed, seed);
    const fit_first = seed % 4 === 3;
    const weights = seed % 2 ? weights_for(X.slice(0, 100)) : null;
    const options = {
      n_clusters: 6,
      batch_size: seed % 3 ? 1024 : 25,
      reassignment_ratio: 0.5,
      random_state: seed,
    };
    const theirs = await python(
      `from sklearn.cluster import MiniBatchKMeans
X, model, result = np.array(X), MiniBatchKMeans(**options), []
if fit_first: model.fit(X)
for batch in np.split(X, 8):
    model.partial_fit(batch, sample_weight=weights)
    result.append([model.cluster_centers_.copy(), model.labels_, model.inertia_, model.n_steps_])`,
      { X, options, weights, fit_first },
    );
    const model = new ml.MiniBatchKMeans(options);
    if (fit_first) model.fit(X);
    theirs.forEach(([centres, labels, inertia, steps], b) => {
      model.partial_fit(X.slice(100 * b, 100 * b + 100), { sample_weight: weights });
      close(model.cluster_centers_, centres);
      same(model.labels_, labels);
      close([model.inertia_, model.n_steps_], [inertia, steps]);
    });
  }
});

test('only the first batch of partial_fit needs a row for each cluster', () => {
  const model = new ml.MiniBatchKMeans({ n_clusters: 2, random_state: 0 });
  assert.throws(() => model.partial_fit(col(1)), { message: /n_clusters/ });
  model.partial_fit(col(0, 10)).partial_fit(col(2));
  same(model.cluster_centers_.data.toSorted(), [1, 10]);
});
