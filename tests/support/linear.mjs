// Data for the linear methods, and their fits in scikit-learn.
import { close, ml } from './library.mjs';
import { python } from './reference.mjs';

export const blobs = (n_samples, n_features, centers = 6) =>
  ml.make_blobs({ n_samples, n_features, centers, random_state: n_samples + n_features });

/** The fitted `attributes` of scikit-learn's `path`, and `Z`, its transform of X. */
function reference(path, options, X, attributes, more = '') {
  return python(
    `import importlib
X = np.array(X, dtype=float)
module, name = path.split('.')
options = {k: tuple(v) if k.endswith('_range') else v for k, v in options.items()}
model = getattr(importlib.import_module('sklearn.' + module), name)(**options).fit(X)
${more}
dense = lambda a: a.toarray() if hasattr(a, 'toarray') else a
result = {key: dense(getattr(model, key)) for key in attributes}
result['Z'] = model.transform(X)
result['back'] = model.inverse_transform(result['Z'])`,
    { path, options, X, attributes },
  );
}

/** Checks the attributes, `transform` and `inverse_transform`. `batch` goes to `partial_fit`. */
export async function agrees(path, options, X, attributes, batch) {
  const more = batch ? `model.partial_fit(np.array(${JSON.stringify(batch)}))` : '';
  const expected = await reference(path, options, X, attributes, more);
  const model = new ml[path.split('.')[1]](options).fit(X);
  if (batch) model.partial_fit(batch);
  for (const name of attributes) close(model[name], expected[name], 1e-6, name);
  const Z = model.transform(X);
  close(Z, expected.Z, 1e-6, 'transform');
  close(model.inverse_transform(Z), expected.back, 1e-6, 'inverse_transform');
}
