import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blobs } from '../support/hierarchy.mjs';
import { close, col, ml, same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';

async function check(X, options, queries = null) {
  const { predicted, warned, ...expected } = await python(
    `
    import warnings
    from sklearn.cluster import AffinityPropagation
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = AffinityPropagation(**options).fit(np.array(X, dtype=float))
    result = {name: value for name, value in vars(model).items() if name.endswith("_")}
    result["warned"] = len(caught)
    result["predicted"] = None if queries is None else model.predict(queries)`,
    { X, options, queries },
  );
  const model = new ml.AffinityPropagation(options).fit(X);
  for (const [name, value] of Object.entries(expected)) {
    close(model[name], value, 1e-6, `${JSON.stringify(options)} ${name}`);
  }
  assert.equal(model.warnings_.length, warned);
  if (queries) same(model.predict(queries), predicted);
  return model;
}

test('AffinityPropagation equals scikit-learn in 1 to 30 dimensions', async () => {
  for (const columns of [1, 2, 3, 9, 30]) {
    const [X, queries] = [blobs(100 + columns, columns), blobs(20, columns, 99)];
    await check(X, { random_state: columns }, queries);
    await check(X, { random_state: 0, damping: 0.9, preference: -200 * columns }, queries);
    await check(X, { random_state: 1, damping: 0.7, convergence_iter: 5 }, queries);
  }
});

test('AffinityPropagation takes a preference a point, and given similarities', async () => {
  const X = blobs(80, 2).tolist();
  await check(X, { random_state: 0, preference: X.map((_, row) => -50 - row) });
  const S = X.map((a) => X.map((b) => -Math.abs(a[0] - b[0]) - Math.abs(a[1] - b[1] + 0.1)));
  const model = await check(S, { random_state: 0, affinity: 'precomputed' });
  assert.throws(() => model.predict(S), { message: /precomputed/ });
  assert.throws(() => model.fit(X), { message: /square/ });
});

// Whole numbers leave no rounding to differ, so even the jitter that breaks ties is the same.
test('AffinityPropagation breaks ties as scikit-learn does', async () => {
  const X = [
    [1, 2],
    [1, 4],
    [1, 0],
    [4, 2],
    [4, 4],
    [4, 0],
  ];
  for (const random_state of [0, 1, 5]) {
    await check(X, { random_state });
    await check(col(0, 1, 10, 11, 30, 32), { random_state });
  }
});

// With so many ties, one wrong bit in a message grows until it changes the exemplars.
test('AffinityPropagation passes the very messages of whole matrices, however long', async () => {
  for (const columns of [2, 9]) {
    const X = blobs(90, columns).tolist();
    const S = X.map((a) =>
      X.map((b) => -a.reduce((sum, x, j) => sum + Math.round(x - b[j]) ** 2, 0)),
    );
    for (const preference of [null, -1, -1e4]) {
      const options = { affinity: 'precomputed', preference, random_state: 0 };
      await check(S, options);
      await check(S, { ...options, damping: 0.99, max_iter: 600, convergence_iter: 550 });
    }
  }
});

test('AffinityPropagation stops and says so when it does not converge', async () => {
  const model = await check(col(0, 0, 0, 0, 10, 10, 10, 10), { damping: 0.9, random_state: 0 });
  assert.match(model.warnings_[0], /did not converge/);
  const early = await check(blobs(40, 2), { max_iter: 1, preference: -1e4, random_state: 0 });
  same(early.predict([[0, 0]]), [-1]);
});

test('AffinityPropagation lets the preference decide among equal similarities', async () => {
  await check(col(3), { random_state: 0 });
  await check(col(3, 3, 3), { random_state: 0 });
  await check(col(0, 2), { random_state: 0 });
  await check(col(0, 2), { random_state: 0, preference: -5 });
});
