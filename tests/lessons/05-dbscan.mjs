import assert from 'node:assert/strict';
import { distance, sizes } from '../support/lesson_facts.mjs';
import { ml } from '../support/library.mjs';

const LARGE_EPS = 0.8;
const RADII = Array.from({ length: 100 }, (_, i) => (i + 1) / 100);

const dbscan = (X, eps) => new ml.DBSCAN({ eps, min_samples: 5 }).fit_predict(X);
const noise_in = (labels) => labels.filter((label) => label < 0).length;

export async function facts({ fit, figures }) {
  const { X, labels_, core_sample_indices_ } = await fit('roles');
  const { eps } = figures.roles;
  assert.deepEqual(core_sample_indices_, [1, 2, 3, 4]);
  assert.deepEqual(labels_, [0, 0, 0, 0, 0, 0, -1]);
  const count = (row) => X.filter((other) => distance(X[row], other) <= eps).length;

  const unequal = await fit('unequal');
  const blobs = unequal.X.map(([x, y]) => (x > 1 ? 2 : y > 0 ? 0 : 1));
  const hdbscan = await fit('hdbscan');
  assert.equal(ml.adjusted_rand_score(blobs, hdbscan.labels_), 1);
  const loose = (labels) => labels.filter((_, row) => blobs[row] === 2);
  const merged = (labels) => sizes(labels)[0] >= 200;
  const gathered = (labels) => sizes(loose(labels))[0] >= 80;
  for (const labels of RADII.map((radius) => dbscan(unequal.X, radius)))
    assert.ok(merged(labels) || !gathered(labels));
  const wide = dbscan(unequal.X, LARGE_EPS);
  assert.ok(merged(wide) && gathered(wide));

  const moons = await fit('challenge');
  const { n_samples, noise, random_state } = figures.challenge;
  const { y } = ml.make_moons({ n_samples, noise, random_state });
  const good = RADII.filter((radius) => ml.adjusted_rand_score(y, dbscan(moons.X, radius)) === 1);
  return {
    eps,
    min_samples: figures.roles['min-samples'],
    a_count: count(0),
    b_count: count(1),
    a_to_f: distance(X[0], X[5]),
    blob: sizes(blobs)[0],
    blobs: sizes(hdbscan.labels_).length,
    small_eps: figures.unequal.eps,
    small_noise: noise_in(loose(unequal.labels_)),
    large_eps: LARGE_EPS,
    moons_eps: figures.challenge.eps,
    pieces: sizes(moons.labels_).length,
    moons_noise: noise_in(moons.labels_),
    lowest: good[0],
    highest: good.at(-1),
  };
}

export async function solve(figure) {
  await figure.drag(
    await figure.at('chart.k-distance.guide.0'),
    await figure.at('chart.k-distance', 0.5, 0.1),
  );
}
