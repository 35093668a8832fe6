import { ml } from '../../support/library.mjs';

const blobs = (n_samples) => () => ({
  X: ml.make_blobs({ n_samples, centers: 8, random_state: 0 }).X,
});

const agglomerative = (linkage, title, target) => ({
  id: `agglomerative-${linkage}`,
  title,
  target,
  data: blobs(10000),
  ours: ({ X }) => new ml.AgglomerativeClustering({ n_clusters: 8, linkage }).fit(X).labels_,
  setup: 'from sklearn.cluster import AgglomerativeClustering',
  theirs: `result = AgglomerativeClustering(8, linkage="${linkage}").fit(X).labels_`,
});

export default [
  agglomerative('ward', 'Ward 10k', 20),
  agglomerative('single', 'Single linkage 10k', 20),
  agglomerative('average', 'Average linkage 10k', 5),
  {
    id: 'diana',
    title: 'DIANA 5k',
    data: blobs(5000),
    ours: ({ X }) => new ml.Diana({ n_clusters: 8 }).fit(X).labels_,
  },
  {
    id: 'birch',
    title: 'Birch 100k',
    target: 40,
    data: blobs(100000),
    ours: ({ X }) => new ml.Birch({ n_clusters: 8 }).fit(X).labels_,
    setup: 'from sklearn.cluster import Birch',
    theirs: 'result = Birch(n_clusters=8).fit(X).labels_',
  },
  {
    id: 'affinity-propagation',
    title: 'Affinity propagation 1k',
    target: 3,
    data: blobs(1000),
    ours: ({ X }) => new ml.AffinityPropagation({ damping: 0.9, random_state: 0 }).fit(X).labels_,
    setup: 'from sklearn.cluster import AffinityPropagation',
    theirs: 'result = AffinityPropagation(damping=0.9, random_state=0).fit(X).labels_',
  },
];
