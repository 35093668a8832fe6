import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blobs } from '../support/hierarchy.mjs';
import { close, col, ml, partition, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

const reference = (batches, queries, options) =>
  python(
    `
    from sklearn.cluster import Birch
    model = Birch(**options)
    for batch in batches:
        model.partial_fit(np.array(batch))
    result = {"centres": model.subcluster_centers_, "labels": model.labels_,
              "predicted": model.predict(queries), "distances": model.transform(queries)}`,
    { batches, queries, options },
  );

// Which half of a split node comes first hangs on the last bit of a matrix product in scikit-learn.
// So subclusters are compared as a set.
const sorted_rows = (rows) => rows.toSorted((a, b) => a[0] - b[0]);
const sorted_within = (rows) => rows.map((row) => row.toSorted((a, b) => a - b));

function check(model, queries, expected) {
  close(sorted_rows(model.subcluster_centers_.tolist()), sorted_rows(expected.centres));
  close(sorted_within(model.transform(queries).tolist()), sorted_within(expected.distances));
  // A cluster of one subcluster is numbered by that order too.
  const groups = model.subcluster_labels_;
  const has_lone = groups.some((group) => groups.indexOf(group) === groups.lastIndexOf(group));
  const unique = has_lone ? partition : (labels) => labels;
  same(
    unique([...model.labels_, ...model.predict(queries)]),
    unique([...expected.labels, ...expected.predicted]),
  );
}

test('Birch equals scikit-learn in 1 to 30 dimensions', async () => {
  for (const columns of [1, 2, 3, 8, 30]) {
    const [X, queries] = [blobs(600, columns), blobs(10, columns, 99)];
    const threshold = 0.04 * Math.min(columns, 6) ** 2.5;
    for (const more of [{}, { branching_factor: 5, n_clusters: 7 }, { n_clusters: null }]) {
      const options = { threshold, ...more };
      check(new ml.Birch(options).fit(X), queries, await reference([X], queries, options));
    }
  }
});

test('Birch keeps the order of subclusters while no node splits', async () => {
  const X = blobs(300, 2);
  const options = { threshold: 1.5, n_clusters: null };
  const [model, expected] = [new ml.Birch(options).fit(X), await reference([X], X, options)];
  close(model.subcluster_centers_, expected.centres);
  same(model.labels_, expected.labels);
});

test('Birch.partial_fit goes on where it stopped, and fit starts afresh', async () => {
  const X = blobs(600, 2).tolist();
  const batches = [X.slice(0, 100), X.slice(100, 350), X.slice(350)];
  const options = { branching_factor: 6 };
  const model = new ml.Birch(options);
  for (const batch of batches) model.partial_fit(batch);
  check(model, X.slice(0, 9), await reference(batches, X.slice(0, 9), options));
  const centres = model.subcluster_centers_;
  close(model.fit(X).subcluster_centers_, centres);
});

test('Birch keeps equal points together, and warns of too few subclusters', () => {
  const model = new ml.Birch({ threshold: 1e-9, branching_factor: 3 });
  model.fit(Array(50).fill([0.1, 0.7]));
  same(model.subcluster_centers_, [0.1, 0.7]);
  assert.match(model.warnings_[0], /only 1 subcluster/);
});

test('Birch takes a large offset', () => {
  const values = [0, 1, 2, 10, 11, 12];
  const labels = (X) => new ml.Birch({ n_clusters: 2 }).fit(X).labels_;
  same(labels(col(...values.map((x) => x + 1.7e9))), labels(col(...values)));
});

test('Birch labels each row by the nearest of many subclusters', () => {
  for (const columns of [1, 2, 3, 5]) {
    const X = blobs(3000, columns);
    const model = new ml.Birch({ threshold: 0.02 * columns, n_clusters: null }).fit(X);
    assert.ok(model.subcluster_centers_.shape[0] > 100);
    const centres = new ml.NearestNeighbors({ n_neighbors: 1 }).fit(model.subcluster_centers_);
    same(model.labels_, centres.kneighbors(X).indices);
  }
});
