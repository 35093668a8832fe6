import { close, ml } from '../../support/library.mjs';

const blobs = (n_samples) => ({ X: ml.make_blobs({ n_samples, centers: 8, random_state: 0 }).X });
const within = (tolerance) => (ours, theirs) => close(ours, theirs, tolerance);

export default [
  {
    id: 'isolation-forest',
    title: 'Isolation forest 50k, fit and score',
    target: 8,
    data: () => blobs(50_000),
    ours: ({ X }) => new ml.IsolationForest({ random_state: 0 }).fit(X).score_samples(X),
    setup: 'from sklearn.ensemble import IsolationForest',
    theirs: 'result = IsolationForest(random_state=0).fit(X).score_samples(X)',
    // Rounded to float32, a few points fall on the other side of one tree's cut.
    agree: within(5e-3),
  },
  {
    id: 'local-outlier-factor',
    title: 'Local outlier factor 50k',
    target: 3,
    data: () => blobs(50_000),
    ours: ({ X }) => new ml.LocalOutlierFactor().fit(X).negative_outlier_factor_,
    setup: 'from sklearn.neighbors import LocalOutlierFactor',
    theirs: 'result = LocalOutlierFactor().fit(X).negative_outlier_factor_',
    agree: within(1e-6),
  },
  {
    id: 'one-class-svm',
    title: 'One-class SVM 5k',
    target: 3,
    data: () => blobs(5000),
    ours: ({ X }) => new ml.OneClassSVM().fit(X).offset_,
    setup: 'from sklearn.svm import OneClassSVM',
    theirs: 'result = OneClassSVM().fit(X).offset_',
    agree: within(1e-5),
  },
  {
    id: 'elliptic-envelope',
    title: 'Elliptic envelope 5k',
    data: () => blobs(5000),
    ours: ({ X }) => new ml.EllipticEnvelope({ random_state: 0 }).fit(X).dist_,
    setup: 'from sklearn.covariance import EllipticEnvelope',
    theirs: 'result = EllipticEnvelope(random_state=0).fit(X).dist_',
    agree: within(1e-6),
  },
  {
    id: 'mixture-density',
    title: 'Mixture density 50k, 8 Gaussians',
    data: () => blobs(50_000),
    ours: ({ X }) =>
      new ml.MixtureDensityDetector({ n_components: 8, random_state: 0 }).fit(X).offset_,
    setup: 'from sklearn.mixture import GaussianMixture',
    theirs:
      'result = np.percentile(GaussianMixture(8, random_state=0).fit(X).score_samples(X), 10)',
    agree: within(1e-6),
  },
  {
    id: 'pca-reconstruction',
    title: 'PCA reconstruction 50k × 20, 5 components',
    data: () => ({
      X: ml.make_blobs({ n_samples: 50_000, n_features: 20, centers: 8, random_state: 0 }).X,
    }),
    ours: ({ X }) => new ml.PCAReconstructionDetector({ n_components: 5 }).fit(X).offset_,
    setup: 'from sklearn.decomposition import PCA',
    theirs: `pca = PCA(5).fit(X)
result = np.percentile(-((X - pca.inverse_transform(pca.transform(X))) ** 2).sum(1), 10)`,
    agree: within(1e-6),
  },
];
