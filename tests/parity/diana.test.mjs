import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blobs } from '../support/hierarchy.mjs';
import { close, col, ml, partition, same } from '../support/library.mjs';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const greatest = (items, score) => items.reduce((a, b) => (score(b) > score(a) ? b : a));
const DISTANCES = {
  euclidean: (a, b) => Math.hypot(...a.map((x, j) => x - b[j])),
  manhattan: (a, b) => sum(a.map((x, j) => Math.abs(x - b[j]))),
};

/** Kaufman and Rousseeuw's definition: the diameter of each split, and the labels after it. */
function plain_diana(X, metric, most_clusters = X.length) {
  const D = X.map((a) => X.map((b) => DISTANCES[metric](a, b)));
  const diameter = (rows) => Math.max(...rows.map((a) => Math.max(...rows.map((b) => D[a][b]))));
  const mean = (row, rows) => sum(rows.map((other) => D[row][other])) / Math.max(rows.length, 1);
  const without = (rows, row) => rows.filter((other) => other !== row);
  const clusters = [X.map((_, row) => row)];
  const splits = [];
  while (clusters.length < most_clusters) {
    const widest = greatest(clusters, diameter);
    const splinter = [];
    let rest = widest;
    const gain = (row) => mean(row, without(rest, row)) - mean(row, splinter);
    while (rest.length > 1 && gain(greatest(rest, gain)) > 0) {
      splinter.push(greatest(rest, gain));
      rest = without(rest, splinter.at(-1));
    }
    clusters.splice(clusters.indexOf(widest), 1, rest, splinter);
    const labels = X.map((_, row) => clusters.findIndex((rows) => rows.includes(row)));
    splits.push({ diameter: diameter(widest), labels });
  }
  return splits;
}

test('Diana follows the definition in 1 to 30 dimensions', () => {
  for (const metric of Object.keys(DISTANCES)) {
    for (const columns of [1, 2, 5, 30]) {
      const X = blobs(70 + columns, columns).tolist();
      const splits = plain_diana(X, metric);
      for (const n_clusters of [2, 5, 23]) {
        const model = new ml.Diana({ n_clusters, metric }).fit(X);
        same(partition(model.labels_), partition(splits[n_clusters - 2].labels));
        close(model.distances_, splits.map((split) => split.diameter).reverse());
      }
    }
  }
});

test('Diana follows the definition while outliers peel off one by one', () => {
  const X = blobs(330, 2).tolist();
  for (let i = 0; i < 45; i++) X[7 * i] = [Math.cos(i), Math.sin(i)].map((x) => 30 * x * 1.9 ** i);
  const splits = plain_diana(X, 'euclidean', 50);
  const model = new ml.Diana({ n_clusters: 50 }).fit(X);
  same(partition(model.labels_), partition(splits.at(-1).labels));
  close(model.distances_.slice(-49), splits.map((split) => split.diameter).reverse());
});

test('Diana by hand', () => {
  const X = col(0, 1, 3, 10, 12);
  const model = new ml.Diana({ n_clusters: null, distance_threshold: 3 }).fit(X);
  same(model.distances_, [1, 2, 3, 12]);
  same(partition(model.labels_), [0, 0, 1, 2, 2]);
  close(model.divisive_coefficient_, 1 - (1 + 1 + 3 + 2 + 2) / 5 / 12);

  const messages = [...new ml.Diana().steps(X)].map((step) => step.message);
  assert.match(messages[2], /8\.5/);
  assert.match(messages[3], /3 is on average 6\.667 nearer/);
  assert.match(messages[4], /3 and 2 points/);
});

test('Diana takes many duplicates', () => {
  const X = Array.from({ length: 3000 }, (_, row) => [row % 2]);
  same(partition(new ml.Diana().fit(X).labels_), X);
});
