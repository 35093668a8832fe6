import { close, ml, same } from '../../support/library.mjs';

const blobs = (n_samples, n_features = 2) =>
  ml.make_blobs({ n_samples, n_features, centers: 8, random_state: 0 }).X;

// A 640 by 427 picture of smooth, noisy bands of colour. As in a photograph, many of its
// 8-bit colours repeat.
function photo() {
  const [width, height] = [640, 427];
  const grain = ml.make_blobs({ n_samples: width * height, centers: [[0, 0, 0]], random_state: 0 });
  const data = grain.X.data.map((noise, cell) => {
    const [channel, pixel] = [cell % 3, Math.floor(cell / 3)];
    const [x, y] = [(pixel % width) / width, Math.floor(pixel / width) / height];
    const light = 225 - 190 * y + 30 * Math.sin(9 * x + 14 * y * y);
    const tint = 35 * y * Math.sin(5 * x + 2 * channel + 3 * y);
    return Math.min(255, Math.max(0, Math.round(light + tint + (0.5 + 3 * y) * noise))) / 255;
  });
  return { data, shape: [width * height, 3] };
}

/** Both sides start from the same `k` evenly spaced rows, and run until nothing changes. */
const from_same_start = (id, title, target, k, make) => ({
  id,
  title,
  target,
  data() {
    const X = make();
    const [rows, columns] = X.shape;
    const row = (i) => [...X.data.subarray(i * columns, (i + 1) * columns)];
    return { X, init: Array.from({ length: k }, (_, c) => row(Math.floor((c * rows) / k))) };
  },
  ours: ({ X, init }) => new ml.KMeans({ n_clusters: k, init, tol: 0 }).fit(X).labels_,
  setup: 'from sklearn.cluster import KMeans',
  theirs: `result = KMeans(${k}, init=init, n_init=1, tol=0).fit(X).labels_`,
});

const seeded = (id, title, name, options, rows) => ({
  id,
  title,
  data: () => ({ X: blobs(rows), options: { ...options, random_state: 0 } }),
  ours: ({ X, options }) => new ml[name](options).fit(X),
  setup: `from sklearn.cluster import ${name}`,
  theirs: `model = ${name}(**options).fit(X); result = [model.labels_, model.inertia_]`,
  agree(ours, [labels, inertia]) {
    same(ours.labels_, labels);
    close(ours.inertia_, inertia);
  },
});

const alone = (id, title, name, rows) => ({
  id,
  title,
  data: () => ({ X: blobs(rows) }),
  ours: ({ X }) => new ml[name]({ random_state: 0 }).fit(X),
});

export default [
  from_same_start('kmeans-100k', 'k-means 100k, k=8', 2, 8, () => blobs(100_000)),
  from_same_start('kmeans-1m', 'k-means 1M, k=64', 25, 64, () => blobs(1_000_000)),
  from_same_start('kmeans-photo', 'k-means, 273k-pixel synthetic photo, k=16', 5, 16, photo),
  from_same_start('kmeans-wide', 'k-means 50k × 64, k=32', 1, 32, () => blobs(50_000, 64)),
  seeded('kmeans-restarts', 'k-means 10k, k=8, 10 starts', 'KMeans', { n_init: 10 }, 10_000),
  seeded('mini-batch-kmeans', 'Mini-batch k-means 100k, k=8', 'MiniBatchKMeans', {}, 100_000),
  seeded('bisecting-kmeans', 'Bisecting k-means 100k, k=8', 'BisectingKMeans', {}, 100_000),
  alone('kmedoids', 'k-medoids 5k, k=8', 'KMedoids', 5000),
  alone('fuzzy-cmeans', 'Fuzzy c-means 100k, k=8', 'FuzzyCMeans', 100_000),
];
