// The element in someone else's page.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { close } from '../support/library.mjs';

const TAG = '<cluster-playground points="0,0 0,1 10,0 10,1" k="2"></cluster-playground>';

const { browser, close: close_browser } = await start_browser(['--disable-3d-apis']);
after(close_browser);
const host = await start_host({
  files: {
    '/many.html': page_of(`<div style="height: 2000px"></div>${TAG.repeat(24)}`),
    '/one.html': page_of(`<input aria-label="search">${TAG}<div style="height: 3000px"></div>`),
  },
});

const page = await browser.newPage({ viewport: { width: 900, height: 700 } });
const guest = new Playground(page);
page.on('pageerror', (error) => guest.errors.push(error));
await page.addInitScript(() => {
  const { requestAnimationFrame: request } = window;
  const { instantiate } = WebAssembly;
  // These tests are of the seconds before elements are started for printing (printing.test.mjs).
  const { setTimeout: later } = window;
  window.setTimeout = (task, ms) => {
    // Out of sight, a frame is asked for with a timer.
    if (ms === 16) window.frames_asked++;
    return later(task, ms === 4000 ? 1e9 : ms);
  };
  window.frames_asked = 0;
  window.requestAnimationFrame = (callback) => (window.frames_asked++, request(callback));
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    window.memory ??= Object.values(instance.exports).find((each) => each.buffer);
    return instance;
  };
});

const started = () =>
  page.$$eval(
    'cluster-playground',
    (all) => all.filter((each) => each.shadowRoot.querySelector('.plot')).length,
  );

/** Waits for a pause in the frames, and says how many are asked for after that. */
async function idle_frames() {
  const during = async (ms) => {
    await page.evaluate(() => (window.frames_asked = 0));
    await page.waitForTimeout(ms);
    return page.evaluate(() => window.frames_asked);
  };
  for (let tries = 0; tries < 20 && (await during(150)) > 0; tries++);
  return during(400);
}

test('24 elements start only near the viewport, and share one download and two workers', async () => {
  await page.goto(`${host.origin}/many.html`, { waitUntil: 'networkidle' });
  const paths = () => host.sent.map(({ path }) => path);
  assert.deepEqual(paths(), ['/many.html', '/cluster-playground.js']);

  await guest.element.scrollIntoViewIfNeeded();
  await guest.widget('plot').waitFor({ state: 'attached' });
  assert.ok((await started()) <= 3);

  const inertias = await page.$$eval('cluster-playground', (all) =>
    Promise.all(all.map(async (each) => (await each.finish()).inertia_)),
  );
  assert.deepEqual(inertias, Array(24).fill(1));
  assert.deepEqual(paths(), [...new Set(paths())]);
  assert.equal(page.workers().length, 2);
});

test('nothing is drawn when idle, nor for an element that plays off screen', async () => {
  assert.equal(await idle_frames(), 0);
  await page.$$eval('cluster-playground', async (all) => {
    all[20].setAttribute('speed', '0.01');
    all[20].play();
    await all[20].ready;
  });
  assert.equal(await idle_frames(), 0);
});

test('removed elements end their workers, are collected, and give their memory back', async () => {
  const ended = page.workers().map((worker) => worker.waitForEvent('close'));
  await page.evaluate(() => {
    window.gone = [...document.querySelectorAll('cluster-playground')].map((each) => {
      each.remove();
      return new WeakRef(each);
    });
  });
  await Promise.all(ended);

  const sizes = await page.evaluate(async () => {
    const sizes = [];
    for (let round = 0; round < 8; round++) {
      const element = document.createElement('cluster-playground');
      element.setAttribute('k', '1');
      element.points = { data: new Float64Array(100_000).map((_, i) => i), shape: [5000, 20] };
      document.body.prepend(element);
      await element.ready;
      element.remove();
      await new Promise((resolve) => setTimeout(resolve));
      window.gone.push(new WeakRef(element));
      sizes.push(window.memory.buffer.byteLength);
    }
    return sizes;
  });
  assert.equal(sizes.at(-1), sizes[1]);
  // The browser holds what it last painted, until it has painted a frame without it.
  for (let frame = 0; frame < 2; frame++)
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  await page.requestGC();
  // The test's own locator holds the first.
  assert.equal(
    await page.evaluate(() => window.gone.slice(1).filter((ref) => ref.deref()).length),
    0,
  );
});

test('it draws without WebGL, and again when its canvas has been lost', async () => {
  await page.goto(`${host.origin}/one.html`);
  await guest.ready();
  assert.equal(
    await page.evaluate(() => document.createElement('canvas').getContext('webgl2')),
    null,
  );
  await idle_frames();
  const picture = await guest.picture();
  const canvas = guest.element.locator('canvas');
  // No API loses a 2-D context on demand, so this does what the browser does.
  await canvas.evaluate((canvas) => {
    canvas.dispatchEvent(new Event('contextlost'));
    canvas.getContext('2d').reset();
  });
  assert.notEqual(await guest.picture(), picture);
  await canvas.dispatchEvent('contextrestored');
  await idle_frames();
  assert.equal(await guest.picture(), picture);
});

test('the page gets every key but those of the control that has the focus', async () => {
  await guest.set({ controls: 'algorithm k' });
  await page.evaluate(() =>
    addEventListener('keydown', (event) => event.defaultPrevented || window.heard.push(event.key)),
  );
  const heard = async (...keys) => {
    await page.evaluate(() => (window.heard = []));
    for (const key of keys) await page.keyboard.press(key);
    return page.evaluate(() => window.heard);
  };
  await page.mouse.move(...(await guest.at('plot')));
  await page.locator('main > input').focus();
  assert.deepEqual(await heard('a', ' ', '.', 'ArrowLeft'), ['a', ' ', '.', 'ArrowLeft']);
  assert.equal(await page.locator('main > input').inputValue(), 'a .');

  await guest.widget('plot').focus();
  assert.deepEqual(await heard(',', '.', 'ArrowLeft', 's', '/'), ['s', '/']);
  await guest.widget('step').focus();
  assert.deepEqual(await heard(' ', 'Enter', 'n'), ['n']);
  await guest.widget('algorithm').focus();
  assert.deepEqual(await heard('ArrowDown', 'ArrowUp', 'Tab'), ['Tab']);
  await guest.ready();
  // Not k-means' own parameter of that name.
  assert.deepEqual(await guest.element.locator('select :checked').allTextContents(), ['k-means']);
  await page.locator('main > input').focus();
  await guest.set({ controls: null, algorithm: 'kmeans' });
});

test('the wheel scrolls the page, and zooms only with Ctrl or after a click', async () => {
  const turn = async () => {
    await page.evaluate(() => scrollTo(0, 0));
    const span = async () => (await guest.place(10, 0))[0] - (await guest.place(0, 0))[0];
    const before = await span();
    await page.mouse.move(...(await guest.at('plot')));
    await page.mouse.wheel(0, 60);
    await page.waitForTimeout(250);
    await guest.ready();
    const scrolled = await page.evaluate(() => scrollY > 0);
    return { scrolled, zoomed: Math.abs((await span()) - before) > 1 };
  };
  assert.deepEqual(await turn(), { scrolled: true, zoomed: false });
  await page.keyboard.down('Control');
  assert.deepEqual(await turn(), { scrolled: false, zoomed: true });
  await page.keyboard.up('Control');
  await guest.click('fit');
  assert.deepEqual(await turn(), { scrolled: false, zoomed: true });
  await page.locator('main > input').click();
  assert.deepEqual(await turn(), { scrolled: true, zoomed: false });
  await page.evaluate(() => scrollTo(0, 0));
});

test('a click lands on its place after resizing, hiding, CSS scaling and zooming', async () => {
  const styles = [
    'width: 340px; height: 600px',
    'width: 500px; height: 380px; transform: scale(1.6); transform-origin: 0 0',
    'transform: scale(0.6)',
    'width: 500px; height: 380px; zoom: 1.5',
  ];
  for (const [i, style] of styles.entries()) {
    for (const passing of ['display: none', 'width: 1px; height: 1px'])
      await guest.set({ style: passing });
    await guest.set({ style });
    await guest.click('fit');
    await guest.click(await guest.place(2 + 2 * i, 0.5));
    close((await guest.points()).at(-1), [2 + 2 * i, 0.5], 0.06);
    const [pixels, shown] = await guest.element
      .locator('canvas')
      .evaluate((canvas) => [canvas.width, canvas.getBoundingClientRect().width]);
    assert.ok(pixels >= shown - 1, `sharp with ${style}`);
  }
});

test('a moved element keeps its points, and one put back later starts again', async () => {
  const points = await guest.points();
  await guest.element.evaluate((element) => document.body.prepend(element));
  await page.waitForTimeout(20);
  await guest.ready();
  assert.deepEqual(await guest.points(), points);

  await guest.element.evaluate(async (element) => {
    element.remove();
    await new Promise((resolve) => setTimeout(resolve, 20));
    document.body.prepend(element);
  });
  assert.equal((await guest.result()).cluster_centers_.length, 2);
  assert.deepEqual(guest.errors, []);
});

test('importing it without a window is harmless', async () => {
  const { ClusterPlayground } = await import('cluster-playground/element');
  assert.equal(typeof ClusterPlayground, 'function');
});
