// Several `fit_async` calls at once.
import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { test } from 'node:test';
import { col, ml, same } from '../support/library.mjs';

const MANY = ml.make_blobs({ n_samples: 60_000, centers: 60, random_state: 0 }).X;
const FEW = col(0, 1, 10, 11);
const slow_fit = (model) => model.set_params({ n_clusters: 60, n_init: 3 }).fit_async(MANY);

test('the latest call wins, however late an earlier one ends', async () => {
  for (const later of ['fit_async', 'fit', 'steps']) {
    const model = new ml.KMeans({ random_state: 0 });
    const slow = slow_fit(model);
    await model.set_params({ n_clusters: 2 })[later](FEW);
    assert.equal(await slow, model);
    assert.deepEqual(model.cluster_centers_.shape, [2, 1], later);
    assert.equal(model.predict(FEW).length, 4);
  }
});

test('a later call that fails or is cancelled leaves the earlier one to count', async () => {
  const model = new ml.KMeans({ random_state: 0 });
  const slow = slow_fit(model);
  await assert.rejects(model.fit_async(FEW), { code: 'invalid_parameter' });
  await assert.rejects(model.fit_async(MANY, { signal: AbortSignal.abort() }));
  await slow;
  assert.deepEqual(model.cluster_centers_.shape, [60, 2]);
});

test('sixty calls share a few workers, and each fits what it was given', async () => {
  let started = 0;
  process.on('worker', () => started++);
  const rows = { data: new Float64Array(2), shape: [2, 1] };
  const controller = new AbortController();
  const fits = Array.from({ length: 60 }, (_, i) => {
    rows.data.fill(i);
    const options = i === 50 ? { signal: controller.signal } : {};
    return new ml.KMeans({ n_clusters: 1 }).fit_async(rows, options);
  });
  controller.abort();
  for (const [i, { value, reason }] of (await Promise.allSettled(fits)).entries()) {
    if (i === 50) assert.equal(reason.name, 'AbortError');
    else same(value.cluster_centers_, [i]);
  }
  assert.ok(started <= Math.min(Math.max(availableParallelism(), 2), 8), `${started} workers`);
});
