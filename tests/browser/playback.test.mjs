// Stepping through runs, and the engine behind them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { algorithms } from '../support/catalogue.mjs';
import { close, ml, same } from '../support/library.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({ reducedMotion: 'reduce' });

test('the steps are the library’s, each with its line of pseudo-code', async () => {
  const init = [
    [1, 1],
    [5, 7],
  ];
  await page.set({
    points: '1,1 1.5,2 3,4 5,7 3.5,5 4.5,5 3.5,4.5',
    init: '1,1 5,7',
    'start-step': '0',
  });
  for (const step of new ml.KMeans({ n_clusters: 2, init }).steps(await page.points())) {
    await page.click('step');
    assert.equal(await page.position(), `${step.index} / ${step.total}`);
    assert.equal(await page.text('narration'), step.message);
    assert.equal(
      await page.element.locator('[aria-current]').textContent(),
      `${step.line}. ${step.code}`,
    );
  }
  close((await page.result()).inertia_, 8.525);
});

test('back, scrub, end, speed, play and pause', async () => {
  await page.set({ algorithm: 'dbscan', points: null, data: 'moons', 'n-samples': '100' });
  await page.click('back');
  assert.equal(await page.position(), '100 / 101');
  await page.drag(await page.at('timeline', 0.8), await page.at('timeline', 0));
  assert.equal(await page.position(), '0 / 101');
  await page.click('play');
  await page.click('speed');
  assert.equal(await page.text('speed'), '2×');
  await page
    .widget('legend')
    .getByText(/not visited ([1-8]\d|9[0-7])\b/)
    .waitFor();
  await page.click('play');
  const paused = await page.position();
  await page.page.waitForTimeout(400);
  assert.equal(await page.position(), paused);
  await page.click('end');
  assert.equal(await page.position(), '101 / 101');
});

test('every algorithm shows steps, and seeking back restores one exactly', async () => {
  await page.page.mouse.move(0, 0);
  await page.set({ init: null, panels: 'steps result dendrogram reachability' });
  assert.ok(algorithms.length >= 17);
  for (const { id } of algorithms) {
    await page.set({ algorithm: id });
    const total = Number((await page.position()).split(' / ')[1].replaceAll(',', ''));
    assert.ok(total > 1, id);
    const last = await page.picture();
    await page.seek(total >> 1);
    const middle = await page.picture();
    assert.notEqual(middle, last, id);
    await page.seek(0);
    await page.seek(total);
    await page.seek(total >> 1);
    assert.ok((await page.picture()) === middle, id);
  }
});

test('the two themes differ, and follow the system', async () => {
  const brightness = () =>
    page.element
      .locator('canvas')
      .evaluate((canvas) => canvas.getContext('2d').getImageData(2, 2, 1, 1).data[0]);
  assert.ok((await brightness()) > 200);
  await page.page.emulateMedia({ colorScheme: 'dark' });
  await page.ready();
  assert.ok((await brightness()) < 60);
  await page.click('theme');
  assert.ok((await brightness()) > 200);
});

test('an edit cancels a long fit', async () => {
  await page.element.evaluate((element) => {
    element.results = 0;
    element.addEventListener('result', () => element.results++);
    // It would take minutes.
    const settings = { algorithm: 'kmeans', k: 200, 'n-init': 1000, 'n-samples': 100000 };
    for (const setting of Object.entries(settings)) element.setAttribute(...setting);
  });
  await page.page.waitForFunction(
    () => document.querySelector('cluster-playground').points.shape[0] === 100000,
  );
  await page.set({ k: '2', 'n-init': null });
  assert.equal((await page.result()).cluster_centers_.length, 2);
  assert.equal(await page.element.evaluate((element) => element.results), 1);
});

test('a worker that crashes is replaced, and the points survive', async () => {
  await page.set({ points: '0 1 10 11', k: '2' });
  const [worker] = page.page.workers();
  const closed = new Promise((resolve) => worker.once('close', resolve));
  await worker.evaluate(
    () =>
      void setTimeout(() => {
        throw new Error('crash');
      }),
  );
  await closed;
  page.errors.length = 0;
  await page.set({ k: '1' });
  same((await page.result()).cluster_centers_, [5.5]);
});

test('the library runs in a browser, on the page and in a worker', async () => {
  const labels = await page.page.evaluate(async () => {
    const ml = await (await import('./library.js')).load();
    const { X } = ml.make_moons({ n_samples: 1000, noise: 0.05, random_state: 42 });
    const model = () => new ml.DBSCAN({ eps: 0.05 });
    return [model().fit(X), await model().fit_async(X)].map((fitted) => [
      ...fitted.labels_.slice(0, 10),
    ]);
  });
  for (const each of labels) same(each, [0, 2, -1, -1, 1, 0, 0, 0, 2, 5]);
});

test('at another pixel ratio the picture is the same, only finer', async () => {
  const coarse = async (deviceScaleFactor) => {
    const { element } = await browser.open({ deviceScaleFactor });
    return element.locator('canvas').evaluate(async (canvas) => {
      const size = { resizeWidth: 320, resizeHeight: 180, resizeQuality: 'high' };
      const context = new OffscreenCanvas(320, 180).getContext('2d');
      context.drawImage(await createImageBitmap(canvas, size), 0, 0);
      // The title, which is bold.
      return [...context.getImageData(0, 0, 45, 11).data].map((value) => value / 255);
    });
  };
  close(await coarse(2), await coarse(1), 0.2);
});

test('the points of a batch are not buried under the others', async () => {
  const embed = await browser.open({
    reducedMotion: 'reduce',
    html: `<cluster-playground algorithm="mini-batch-kmeans" points="${'0,0 10,10 '.repeat(100)}"
      init="10,0" batch-size="10" show="trails" readonly></cluster-playground>`,
  });
  const colour_at = (step) =>
    embed.element.evaluate(async (element, index) => {
      await element.seek(index);
      const { x, y } = element.screen_position(0, 0);
      const canvas = element.shadowRoot.querySelector('canvas');
      return [...canvas.getContext('2d').getImageData(x, y, 1, 1).data];
    }, step);
  const [grey, in_batch, placed] = [await colour_at(1), await colour_at(2), await colour_at(1e6)];
  assert.notDeepEqual(in_batch, grey);
  assert.deepEqual(in_batch, placed);
  await embed.page.close();
});
