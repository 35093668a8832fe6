import assert from 'node:assert/strict';
import { exports_of } from '../../tools/lessons_sources.mjs';
import { ml } from '../support/library.mjs';

const { TARGET_ARI } = await exports_of('08-judging');
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, i) => orders(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));

export async function facts({ figures, shown, copy, fit }) {
  const nothing = await fit('nothing');

  const classes = figures.pairs.labels.split(' ').map(Number);
  const { labels_ } = await fit('pairs');
  assert.equal(ml.rand_score([0, 0, 0, 1, 1, 1], labels_), 1, 'the left and the right half');
  const ordered_pairs = ml.pair_confusion_matrix(classes, labels_).tolist().flat();
  const [neither, joined, split, both] = ordered_pairs.map((count) => count / 2);
  const dealt = orders(labels_).map((order) => ml.rand_score(classes, order));
  const cut = async (k) =>
    ml.homogeneity_completeness_v_measure(classes, (await fit('pairs', { k })).labels_);
  const single = 1;
  const [alone, together] = [await cut(classes.length), await cut(single)];

  const moons = await (await shown('moons')).element.getByText(/silhouette.*ARI/).allTextContents();
  const [kmeans, dbscan] = moons.map((line) =>
    line
      .match(/silhouette\s([\d.]+).*ARI\s([\d.]+)/)
      .slice(1)
      .map(Number),
  );

  const { X, target_names } = ml.load_iris();
  const scores = async (algorithm) => {
    const figure = await copy('challenge', { algorithm });
    const score = async (name) =>
      Number((await figure.text(`scores.scores.${name}`)).split(': ')[1]);
    return { ari: await score('ari'), silhouette: await score('silhouette') };
  };
  const [by_kmeans, by_mixture] = [await scores('kmeans'), await scores('gaussian-mixture')];
  return {
    scattered: nothing.X.length,
    pieces: nothing.cluster_centers_.length,
    nothing: ml.silhouette_score(nothing.X, nothing.labels_),
    few: classes.length,
    pairs: both + split + joined + neither,
    both,
    split,
    joined,
    neither,
    right: both + neither,
    rand: ml.rand_score(classes, labels_),
    chance: dealt.reduce((sum, score) => sum + score) / dealt.length,
    ari: ml.adjusted_rand_score(classes, labels_),
    alone_homogeneity: alone.homogeneity,
    alone_completeness: alone.completeness,
    single,
    single_homogeneity: together.homogeneity,
    single_completeness: together.completeness,
    kmeans_silhouette: kmeans[0],
    kmeans_ari: kmeans[1],
    dbscan_silhouette: dbscan[0],
    dbscan_ari: dbscan[1],
    flowers: X.shape[0],
    measurements: X.shape[1],
    species: target_names.length,
    target: TARGET_ARI,
    iris_kmeans: by_kmeans.ari,
    iris_silhouette: by_kmeans.silhouette,
    iris_mixture: by_mixture.ari,
    mixture_silhouette: by_mixture.silhouette,
  };
}

export const solve = (figure) => figure.choose('algorithm', 'Gaussian mixture');
