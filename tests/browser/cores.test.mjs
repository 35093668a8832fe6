// The page on several cores: helpers, and the slow models of Compare.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { claim_cores, start_browser } from '../support/browser.mjs';
import { eventually } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

/** No machine finishes this while a test looks on. */
const ENDLESS = '100000';
const TAG = `<cluster-playground controls="all" data="blobs" n-samples="20000" algorithm="kmeans"
  n-init="1" panels="result" style="height:700px"></cluster-playground>`;

async function on_cores(t, cores) {
  const guest = await site.open({ html: TAG, reducedMotion: 'reduce' });
  t.after(() => guest.page.close());
  await guest.page.evaluate(claim_cores, cores);
  // Its first session was made with the machine's own number, so that worker is replaced.
  await guest.set({ scale: 'standard' });
  guest.begin = (attributes) =>
    guest.element.evaluate((element, entries) => {
      for (const [name, value] of entries) element.setAttribute(name, value);
    }, Object.entries(attributes));
  guest.has_workers = (count) => eventually(() => guest.page.workers().length === count);
  return guest;
}

test('helpers join a long fit, may crash, leave when it is dropped, and change no bit', async (t) => {
  const alone = await on_cores(t, 1);
  const settings = { k: '40', 'n-init': '6' };
  const outcome = async (guest) => {
    await guest.set(settings);
    const result = await guest.result();
    await guest.set({ 'n-samples': '1200', 'n-init': '2', panels: 'silhouette' });
    const chart = guest.widget('chart.silhouette');
    await chart.focus();
    const sweep = [];
    for (const key of ['Home', 'ArrowRight', 'End']) {
      await guest.page.keyboard.press(key);
      await guest.ready();
      sweep.push(await chart.getAttribute('aria-valuetext'));
    }
    assert.equal(new Set(sweep).size, 3);
    return [result, sweep];
  };

  const guest = await on_cores(t, 3);
  await guest.has_workers(1);
  const [owner] = guest.page.workers();
  await guest.begin({ k: '40', 'n-init': ENDLESS });
  await guest.has_workers(3);
  const helper = guest.page.workers().find((worker) => worker !== owner);
  await helper.evaluate(
    () =>
      void setTimeout(() => {
        throw new Error('crash');
      }),
  );
  await guest.has_workers(2);
  guest.errors.length = 0;

  assert.deepEqual(await outcome(guest), await outcome(alone));
  assert.equal(alone.page.workers().length, 1);
  await guest.has_workers(1);
  assert.equal(guest.page.workers()[0], owner);
});

test('removing the element ends its helpers', async (t) => {
  const guest = await on_cores(t, 2);
  await guest.has_workers(1);
  await guest.begin({ k: '40', 'n-init': ENDLESS });
  await guest.has_workers(2);
  await guest.element.evaluate((element) => element.remove());
  await guest.has_workers(0);
});

test('slow models in Compare get workers of their own, until Compare is left', async (t) => {
  const summaries = async (guest) => {
    await guest.set({ 'n-samples': '500', 'n-init': '1' });
    const texts = await guest.element.locator('[data-id$=".summary"]').allTextContents();
    return texts.map((text) => text.replace(/[\d.,]+\u00a0m?s/, ''));
  };
  const compare = 'k=4; k=5; k=6';
  const alone = await on_cores(t, 1);
  await alone.set({ compare });
  const expected = await summaries(alone);
  assert.equal(new Set(expected).size, 3);
  assert.equal(alone.page.workers().length, 1);

  const guest = await on_cores(t, 3);
  await guest.page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.asked = new Set();
    Worker.prototype.postMessage = function (message, transfer) {
      if (message.type === 'request') window.asked.add(this);
      postMessage.call(this, message, transfer);
    };
  });
  await guest.begin({ compare, 'n-init': ENDLESS });
  await eventually(() => guest.page.evaluate(() => window.asked.size === 3));
  assert.deepEqual(await summaries(guest), expected);
  await guest.set({ compare: null });
  await guest.has_workers(1);
});

test('a small scene starts no helper', async (t) => {
  const guest = await on_cores(t, 4);
  await guest.has_workers(1);
  let started = 0;
  guest.page.on('worker', () => started++);
  await guest.set({ 'n-samples': '500', 'n-init': '10', panels: 'elbow' });
  await guest.set({ algorithm: 'gaussian-mixture', panels: 'bic' });
  assert.equal(started, 0);
});

test('the library has helpers in a browser too', async (t) => {
  const { page } = await on_cores(t, 1);
  const [same, started] = await page.evaluate(async () => {
    let started = 0;
    window.Worker = new Proxy(Worker, {
      construct: (Kind, args) => (started++, new Kind(...args)),
    });
    const ml = await (await import('./library.js')).load({ workers: 2 });
    const { X } = ml.make_blobs({ n_samples: 20_000, centers: 40, random_state: 0 });
    const model = () => new ml.KMeans({ n_clusters: 40, n_init: 6, random_state: 0 });
    return [JSON.stringify(await model().fit_async(X)) === JSON.stringify(model().fit(X)), started];
  });
  assert.deepEqual([same, started], [true, 2]);
});

test('a sweep of all points brings in the full engine, for its helpers', async (t) => {
  const guest = await site.open({ html: TAG.replace('result', 'elbow'), reducedMotion: 'reduce' });
  t.after(() => guest.page.close());
  const engine = guest.page.waitForResponse(/engine\.wasm$/);
  await guest.click('elbow.exact');
  await engine;
  assert.equal(await guest.widget('elbow.exact').count(), 0);
  assert.equal(await guest.widget('chart.elbow').count(), 1);
});
