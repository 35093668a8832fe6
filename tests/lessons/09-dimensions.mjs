import assert from 'node:assert/strict';
import { exports_of } from '../../tools/lessons_sources.mjs';
import { distance, sizes } from '../support/lesson_facts.mjs';
import { ml } from '../support/library.mjs';

const { FEWEST_COMPONENTS, TARGET_PERCENT } = await exports_of('09-dimensions');
const OTHERS = 100;
const MANY = 200;

const numbers_in = async (figure, id) => (await figure.text(id)).match(/\d+(\.\d+)?/g).map(Number);

/** The chart's trial: each dimension draws our own coordinate, and then one for each other point. */
function nearest_over_farthest(dimensions) {
  const draws = ml.make_uniform({ n_samples: (OTHERS + 1) * dimensions, random_state: 0 }).X.data;
  const point = (i) => Array.from({ length: dimensions }, (_, d) => draws[d * (OTHERS + 1) + i]);
  const own = point(0);
  const distances = Array.from({ length: OTHERS }, (_, i) =>
    Math.hypot(...point(i + 1).map((x, d) => x - own[d])),
  );
  return Math.min(...distances) / Math.max(...distances);
}

/** The share of the variance of the place along the roll that Isomap's first axis explains. */
function unrolled(n_neighbors, n_samples) {
  const { X, t } = ml.make_swiss_roll({ n_samples, noise: 0.1, random_state: 0 });
  const first = new ml.Isomap({ n_neighbors }).fit_transform(X).tolist();
  const pairs = new ml.StandardScaler()
    .fit_transform(first.map(([x], i) => [x, t[i] ** 2]))
    .tolist();
  return (pairs.reduce((sum, [a, b]) => sum + a * b, 0) / n_samples) ** 2;
}

/** What UMAP keeps of the groups of its figure, and what it does not. */
async function umap_facts(attributes, copy) {
  const [centers, cluster_std] = ['centers', 'cluster-std'].map((name) =>
    JSON.parse(attributes[`data-${name}`]),
  );
  const n_samples = attributes['n-samples'];
  const { X, y } = ml.make_blobs({ n_samples, centers, cluster_std, random_state: 0 });
  assert.deepEqual(await (await copy('groups')).points(), X.tolist());
  const map_of = (n_neighbors) => new ml.UMAP({ n_neighbors, random_state: 0 }).fit_transform(X);
  const [usual, too_few, nearest, kept_neighbours] = [attributes['reduce-n-neighbors'], 3, 10, 0.7];
  const map = map_of(usual);

  const [before, after] = [X, map].map((places) =>
    new ml.NearestNeighbors({ n_neighbors: nearest }).fit(places).kneighbors().indices.tolist(),
  );
  assert.ok(after.every((others, i) => others.every((other) => y[other] === y[i])));
  const kept = after.flatMap((others, i) => others.filter((other) => before[i].includes(other)));
  assert.ok(kept.length / nearest / n_samples > kept_neighbours);

  const groups = centers.map((_, group) =>
    new ml.StandardScaler().fit(map.tolist().filter((_, i) => y[i] === group)),
  );
  const widths = groups.map(({ scale_ }) => Math.hypot(...scale_));
  assert.ok(Math.max(...widths) < 1.3 * Math.min(...widths));
  const gap_ratio = ([a, b, c]) => distance(b, c) / distance(a, b);
  assert.ok(gap_ratio(groups.map(({ mean_ }) => mean_)) < gap_ratio(centers) / 1.5);
  assert.ok(sizes(new ml.DBSCAN().fit_predict(map_of(too_few))).length >= 24);
  return {
    groups: centers.length,
    wider: Math.max(...cluster_std) / Math.min(...cluster_std),
    further: gap_ratio(centers),
    ...{ usual, too_few, nearest, kept_neighbours },
  };
}

export async function facts({ figures, shown, copy }) {
  assert.match(await (await shown('random')).text('caption.concentration'), RegExp(` ${OTHERS} `));

  const line = await shown('line');
  const [angle, best] = await numbers_in(line, 'line.note.0');
  const [upright] = await numbers_in(line, 'line.line.figure.kept');

  const more = 40;
  const close = async (components) => {
    const figure = await copy('random', { 'reduce-n-components': components });
    assert.match(await figure.text('narration'), /by at most a fifth/);
    return (await numbers_in(figure, 'narration')).at(-1) / 100;
  };

  const roll = await copy('roll');
  const [, , straight, along] = await numbers_in(roll, 'narration');
  const rolled = (await roll.points()).length;
  const [neighbours, too_many] = [figures.roll['reduce-n-neighbors'], 30];
  assert.ok(unrolled(neighbours, rolled) > 0.99 && unrolled(too_many, rolled) < 0.5);

  const { X } = ml.load_digits();
  const shares = new ml.PCA().fit(X).explained_variance_ratio_;
  const kept = (components) => shares.slice(0, components).reduce((sum, share) => sum + share);
  const fewest = shares.findIndex((_, i) => 100 * kept(i + 1) >= TARGET_PERCENT) + 1;
  assert.equal(fewest, FEWEST_COMPONENTS);
  const [few, start] = [figures.random, figures.challenge].map(
    (each) => each['reduce-n-components'],
  );
  return {
    ...(await umap_facts(figures.groups, copy)),
    digits: X.shape[0],
    pixels: X.shape[1],
    side: Math.sqrt(X.shape[1]),
    others: OTHERS,
    many: MANY,
    ratio_plane: nearest_over_farthest(2),
    ratio_many: nearest_over_farthest(MANY),
    flowers: (await line.points()).length,
    upright: upright / 100,
    angle,
    best: best / 100,
    tolerance: 1 / 5,
    few,
    few_close: await close(few),
    more,
    more_close: await close(more),
    straight,
    along,
    neighbours,
    too_many,
    start,
    start_kept: kept(start),
    target: TARGET_PERCENT / 100,
    fewest,
    fewest_kept: kept(fewest),
  };
}

export const solve = (figure) => figure.type('reduce-n-components', '21');
