// How soon the page starts, stops and falls quiet.
import assert from 'node:assert/strict';
import { page_of, start_host } from '../../support/host.mjs';
import { Tab, counted, median, ms } from './tab.mjs';

const VISITS = 5;
const QUIET_MS = 1000;

/** Each takes seconds. They are a name, points, the slider to press, and attributes. */
const SLOW_FITS = [
  ['k-means', 1_000_000, 'n-clusters', { algorithm: 'kmeans', k: 64, 'n-init': 50 }],
  ['HDBSCAN', 500_000, 'min-cluster-size', { algorithm: 'hdbscan' }],
  ['OPTICS', 50_000, 'min-samples', { algorithm: 'optics', 'data-n-features': 10 }],
  [
    'Gaussian mixture',
    200_000,
    'n-components',
    { algorithm: 'gaussian-mixture', k: 30, 'n-init': 10 },
  ],
];

async function frames_in_quiet({ page }) {
  await page.evaluate(() => void (window.probe.frames = []));
  await page.waitForTimeout(QUIET_MS);
  return String(await page.evaluate(() => window.probe.frames.length));
}

export async function time_embed({ browser }, print) {
  const body = '<cluster-playground></cluster-playground><p style="height: 400vh">';
  const host = await start_host({ files: { '/tag.html': page_of(body) } });
  const times = [];
  let tab;
  for (let visit = 0; visit < VISITS; visit++) {
    await tab?.close();
    tab = await Tab.visit(browser, `${host.origin}/tag.html`);
    const time = await tab.page.waitForFunction(() => window.probe.first_picture, null, {
      polling: 200,
    });
    times.push(await time.jsonValue());
  }
  print('An embed', 'measured', 'target');
  print('First picture of a result, with empty caches', ms(median(times)), ms(300));
  await tab.ready();
  print('Frames in a second, idle', await frames_in_quiet(tab), '0');
  await tab.set({ speed: 0.2, autoplay: '' });
  print('Frames in a second, playing', await frames_in_quiet(tab), '');
  await tab.page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await tab.page.waitForTimeout(200);
  print('Frames in a second, playing off screen', await frames_in_quiet(tab), '0');
  await tab.close();
  host.close();
}

/** From a press on a slider until the worker has dropped a running fit for the new one. */
export async function time_cancelling(site, print) {
  print('Cancelling', 'median', 'slowest', 'target', 'longest task', 'its CPU');
  for (const [name, rows, slider, settings] of SLOW_FITS) {
    const tab = await Tab.open(site, { data: 'blobs', ...settings });
    const { page } = tab;
    const places = await Promise.all(
      [0.6, 0.7, 0.8, 0.9, 1].map((at) => tab.at(slider, at - 0.01)),
    );
    const times = [];
    let ended = 0;
    await tab.element.evaluate(
      (element, attributes) => {
        for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
        window.probe.results = 0;
      },
      { 'n-samples': rows, ...settings },
    );
    const { task, cpu } = await tab.watch(async () => {
      for (const place of places) {
        await page.waitForTimeout(400);
        await page.mouse.click(...place);
        const time = await page.waitForFunction(
          () => {
            const { fit, input } = window.probe;
            return fit.sent > input && fit.began - input;
          },
          null,
          { polling: 50 },
        );
        // A fit that ended by itself was not cancelled.
        const results = await page.evaluate(() => window.probe.results);
        if (results === ended) times.push(await time.jsonValue());
        ended = results;
      }
    });
    assert.ok(times.length > 0, `${name} is too quick to cancel`);
    const cells = [median(times), Math.max(...times), 100, task, cpu];
    print(`${name}, ${counted(rows)} points`, ...cells.map(ms));
    await tab.close();
  }
}
