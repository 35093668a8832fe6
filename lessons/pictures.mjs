// Each lesson's picture in the contents, as the library computes it. tools/lessons_pictures.mjs draws it.

/** @import { Picture, Stroke } from '../tools/lessons_pictures.mjs' */

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * A stroke for each label, in its colour. Noise is faint.
 * @param {number[][][]} lines
 * @param {ArrayLike<number>} labels one for each line
 * @param {number} width
 * @returns {Stroke[]}
 */
const by_label = (lines, labels, width) =>
  [...new Set(Array.from(labels))].map((label) => ({
    lines: lines.filter((_, row) => labels[row] === label),
    colour: label < 0 ? 'faint' : label,
    width,
  }));

/** @param {any} X */
const singly = (X) => X.tolist().map((/** @type {number[]} */ point) => [point]);

/**
 * @param {any} X
 * @param {ArrayLike<number>} labels
 */
const dots = (X, labels, width = 3.6) => by_label(singly(X), labels, width);

/**
 * @param {number[][][]} lines
 * @param {Stroke['colour']} colour
 * @returns {Stroke[]}
 */
const rings = (lines, colour) => [
  { lines, colour, width: 10 },
  { lines, colour: 'ground', width: 6 },
];

/**
 * Two standard deviations of a Gaussian: a circle, times the Cholesky factor of its covariance.
 * @param {number[]} mean
 * @param {number[][]} covariance
 */
function ellipse([x, y], [[xx, xy], [, yy]]) {
  const across = Math.sqrt(xx);
  const [shear, up] = [xy / across, Math.sqrt(yy - xy ** 2 / xx)];
  return range(41).map((step) => {
    const [u, v] = [2 * Math.cos((step * Math.PI) / 20), 2 * Math.sin((step * Math.PI) / 20)];
    return [x + across * u, y + shear * u + up * v];
  });
}

/**
 * @param {any} ml
 * @param {number[][]} centers
 * @param {number} cluster_std
 * @param {number} n_samples
 */
const blobs = (ml, centers, cluster_std, n_samples) =>
  ml.make_blobs({ centers, cluster_std, n_samples, random_state: 0 }).X;

// prettier-ignore
const [THREE, FOUR, FIVE] = [
  [[2, 3], [6, 6], [10, 3]],
  [[0, 0], [4.5, 0.5], [1, 4.5], [6, 5]],
  [[0, 0], [5, 1], [10, 0], [2, 4.5], [8, 5]],
];

/** @type {Record<string, (ml: any) => Picture>} */
export const PICTURES = {
  '01-k-means'(ml) {
    const X = blobs(ml, THREE, 0.9, 54);
    const { labels_, cluster_centers_ } = new ml.KMeans({ n_clusters: 3, random_state: 0 }).fit(X);
    const centres = cluster_centers_.tolist();
    const spokes = range(54).map((row) => [X.tolist()[row], centres[labels_[row]]]);
    const marks = rings(singly(cluster_centers_), 'ink');
    return { strokes: [...by_label(spokes, labels_, 0.5), ...dots(X, labels_), ...marks] };
  },

  '02-starts-and-speed'(ml) {
    const X = blobs(ml, FIVE, 0.6, 120);
    const [worst] = range(10)
      .map((random_state) => ({ n_clusters: 5, init: 'random', n_init: 1, random_state }))
      .map((options) => new ml.KMeans(options).fit(X))
      .sort((a, b) => b.inertia_ - a.inertia_);
    return {
      strokes: [...dots(X, worst.labels_), ...rings(singly(worst.cluster_centers_), 'ink')],
    };
  },

  '03-choosing-k'(ml) {
    const X = blobs(ml, FOUR, 0.7, 300);
    const curve = range(8).map((index) => [
      index,
      new ml.KMeans({ n_clusters: index + 1, n_init: 10, random_state: 0 }).fit(X).inertia_,
    ]);
    return {
      stretched: true,
      strokes: [
        { lines: [curve], colour: 0, width: 2 },
        { lines: curve.map((point) => [point]), colour: 0, width: 6 },
        ...rings([[curve[FOUR.length - 1]]], 1),
      ],
    };
  },

  '04-hierarchies'(ml) {
    const X = blobs(ml, THREE, 1.1, 15);
    const merges = ml.linkage(X, { method: 'average' }).tolist();
    const { labels_ } = new ml.AgglomerativeClustering({ n_clusters: 3, linkage: 'average' }).fit(
      X,
    );
    const [lines, labels] = /** @type {[number[][][], number[]]} */ ([[], []]);
    let leaves = 0;
    /** @type {(node: number) => {x: number, y: number, label: number}} */
    const place = (node) => {
      if (node < labels_.length) return { x: leaves++, y: 0, label: labels_[node] };
      const [left, right, y] = merges[node - labels_.length];
      const [a, b] = [place(left), place(right)];
      const label = a.label === b.label ? a.label : -1;
      // prettier-ignore
      lines.push([[a.x, a.y], [a.x, y], [b.x, y], [b.x, b.y]]);
      labels.push(label);
      return { x: (a.x + b.x) / 2, y, label };
    };
    place(2 * merges.length);
    return { stretched: true, strokes: by_label(lines, labels, 1.8) };
  },

  '05-dbscan'(ml) {
    const { X } = ml.make_moons({ n_samples: 220, noise: 0.075, random_state: 1 });
    return { strokes: dots(X, new ml.DBSCAN({ eps: 0.2, min_samples: 8 }).fit(X).labels_) };
  },

  '06-mean-shift'(ml) {
    const points = [1, 1.5, 2, 2.4, 3, 6, 6.5, 7.5].map((x) => [x]);
    const grid = range(61).map((step) => [step / 6 - 0.75]);
    const density = (/** @type {number[][]} */ some) => {
      const logs = new ml.KernelDensity({ bandwidth: 0.6 }).fit(some).score_samples(grid);
      return grid.map(([x], at) => [x, some.length * Math.exp(logs[at])]);
    };
    const { labels_ } = new ml.MeanShift({ bandwidth: 2 }).fit(points);
    const kernels = points.map((point) => density([point]));
    return {
      stretched: true,
      strokes: [
        ...by_label(kernels, labels_, 1),
        { lines: [density(points)], colour: 'ink', width: 2 },
      ],
    };
  },

  '07-mixtures'(ml) {
    const { X } = ml.make_stretched({ n_samples: 150, random_state: 2 });
    const mixture = new ml.GaussianMixture({
      n_components: 3,
      n_init: 10,
      tol: 1e-5,
      random_state: 2,
    }).fit(X);
    const [means, covariances] = [mixture.means_.tolist(), mixture.covariances_.tolist()];
    const outlines = range(3).map((j) => ellipse(means[j], covariances[j]));
    return { strokes: [...dots(X, mixture.predict(X), 2.6), ...by_label(outlines, range(3), 1.4)] };
  },

  '08-judging'(ml) {
    const X = blobs(ml, THREE, 1.5, 27);
    const { labels_ } = new ml.KMeans({ n_clusters: 3, random_state: 0 }).fit(X);
    const scores = ml.silhouette_samples(X, labels_);
    const rows = range(27).sort((a, b) => labels_[a] - labels_[b] || scores[a] - scores[b]);
    const bars = rows.map((row, at) => [0, scores[row]].map((x) => [x, at + labels_[row]]));
    const mean = [-1, 29].map((y) => [ml.silhouette_score(X, labels_), y]);
    const labels = rows.map((row) => labels_[row]);
    return {
      stretched: true,
      strokes: [...by_label(bars, labels, 2.2), { lines: [mean], colour: 'ink', width: 1.2 }],
    };
  },

  '09-dimensions'(ml) {
    const { X, y } = ml.load_digits({ n_class: 4 });
    const plane = new ml.PCA({ n_components: 2 }).fit_transform(X.tolist().slice(0, 240));
    return { strokes: dots(plane, y.slice(0, 240), 3) };
  },

  '10-anomalies'(ml) {
    const X = blobs(ml, [THREE[0], THREE[2]], 1.2, 130);
    const labels = new ml.LocalOutlierFactor({ contamination: 0.04 }).fit_predict(X);
    const odd = range(130).flatMap((row) => (labels[row] < 0 ? [singly(X)[row]] : []));
    return { strokes: [...rings(odd, 1), { lines: singly(X), colour: 0, width: 3.2 }] };
  },

  '11-uses'(ml) {
    const { X } = ml.load_digits({ n_class: 8 });
    const { cluster_centers_ } = new ml.KMeans({ n_clusters: 8, n_init: 3, random_state: 0 }).fit(
      X,
    );
    // Each centroid is an image, whose pixels are dots as wide as they are dark.
    const strokes = range(8).flatMap((image) => {
      const pixels = cluster_centers_.tolist()[image];
      const at = (/** @type {number} */ pixel) => [
        [9 * (image % 4) + (pixel % 8), -11 * Math.floor(image / 4) - Math.floor(pixel / 8)],
      ];
      return [1, 2, 3, 4].map((level) => ({
        lines: range(64)
          .filter((pixel) => Math.round(pixels[pixel] / 4) === level)
          .map(at),
        colour: image % 5,
        width: 0.6 + level,
      }));
    });
    return { strokes };
  },

  '12-is-it-real'(ml) {
    const scaled = new ml.StandardScaler().fit_transform(ml.load_penguins().X);
    const labels = new ml.KMeans({ n_clusters: 3, n_init: 10, random_state: 0 }).fit_predict(
      scaled,
    );
    return { strokes: dots(new ml.PCA({ n_components: 2 }).fit_transform(scaled), labels, 2.6) };
  },
};
