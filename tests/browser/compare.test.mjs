// Several models side by side, and the overview.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { ml } from '../support/library.mjs';
import { set_state, state } from '../support/sharing.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({
  html: '<cluster-playground controls="all" data="moons" algorithm="dbscan" min-samples="4" compare="eps=0.05; eps=0.2"></cluster-playground>',
  reducedMotion: 'reduce',
});
const titles = () => page.element.locator('.toggle[data-id^="pane."]').allTextContents();

test('each plot has its own settings, clusters, scores and time', async () => {
  assert.deepEqual(await titles(), [
    'DBSCAN eps=0.05 min_samples=4',
    'DBSCAN eps=0.2 min_samples=4',
  ]);
  const X = await page.points();
  const { y } = ml.make_moons({ n_samples: X.length, noise: 0.06, random_state: 0 });
  for (const [i, eps] of [0.05, 0.2].entries()) {
    const labels = [...new ml.DBSCAN({ eps, min_samples: 4 }).fit_predict(X)];
    const kept = (_, row) => labels[row] >= 0;
    const rounded = (score) => Math.round(100 * score) / 100;
    const summary = await page.text(`pane.${i}.summary`);
    for (const part of [
      `${Math.max(...labels) + 1} clusters`,
      `silhouette ${rounded(ml.silhouette_score(X.filter(kept), labels.filter(kept)))} `,
      `ARI ${rounded(ml.adjusted_rand_score(y, labels))} `,
      '\u00a0ms',
    ])
      assert.ok(summary.includes(part), `${summary} lacks ${part}`);
  }
});

test('a point added on one plot is on all, and they share their view', async () => {
  const before = (await page.points()).length;
  const [x, y] = await page.place(0, 0);
  const from = await page.at('plot.1', 0.5, 0.05);
  await page.drag(from, [from[0] + 30, from[1] + 20]);
  const moved = await page.place(0, 0);
  assert.deepEqual([moved[0] - x, moved[1] - y].map(Math.round), [30, 20]);
  await page.click(await page.at('plot.1', 0.1, 0.03));
  assert.equal((await page.points()).length, before + 1);
  assert.match(
    await page.widget('plot').getAttribute('aria-label'),
    RegExp(`${before + 1} points`),
  );
  await page.click('undo');
});

test('attributes start afresh each time, and bad ones are named', async () => {
  await page.set({ compare: 'min_samples=3, eps=0.3; kmeans k=4 init=0,0 1,1; eps=0.1' });
  await page.set({ 'min-samples': '6' });
  const shown = await titles();
  assert.deepEqual(
    [shown[0], shown[2]],
    ['DBSCAN eps=0.3 min_samples=3', 'DBSCAN eps=0.1 min_samples=6'],
  );
  assert.match(shown[1], /^k-means k=2/);
  for (const [compare, message] of [
    ['eps=0.1', /2 to 6 models/],
    ['eps=0.1; eps=-1', /eps/],
    ['kmeans eps=0.1; dbscan', /k-means has no parameter called "eps"/],
    ['kmeens; dbscan', /kmeens/],
  ]) {
    await page.set({ compare });
    assert.match(await page.text('notice'), message);
  }
  await page.set({ compare: null });
  assert.equal(await page.widget('timeline').count(), 1);
});

test('plots are added up to six, edited, removed, and survive in the state', async () => {
  await page.click('mode.compare');
  await page.click('pane.0');
  await page.click('compare.copy');
  await page.type('2.eps', '0.33');
  await page.click('pane.0');
  await page.type('min-samples', '9');
  for (let i = 0; i < 4; i++) await page.click('compare.add');
  assert.equal((await titles()).length, 6);
  await page.click('compare.remove');
  const [shown, saved] = [await titles(), await state(page)];
  assert.equal(shown.length, 5);
  assert.equal(shown[2], 'DBSCAN eps=0.33 min_samples=6');

  await page.click('mode.explore');
  await page.click('mode.compare');
  assert.deepEqual(await titles(), shown);
  await page.element.evaluate((element) => (element.state = null));
  await set_state(page, saved);
  assert.deepEqual([await titles(), await state(page)], [shown, saved]);
});

test('a click in the overview opens that algorithm on that data', async () => {
  await page.click('compare.overview');
  assert.ok((await page.element.locator('[data-id^="cell."]').count()) >= 16 * 8);
  await page.click('cell.bisecting-kmeans.circles');
  assert.equal(
    await page.widget('algorithm.bisecting-kmeans').getAttribute('aria-pressed'),
    'true',
  );
  assert.equal((await state(page)).data, 'circles');
  assert.equal((await page.result()).cluster_centers_.length, 2);
});
