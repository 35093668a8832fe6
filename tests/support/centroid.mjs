// Data and checks that the tests of the k-means family share.
import { close, ml } from './library.mjs';
import { python } from './reference.mjs';

export const FIVE_BLOBS_OPTIONS = {
  n_samples: 2000,
  centers: [
    [0.2, 2.3],
    [-1.5, 2.3],
    [-2.8, 1.8],
    [-2.8, 2.8],
    [-2.8, 1.3],
  ],
  cluster_std: [0.4, 0.3, 0.1, 0.1, 0.1],
};

export const FIVE_BLOBS = ml.make_blobs({ ...FIVE_BLOBS_OPTIONS, random_state: 7 }).X.tolist();

/** Five overlapping blobs, as an array of rows. */
export const blobs = (n_samples, n_features, random_state) =>
  ml.make_blobs({ n_samples, n_features, centers: 5, cluster_std: 2, random_state }).X.tolist();

/** Uneven weights, some of them 0. */
export const weights_for = (X) => X.map((_, i) => ((i * 7) % 13) / 4);

/** Fits both libraries, and compares the attributes and what the methods say of new rows. */
export async function agree_with_scikit_learn(name, options, X, sample_weight) {
  const probes = X.slice(0, 40).map((row) => row.map((x, j) => 0.9 * x + 0.1 * j));
  const theirs = await python(
    `import sklearn.cluster
model = getattr(sklearn.cluster, name)(**options).fit(np.array(X), sample_weight=sample_weight)
result = {key: getattr(model, key) for key in
          ["labels_", "cluster_centers_", "inertia_", "n_iter_", "n_steps_"] if hasattr(model, key)}
result = {"attributes": result,
          "methods": {key: getattr(model, key)(np.array(probes, dtype=float))
                      for key in ["predict", "transform", "score"]}}`,
    { name, options, X, sample_weight, probes },
  );
  const ours = new ml[name](options).fit(X, { sample_weight });
  const what = (key) => `${key} of ${JSON.stringify(options)}`;
  for (const [key, value] of Object.entries(theirs.attributes)) {
    close(ours[key], value, undefined, what(key));
  }
  for (const [key, value] of Object.entries(theirs.methods)) {
    close(ours[key](probes), value, undefined, what(key));
  }
}
