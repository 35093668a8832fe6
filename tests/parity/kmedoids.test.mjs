// scikit-learn has no k-medoids, so the reference is the definition.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blobs } from '../support/centroid.mjs';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const METRICS = ['euclidean', 'manhattan', 'chebyshev', 'minkowski', 'cosine', 'haversine'];

const pairwise = async (X, metric) =>
  python(
    `from sklearn.metrics import pairwise_distances
extra = {"p": 3} if metric == "minkowski" else {}
result = pairwise_distances(np.array(X), metric=metric, **extra).tolist()`,
    { X, metric },
  );

const cost = (D, medoids) =>
  D.reduce((sum, row) => sum + Math.min(...medoids.map((m) => row[m])), 0);

/** The first of the cheapest sets of medoids, going by rounding-proof steps. */
const cheapest = (D, sets) =>
  sets.reduce((best, set) => (cost(D, set) < cost(D, best) * (1 - 1e-10) ? set : best));

const swaps = (D, medoids) => D.flatMap((_, row) => medoids.map((_, c) => medoids.with(c, row)));

function textbook_pam(D, k) {
  let medoids = [];
  while (medoids.length < k)
    medoids = cheapest(
      D,
      D.map((_, row) => [...medoids, row]),
    );
  for (;;) {
    const next = cheapest(D, [medoids, ...swaps(D, medoids)]);
    if (next === medoids) return medoids;
    medoids = next;
  }
}

for (const [place, metric] of METRICS.entries()) {
  test(`KMedoids follows the definition with ${metric} distance`, async () => {
    for (let seed = 0; seed < 4; seed++) {
      const X =
        metric === 'haversine'
          ? blobs(61, 2, seed).map((row) => row.map((x) => x / 15))
          : blobs(61, [metric === 'cosine' ? 3 : 1, 2, 7, 30][seed], seed);
      const D = await pairwise(X, metric);
      const options = { n_clusters: 1 + ((seed + place) % 5), metric, p: 3, random_state: seed };

      const pam = new ml.KMedoids({ ...options, method: 'pam', init: 'build' }).fit(X);
      same(pam.medoid_indices_, textbook_pam(D, options.n_clusters));

      const model = new ml.KMedoids({ ...options, init: seed % 2 ? 'random' : 'k-medoids++' }).fit(
        X,
      );
      const medoids = [...model.medoid_indices_];
      assert.equal(cheapest(D, [medoids, ...swaps(D, medoids)]), medoids, 'a swap still helps');
      const distances = D.map((row) => medoids.map((m) => row[m]));
      close(model.inertia_, cost(D, medoids));
      close(model.transform(X), distances);
      same(
        model.labels_,
        distances.map((row) => row.indexOf(Math.min(...row))),
      );
      same(model.predict(X), model.labels_);
      same(
        model.cluster_centers_,
        medoids.map((m) => X[m]),
      );
      assert.deepEqual(model.warnings_, []);
    }
  });
}

test('a medoid is not pulled away by an outlier', () => {
  const model = new ml.KMedoids({ n_clusters: 1, random_state: 0 }).fit(col(1, 2, 3, 4, 1000));
  same(model.cluster_centers_, [3]);
});

test('medoids are different rows, even among duplicates', () => {
  for (const init of ['k-medoids++', 'random', 'build']) {
    const model = new ml.KMedoids({ n_clusters: 5, init, random_state: 0 }).fit(
      col(1, 1, 1, 5, 5, 5),
    );
    assert.equal(new Set(model.medoid_indices_).size, 5);
    assert.equal(model.inertia_, 0);
    assert.match(model.warnings_.join(), /Only 2 of the 5/);
  }
});
