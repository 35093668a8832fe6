import assert from 'node:assert/strict';
import { in_majority, sizes } from '../support/lesson_facts.mjs';
import { ml } from '../support/library.mjs';

const penguins = ml.load_penguins();
const scaled = new ml.StandardScaler().fit_transform(penguins.X);

const resampled = (X, n_clusters) =>
  ml.cluster_stability(new ml.KMeans({ n_clusters, n_init: 10, random_state: 0 }), X, {
    random_state: 0,
  });
/** As the figure prints it. */
const weakest = ({ stability }) => Math.floor(100 * Math.min(...stability)) / 100;

export async function facts({ fit, shown }) {
  const noise = await fit('noise');
  const noise_figure = await shown('noise');
  assert.match(await noise_figure.text('verdict.note.0'), /^No sign/);
  const [resamples, stable] = (await noise_figure.text('verdict.sheet.0.caption'))
    .match(/\d+(\.\d+)?/g)
    .map(Number);
  const noise_k = sizes(noise.labels_).length;

  const { n_clusters: groups, gap_k } = ml.choose_k(scaled, { random_state: 0 });
  assert.match(await (await shown('penguins')).text('verdict.note.0'), new RegExp(`${groups}`));

  const labels = (await fit('cards')).labels_;
  const rows_of = (cluster) => labels.flatMap((label, row) => (label === cluster ? [row] : []));
  const mean = (rows, j) =>
    rows.reduce((sum, i) => sum + penguins.X.data[4 * i + j], 0) / rows.length;
  const [small, long, heavy] = [0, 1, 2].map(rows_of).sort((a, b) => mean(a, 3) - mean(b, 3));
  const species = (rows, name) => rows.filter((i) => penguins.target_names[penguins.y[i]] === name);
  assert.ok(heavy.every((row) => penguins.island[row] === 'Biscoe'));
  assert.deepEqual(species(heavy, 'Gentoo'), heavy);
  assert.equal(sizes(penguins.y)[1], heavy.length);
  const strays = species(long, 'Adelie');

  let last = 3;
  while (weakest(resampled(scaled, last + 1)) >= stable) last++;
  const kinds = penguins.sex.map(
    (sex, row) => 3 * penguins.y[row] + ['female', 'male', null].indexOf(sex),
  );
  return {
    ...{ noise_rows: noise.X.length, noise_k, resamples, stable },
    noise_silhouette: ml.silhouette_score(noise.X, noise.labels_),
    noise_weakest: weakest(resampled(noise.X, noise_k)),
    ...{ birds: labels.length, columns: penguins.X.shape[1], groups, gap_k },
    k: sizes(labels).length,
    silhouette: ml.silhouette_score(scaled, labels),
    weakest: weakest(resampled(scaled, 3)),
    ...{ heavy: heavy.length, heavy_mass: mean(heavy, 3) },
    ...{ long: long.length, long_bill: mean(long, 0) },
    ...{ small: small.length, small_bill: mean(small, 0) },
    species: penguins.target_names.length,
    right: in_majority(penguins.y, labels),
    strays: strays.length,
    stray_males: strays.filter((row) => penguins.sex[row] === 'male').length,
    last,
    kinds_right: in_majority(kinds, resampled(scaled, last).labels),
  };
}

export const solve = (figure) => figure.type('n-clusters', '6');
