import { close, ml } from '../../support/library.mjs';

const blobs = (n_samples) => ({ X: ml.make_blobs({ n_samples, centers: 8, random_state: 0 }).X });
const agree = (ours, theirs) => close(ours, theirs);

export default [
  {
    id: 'mean-shift',
    title: 'Mean shift 1k, bandwidth 2',
    target: 400,
    data: () => blobs(1000),
    ours: ({ X }) => new ml.MeanShift({ bandwidth: 2 }).fit(X).labels_,
    setup: 'from sklearn.cluster import MeanShift',
    theirs: 'result = MeanShift(bandwidth=2).fit(X).labels_',
  },
  {
    id: 'gaussian-mean-shift',
    title: 'Gaussian mean shift 5k × 3',
    data: () => ml.make_blobs({ n_samples: 5000, n_features: 3, centers: 8, random_state: 0 }),
    ours: ({ X }) => new ml.MeanShift({ kernel: 'gaussian' }).fit(X).labels_,
  },
  {
    id: 'estimate-bandwidth',
    title: 'estimate_bandwidth 5k',
    data: () => blobs(5000),
    ours: ({ X }) => ml.estimate_bandwidth(X),
    setup: 'from sklearn.cluster import estimate_bandwidth',
    theirs: 'result = estimate_bandwidth(X)',
    agree,
  },
  {
    id: 'kernel-density',
    title: 'Kernel density 5k, bandwidth 0.5, fit and score',
    data: () => blobs(5000),
    ours: ({ X }) => new ml.KernelDensity({ bandwidth: 0.5 }).fit(X).score_samples(X),
    setup: 'from sklearn.neighbors import KernelDensity',
    theirs: 'result = KernelDensity(bandwidth=0.5).fit(X).score_samples(X)',
    agree,
  },
];
