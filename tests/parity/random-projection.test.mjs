import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ml, same } from '../support/library.mjs';
import { agrees, blobs } from '../support/linear.mjs';
import { python } from '../support/reference.mjs';

for (const [name, columns, options] of [
  ['Gaussian', 1, { n_components: 1 }],
  ['Gaussian', 30, { n_components: 7, compute_inverse_components: true }],
  ['Gaussian', 3, { n_components: 5 }],
  ['Gaussian', 120, { eps: 0.9 }],
  ['Sparse', 2, { n_components: 2 }],
  ['Sparse', 100, { n_components: 9 }],
  ['Sparse', 20, { n_components: 4, density: 1 }],
  ['Sparse', 300, { n_components: 6, density: 0.995 }],
  ['Sparse', 300, { n_components: 12, density: 0.005 }],
]) {
  test(`${name}RandomProjection(${JSON.stringify(options)}) matches scikit-learn`, () =>
    agrees(
      `random_projection.${name}RandomProjection`,
      { ...options, random_state: columns },
      blobs(25, columns).X,
      ['components_', 'n_components_', ...(name === 'Sparse' ? ['density_'] : [])],
    ));
}

test('johnson_lindenstrauss_min_dim matches scikit-learn', async () => {
  const cases = [1, 2, 5000, 1e6].flatMap((n) => [0.01, 0.1, 0.5].map((eps) => [n, eps]));
  const expected = await python(
    `from sklearn.random_projection import johnson_lindenstrauss_min_dim as bound
result = [int(bound(n, eps=eps)) for n, eps in cases]`,
    { cases },
  );
  same(
    cases.map(([n, eps]) => ml.johnson_lindenstrauss_min_dim(n, { eps })),
    expected,
  );
});

test('a projection that reduces nothing is refused, or warned of if it was asked for', () => {
  const { X } = blobs(25, 3);
  assert.throws(() => new ml.GaussianRandomProjection().fit(X), { message: /eps 0.1/ });
  assert.equal(new ml.GaussianRandomProjection({ n_components: 4 }).fit(X).warnings_.length, 1);
});
