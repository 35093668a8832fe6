import { close, ml } from '../../support/library.mjs';

const blobs = (n_samples, centers) => ml.make_blobs({ n_samples, centers, random_state: 0 });
const agree = (ours, theirs) => close(ours, theirs);

export default [
  {
    id: 'silhouette',
    title: 'Silhouette 10k',
    target: 10,
    data: () => blobs(10_000, 8),
    ours: ({ X, y }) => ml.silhouette_score(X, y),
    setup: 'from sklearn.metrics import silhouette_score',
    theirs: 'result = silhouette_score(X, y)',
    agree,
  },
  {
    id: 'adjusted-mutual-info',
    title: 'Adjusted mutual information 100k, 8 and 50 labels',
    data: () => ({ a: blobs(100_000, 8).y, b: blobs(100_000, 50).y }),
    ours: ({ a, b }) => ml.adjusted_mutual_info_score(a, b),
    setup: 'from sklearn.metrics import adjusted_mutual_info_score',
    theirs: 'result = adjusted_mutual_info_score(a, b)',
    agree,
  },
];
