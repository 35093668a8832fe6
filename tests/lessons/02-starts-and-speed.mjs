import assert from 'node:assert/strict';
import { exports_of } from '../../tools/lessons_sources.mjs';
import { ml } from '../support/library.mjs';

const TRIALS = 100;
const RUNS = 5;

export async function facts({ fit, copy, figures }) {
  const stuck = await fit('stuck');
  const best = (await fit('stuck', { 'n-init': RUNS })).inertia_;
  const n_clusters = stuck.cluster_centers_.length;
  const kmeans = (X, options) => new ml.KMeans({ n_clusters, n_init: 1, ...options }).fit(X);
  const wins = (init) =>
    Array.from({ length: TRIALS }, (_, seed) =>
      kmeans(stuck.X, { init, random_state: seed }),
    ).filter(({ inertia_ }) => inertia_ < best + 1e-6).length;
  const random_wins = wins('random');

  const narration = await (await copy('elkan')).text('narration');
  const [saved, distances] = narration
    .match(/saved (\S+) of (\S+)/)
    .slice(1)
    .map((text) => Number(text.replace(',', '')));
  assert.equal(distances, stuck.X.length * n_clusters);
  const lloyd = kmeans(stuck.X, { init: 'random', random_state: figures.elkan['random-state'] });
  assert.deepEqual((await fit('elkan')).labels_, [...lloyd.labels_]);

  const batches = await fit('batches');
  return {
    blobs: n_clusters,
    rows: stuck.X.length,
    stuck: stuck.inertia_,
    best,
    trials: TRIALS,
    runs: RUNS,
    random_wins,
    random_fails: 1 - random_wins / TRIALS,
    all_fail: (1 - random_wins / TRIALS) ** RUNS,
    twice: 2 ** 2,
    plus_wins: wins('k-means++'),
    saved,
    distances,
    many: batches.X.length,
    batch: figures.batches['batch-size'],
    excess: batches.inertia_ / kmeans(batches.X, { random_state: 0 }).inertia_ - 1,
    trapped: (await exports_of('02-starts-and-speed')).TRAPPED_ABOVE,
  };
}

export async function solve(figure) {
  await figure.click('tool.move');
  await figure.drag(await figure.place(-1, 2), await figure.place(0, 1.8));
  await figure.drag(await figure.place(10, 6.3), await figure.place(0, -1.8));
}
