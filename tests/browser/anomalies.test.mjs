import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { set_state, shared_text } from '../support/sharing.mjs';

const DETECTORS = [
  'isolation-forest',
  'local-outlier-factor',
  'one-class-svm',
  'elliptic-envelope',
  'mixture-density',
  'pca-reconstruction',
];

const site = await start_browser();
after(site.close);
const playground = await site.open();

test("dragging the histogram's line sets the contamination", async () => {
  await playground.set({ algorithm: 'isolation-forest' });
  const grip = playground.element.locator('[data-id$="anomaly-scores.guide.0"]');
  const centre = async () => playground.at(await grip.getAttribute('data-id'));
  const [x, y] = await centre();
  await playground.drag([x, y], [x + 50, y]);
  const share = Number(await playground.value('contamination'));
  assert.ok(share > 0.1, String(share));
  assert.ok(Math.abs((await centre())[0] - x - 50) < 6);
  const [, flagged, rows] = (await playground.text('narration')).match(/(\d+) of (\d+)/);
  assert.ok(Math.abs(flagged - share * rows) <= 1);
});

test('novelty mode judges added points, and leaves the model as it is', async () => {
  await playground.set({ contamination: '0.05' });
  const points = await playground.points();
  const offsets = [];
  for (const algorithm of DETECTORS) {
    await playground.set({ algorithm });
    offsets.push((await playground.result()).offset_);
  }
  await playground.click('novelty');
  await playground.click(await playground.at('plot', 0.03, 0.05));
  await playground.page.mouse.move(0, 0);
  for (const [i, algorithm] of DETECTORS.entries()) {
    await playground.set({ algorithm });
    assert.equal((await playground.result()).offset_, offsets[i], algorithm);
    assert.match(await playground.text('narration'), /Of the 1 added since/, algorithm);
  }
  const state = await playground.element.evaluate((element) => element.state);
  assert.equal(state.novelty, String(points.length));

  const grid = Array.from({ length: 49 }, (_, i) => [i % 7, Math.floor(i / 7)]);
  await playground.set({
    algorithm: 'local-outlier-factor',
    points: [...grid, [3.5, 3.5], [30, 3], [3, -30]].join(' '),
    novelty: '49',
  });
  assert.match(await playground.text('narration'), /first 49 points. Of the 3 added since, 2 are/);
  await playground.click('open.script');
  const script = await playground.widget('script.text').inputValue();
  assert.ok(script.includes('novelty=True).fit(X[:49])'), script);
  await playground.page.keyboard.press('Escape');

  await playground.set({ compare: 'local-outlier-factor; elliptic-envelope; mixture-density' });
  assert.equal(await playground.element.getByText(/outliers? · 2 novelties/).count(), 3);
});

test('the scaler and the reducer are fitted on the training points alone', async () => {
  const trained = Array.from({ length: 40 }, (_, i) => [i % 7, (i * i) % 11, 3 * Math.sin(i)]);
  const points = [...trained, [3, 4, 0], [400, -900, 70]];
  const show = async (attributes) => {
    const state = { points, algorithm: 'local-outlier-factor', novelty: '40', ...attributes };
    await set_state(playground, state);
  };
  await playground.set({ compare: null });
  for (const reduce of ['pca', 'isomap']) {
    const stages = { scale: 'standard', reduce, 'cluster-on': 'reduced' };
    await show({ ...stages, points: trained, novelty: 'false' });
    const alone = await playground.result();
    await show(stages);
    const judging = await playground.result();
    assert.deepEqual(judging.negative_outlier_factor_, alone.negative_outlier_factor_);
    assert.match(await playground.text('narration'), /Of the 2 added since, 1 is/);
    await show({ ...stages, 'steps-of': 'reduce', 'start-step': '1' });
    await playground.click('step');
  }
  await show({ reduce: 'mds', 'cluster-on': 'reduced' });
  await playground.element.getByText('cannot place new points').first().waitFor();
  await show({ reduce: 'mds' });
  assert.match(await playground.text('narration'), /Of the 2 added since, 1 is/);

  await playground.click('open.share');
  await playground.click('share.tag');
  await playground.widget('share.tick.novelty').waitFor();
  assert.match(await shared_text(playground, /^</), /controls="[^"]*novelty/);
});
