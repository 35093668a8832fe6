import assert from 'node:assert/strict';
import { in_majority, sizes } from '../support/lesson_facts.mjs';
import { ml } from '../support/library.mjs';

/** The k with the best silhouette, and the fits for it and its neighbours. */
function sweep(X) {
  const fits = [2, 3, 4, 5, 6, 7, 8].map((k) => {
    const { inertia_, labels_ } = new ml.KMeans({ n_clusters: k, n_init: 10, random_state: 0 }).fit(
      X,
    );
    return { k, inertia: inertia_, silhouette: ml.silhouette_score(X, labels_) };
  });
  const scores = fits.map(({ silhouette }) => silhouette);
  const peak = scores.indexOf(Math.max(...scores));
  return fits.slice(peak - 1, peak + 2);
}

export async function facts({ fit }) {
  const [before, best, after] = sweep((await fit('choose')).X);

  const shape = await fit('shape');
  const moons = ml.make_moons({ n_samples: shape.X.length, noise: 0.05, random_state: 0 });
  assert.deepEqual(moons.X.tolist(), shape.X);
  const moon = (which) => shape.X.filter((_, row) => moons.y[row] === which);
  const scatter = (X) => new ml.KMeans({ n_clusters: 1 }).fit(X).inertia_;

  const size = await fit('size');
  const { y: blobs } = ml.make_unequal({ n_samples: size.X.length, random_state: 0 });
  const [large, medium, small] = sizes(blobs);
  assert.equal(new Set(size.labels_.filter((_, row) => blobs[row] > 0)).size, 1);

  const wine = ml.load_wine();
  const column = (name) => wine.X.tolist().map((row) => row[wine.feature_names.indexOf(name)]);
  const hidden = await fit('challenge');
  return {
    ...{ k_before: before.k, k_best: best.k, k_after: after.k },
    ...{ inertia_before: before.inertia, inertia_best: best.inertia, inertia_after: after.inertia },
    silhouette_best: best.silhouette,
    moons: shape.X.length,
    moons_wrong: shape.X.length - in_majority(moons.y, shape.labels_),
    moons_true: scatter(moon(0)) + scatter(moon(1)),
    moons_found: shape.inertia_,
    ...{ sizes: sizes(blobs).length, large, medium, small },
    wines: wine.X.shape[0],
    columns: wine.X.shape[1],
    grapes: wine.target_names.length,
    proline_low: Math.min(...column('proline')),
    proline_high: Math.max(...column('proline')),
    flavanoids_low: Math.min(...column('flavanoids')),
    flavanoids_high: Math.max(...column('flavanoids')),
    raw_right: in_majority(wine.y, (await fit('scale')).labels_),
    scaled_right: in_majority(wine.y, (await fit('scale', { scale: 'standard' })).labels_),
    hidden_columns: hidden.X[0].length,
    hidden: sweep(hidden.X)[1].k,
  };
}

export const solve = (figure) => figure.type('n-clusters', '6');
