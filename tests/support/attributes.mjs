// Comparing every fitted attribute of a clusterer with scikit-learn's.
import { close, ml } from './library.mjs';
import { python } from './reference.mjs';

/** `only_theirs` are further options for scikit-learn. */
export async function agree_on_attributes(name, X, options, only_theirs) {
  const theirs = await python(
    `import sklearn.cluster
model = getattr(sklearn.cluster, name)(**options).fit(np.array(X, dtype=float))
result = {key: value for key, value in vars(model).items() if key.endswith("_")}`,
    { name, X, options: { ...options, ...only_theirs } },
  );
  const ours = new ml[name](options).fit(X);
  const what = `of ${JSON.stringify(options)} in ${theirs.n_features_in_} columns`;
  for (const [key, value] of Object.entries(theirs))
    close(ours[key], value, 1e-6, `${key} ${what}`);
}
