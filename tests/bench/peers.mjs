// The fastest npm packages that we know of, by the id of a row. tools/toolchain.mjs pins them.
//   name, open()   the package, ready to call; not timed
//   run(library, { rows, ...variables })   its call, on an array of rows
//   agrees(ours, theirs, variables)   whether it has done the same job
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { peers_folder } from '../../tools/toolchain.mjs';
import { flat, ml } from '../support/library.mjs';

const require = createRequire(join(peers_folder(), 'package.json'));
const peer = (name, agrees, run, open = () => require(name)) => ({ name, agrees, run, open });
const druid = (agrees, run) => peer('DruidJS', agrees, run, () => require('@saehrimnir/druidjs'));

// A peer has its own random numbers and its own rule for a border, so these ask less than equality.
const same_groups = (ours, theirs) => ml.adjusted_rand_score(ours, theirs) > 0.95;
const same_number = (ours, theirs) => Math.abs(ours - theirs) < 1e-3 * Math.abs(ours);

function correlation(a, b) {
  const [x, y] = [a, b].map((values) => {
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return values.map((value) => value - mean);
  });
  const dot = (p, q) => p.reduce((sum, value, i) => sum + value * q[i], 0);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

const same_axis = (ours, theirs) => Math.abs(correlation(ours, theirs)) > 0.99;
const first_column = (embedding) => flat(embedding).filter((_, i) => i % 2 === 0);
const same_map = (ours, theirs) => same_axis(first_column(ours), first_column(theirs));

/** For a package that chooses its own start: an inertia at most a tenth above ours. */
function as_tight(ours, theirs, { X }) {
  return ml.calinski_harabasz_score(X, theirs) > 0.9 * ml.calinski_harabasz_score(X, ours);
}

function labels_of(groups, n) {
  const labels = new Int32Array(n).fill(-1);
  groups.forEach((members, label) => members.forEach((row) => (labels[row] = label)));
  return labels;
}

/** The labels of a tree's `k` largest branches. */
function cut(root, k, { height, children, rows }) {
  const branches = [root];
  while (branches.length < k) {
    branches.sort((a, b) => height(a) - height(b));
    branches.push(...children(branches.pop()));
  }
  return labels_of(branches.map(rows), root.size);
}

const skmeans = peer('skmeans', same_groups, (skmeans, { rows, init }) => {
  return skmeans(rows, init.length, structuredClone(init), 300).idxs;
});
const ml_kmeans = peer('ml-kmeans', same_groups, ({ kmeans }, { rows, init }) => {
  const options = { initialization: structuredClone(init), maxIterations: 300, tolerance: 1e-12 };
  return kmeans(rows, init.length, options).clusters;
});
const druid_kmeans = druid(as_tight, ({ KMeans }, { rows, init }) => {
  return new KMeans(rows, { K: init.length }).get_cluster_list();
});
const dbscan = peer('density-clustering', same_groups, ({ DBSCAN }, { rows, options }) => {
  return labels_of(new DBSCAN().run(rows, options.eps, options.min_samples ?? 5), rows.length);
});
const druid_linkage = (linkage) =>
  druid(same_groups, ({ HierarchicalClustering }, { rows }) =>
    cut(new HierarchicalClustering(rows, { linkage }).root, 8, {
      height: (node) => node.dist,
      children: (node) => [node.left, node.right],
      rows: (node) => node.leaves().map((leaf) => leaf.index),
    }),
  );

export const PEERS = {
  'kmeans-100k': [skmeans, ml_kmeans, druid_kmeans],
  'kmeans-1m': [skmeans, druid_kmeans],
  'kmeans-photo': [skmeans, ml_kmeans, druid_kmeans],
  'kmeans-wide': [skmeans, druid_kmeans],
  'dbscan-100k': [dbscan],
  'dbscan-1m': [dbscan],
  'dbscan-wide': [dbscan],
  'mean-shift': [
    druid(same_groups, ({ MeanShift }, { rows }) =>
      new MeanShift(rows, { bandwidth: 2, kernel: 'flat', max_iter: 300 }).get_cluster_list(),
    ),
  ],
  'agglomerative-ward': [
    peer('ml-hclust', same_groups, ({ agnes }, { rows }) =>
      cut(agnes(rows, { method: 'ward2' }), 8, {
        height: (node) => node.height,
        children: (node) => node.children,
        rows: (node) => node.indices(),
      }),
    ),
  ],
  'agglomerative-single': [druid_linkage('single')],
  'agglomerative-average': [druid_linkage('average')],
  hdbscan: [
    peer('hdbscan-ts', same_groups, ({ HDBSCAN }, { rows }) =>
      new HDBSCAN({ minClusterSize: 50, minSamples: 10 }).fit(rows),
    ),
  ],
  optics: [
    druid(same_groups, ({ OPTICS }, { rows }) =>
      new OPTICS(rows, { epsilon: Infinity, min_points: 5 }).get_cluster_list(),
    ),
  ],
  silhouette: [
    peer('@robzzson/silhouette', same_number, (score, { rows, y }) => score(rows, Array.from(y))),
  ],
  pca: [
    druid(
      (ours, theirs) => same_axis(ours.tolist()[0], theirs),
      ({ PCA }, { rows }) => Array.from(new PCA(rows, { d: 2 }).principal_components().col(0)),
    ),
  ],
  isomap: [druid(same_map, ({ ISOMAP }, { rows }) => ISOMAP.transform(rows, { neighbors: 10 }))],
  lle: [druid(same_map, ({ LLE }, { rows }) => LLE.transform(rows, { neighbors: 10 }))],
  tsne: [
    peer(
      'wasm-bhtsne',
      (ours, theirs, { X }) =>
        ml.trustworthiness(X, theirs) > ml.trustworthiness(X, ours.embedding_) - 0.01,
      ({ bhtSNEf64 }, { rows }) => {
        // It needs values near 1, and scaling does not change the problem.
        const scaled = rows.map((row) => row.map((pixel) => pixel / 16));
        return new bhtSNEf64(scaled, { perplexity: 30 }).step(1000);
      },
      async () => {
        // It is built for browsers, and listens on `self` as it loads.
        globalThis.self = new EventTarget();
        const library = await import(pathToFileURL(require.resolve('wasm-bhtsne')));
        delete globalThis.self;
        library.initSync({
          module: readFileSync(require.resolve('wasm-bhtsne/wasm_bhtsne_bg.wasm')),
        });
        return library;
      },
    ),
  ],
  'isolation-forest': [
    peer(
      'isolation-forest',
      (ours, theirs) => correlation(flat(ours), theirs) < -0.85,
      ({ IsolationForest }, { rows }) => {
        const forest = new IsolationForest();
        forest.fit(rows.map(([x, y]) => ({ x, y })));
        return forest.scores();
      },
    ),
  ],
  'one-class-svm': [
    peer(
      'libsvm-js',
      same_number,
      (SVM, { rows, X }) => {
        const mean = X.data.reduce((sum, x) => sum + x) / X.data.length;
        const variance = X.data.reduce((sum, x) => sum + (x - mean) ** 2, 0) / X.data.length;
        const gamma = 1 / (X.shape[1] * variance);
        const svm = new SVM({ type: SVM.SVM_TYPES.ONE_CLASS, nu: 0.5, gamma, quiet: true });
        svm.train(rows, new Array(rows.length).fill(1));
        const offset = Number(/rho (\S+)/.exec(svm.serializeModel())[1]);
        svm.free();
        return offset;
      },
      () => {
        // Its loader predates Node's `fetch`, and would pass it a path.
        delete globalThis.fetch;
        return require('libsvm-js');
      },
    ),
  ],
};
