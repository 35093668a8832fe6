import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';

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
