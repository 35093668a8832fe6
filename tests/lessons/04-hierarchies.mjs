import assert from 'node:assert/strict';
import { in_majority, sizes } from '../support/lesson_facts.mjs';
import { ml } from '../support/library.mjs';

const LOW_CUT = 2;

export async function facts({ fit, figures }) {
  const merges = await fit('merges');
  assert.deepEqual(
    merges.children_.map((pair) => pair.sort()),
    [
      [3, 4],
      [2, 5],
      [0, 1],
      [6, 7],
    ],
  );
  const [first, second, third, fourth] = merges.distances_;

  const single = await fit('moons');
  const { y } = ml.make_moons({
    n_samples: single.X.length,
    noise: figures.moons.noise,
    random_state: 0,
  });
  const ward = await fit('moons', { linkage: 'ward' });
  const [chained, stray] = sizes((await fit('chain')).labels_);
  const [ward_larger, ward_smaller] = sizes((await fit('chain', { linkage: 'ward' })).labels_);

  const { n_samples, noise, random_state } = figures.challenge;
  const face = ml.make_smiley({ n_samples, noise, random_state });
  const parts = sizes(face.y).length;
  for (const linkage of ['complete', 'average', 'centroid', 'ward']) {
    const labels = new ml.AgglomerativeClustering({ linkage, n_clusters: parts }).fit_predict(
      face.X,
    );
    assert.ok(ml.adjusted_rand_score(face.y, labels) < 1, linkage);
  }
  return {
    rows: merges.X.length,
    ...{ first, second, third, fourth },
    high_cut: figures.cut['distance-threshold'],
    high_clusters: (await fit('cut')).n_clusters_,
    low_cut: LOW_CUT,
    low_clusters: (await fit('cut', { 'distance-threshold': LOW_CUT })).n_clusters_,
    moons: in_majority(y, single.labels_),
    ward_wrong: y.length - in_majority(y, ward.labels_),
    ...{ chained, stray, ward_larger, ward_smaller, parts },
  };
}

export async function solve(figure) {
  await figure.choose('linkage', 'single');
  await figure.type('n-clusters', '4');
}
