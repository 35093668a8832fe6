// What steps and folds say must be true of what is drawn.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { ml } from '../support/library.mjs';

const browser = await start_browser();
after(browser.close);

const NOISE = /\de[-−]\d\d/;

function embed(attributes) {
  const written = Object.entries(attributes).map(([name, value]) => `${name}="${value}"`);
  return browser.open({
    html: `<cluster-playground style="width: 1000px; height: 700px" ${written.join(' ')}></cluster-playground>`,
    viewport: { width: 1100, height: 760 },
    reducedMotion: 'reduce',
  });
}

async function sentence(page, step) {
  await page.seek(step);
  await page.ready();
  return page.text('narration');
}

const notes = async (page, id) =>
  (await page.element.locator(`[data-id^="${id}.note."]`).allTextContents()).join(' ');

/** How many pixels of the plot have a strong colour. */
function coloured(page) {
  return page.element.locator('canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 60, canvas.width, canvas.height - 180);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      const parts = [data[i], data[i + 1], data[i + 2]];
      if (Math.max(...parts) - Math.min(...parts) > 120) count++;
    }
    return count;
  });
}

test('spectral counts the pieces that are drawn, and its piles show every point', async () => {
  const page = await embed({ algorithm: 'spectral', data: 'moons' });
  const apart = await coloured(page);
  assert.match(await sentence(page, 2), / 2 pieces/);
  for (let step = 1; step <= 9; step++) assert.doesNotMatch(await sentence(page, step), NOISE);
  assert.match(await page.text('narration'), /k-means has finished/);
  assert.ok((await coloured(page)) > apart / 2);
});

test('no sentence reads out rounding noise', async () => {
  const page = await embed({ points: '0.1,0.7 0.1,0.7 0.1,0.7 0.3,-0.7 0.3,-0.7 0.3,-0.7', k: 2 });
  for (const algorithm of ['kmeans', 'bisecting-kmeans', 'fuzzy-cmeans', 'gaussian-mixture']) {
    await page.set({ algorithm });
    await page.result();
    const steps = Number((await page.position()).split('/')[1]);
    for (let step = 1; step <= steps; step++)
      assert.doesNotMatch(await sentence(page, step), NOISE);
  }
  const scaled = await embed({ algorithm: 'kernel-density', scale: 'standard', panels: 'density' });
  assert.match(await scaled.element.getByText('μ =').first().textContent(), /μ = 0,/);
});

test('DBSCAN mentions rounding only if it changes a label', async () => {
  // 0.4 − 0.3 is a little more than 0.1, but 0.35 joins the two anyway.
  const page = await embed({
    algorithm: 'dbscan',
    eps: 0.1,
    'min-samples': 2,
    points: '0.3 0.35 0.4 5 5.05',
  });
  assert.match(await page.text('narration'), /found 2 clusters, with 5 core/);
  await page.set({ points: '0.25 0.3 0.4 0.45 5 5.05' });
  assert.match(await page.text('narration'), /3 clusters.*within rounding of eps/);
});

test('Scores and the silhouette charts use the same metric, and name it', async () => {
  const page = await embed({
    algorithm: 'kmedoids',
    data: 'shoppers',
    metric: 'manhattan',
    panels: 'scores silhouette-diagram',
    open: 'scores silhouette-diagram',
  });
  const { labels_ } = await page.result();
  const mean = ml.silhouette_score(await page.points(), labels_, { metric: 'manhattan' });
  const shown = String(Number(mean.toPrecision(4)));
  for (const id of ['scores', 'silhouette-diagram']) {
    assert.equal(await page.text(`${id}.scores.silhouette`), `Silhouette: ${shown}`);
    assert.match(await notes(page, id), /manhattan/);
  }
});

test('mixtures in Compare give their number of clusters', async () => {
  const page = await embed({ compare: 'gaussian-mixture; bayesian-gaussian-mixture' });
  for (const pane of [0, 1]) assert.match(await page.text(`pane.${pane}.summary`), /^3 clusters/);
});

test('the probe answers for the local outlier factor and for kernel density', async () => {
  const points = '0,0 0,1 1,0 1,1 0.5,0.5 0.2,0.7 0.8,0.3';
  const page = await embed({
    algorithm: 'local-outlier-factor',
    points,
    panels: 'probe',
    open: 'probe',
    'panel-options': 'probe.at=9,9',
  });
  assert.match(await notes(page, 'probe'), /\(9, 9\) is an anomaly/);
  await page.set({ 'panel-options': 'probe.at=0.5,0.4' });
  assert.match(await notes(page, 'probe'), /is normal/);
  await page.set({ algorithm: 'kernel-density', bandwidth: 0.5 });
  const model = new ml.KernelDensity({ bandwidth: 0.5 }).fit(await page.points());
  const density = Math.exp(model.score_samples([[0.5, 0.4]])[0]);
  assert.ok((await notes(page, 'probe')).includes(`is ${Number(density.toPrecision(4))}.`));
});

test('Compare names the metric of a silhouette that is not Euclidean', async () => {
  const page = await embed({ compare: 'kmeans; kmedoids metric=manhattan' });
  assert.doesNotMatch(await page.text('pane.0.summary'), / by /);
  assert.match(await page.text('pane.1.summary'), /silhouette [\d.]+ by manhattan/);
});

test('compared densities share one scale', async () => {
  const page = await embed({
    points: '0 10',
    compare: 'kernel-density bandwidth=1; kernel-density bandwidth=2',
  });
  // Each curve's height in pixels, from the rows of its pane that have the curve's strong violet.
  const heights = await page.element.locator('canvas').evaluate((canvas) =>
    [0, 1].map((pane) => {
      const width = canvas.width / 2 - 70;
      const { data } = canvas
        .getContext('2d')
        .getImageData((pane * canvas.width) / 2 + 60, 0, width, canvas.height);
      const rows = [];
      for (let i = 0; i < data.length; i += 4) {
        const off = Math.hypot(data[i] - 0x6d, data[i + 1] - 0x5b, data[i + 2] - 0xd0);
        if (off < 20) rows.push(Math.floor(i / 4 / width));
      }
      return rows.at(-1) - rows[0];
    }),
  );
  assert.ok(Math.abs(heights[0] / heights[1] - 2) < 0.25, String(heights));
});

test('the overview fills in although the scene has no points', async () => {
  const page = await embed({ mode: 'overview', points: '' });
  await page.widget('cell.kmeans.moons').waitFor({ state: 'attached' });
  await page.click('cell.kmeans.moons');
  assert.equal((await page.result()).labels_.length, 400);
});

test('while labels spread, the sentence is about them', async () => {
  const page = await embed({ data: 'iris', panels: 'few-labels', open: 'few-labels' });
  assert.match(await page.text('narration'), /15 ringed points stands for a cluster/);
  await page.set({ 'panel-options': 'few-labels.reveal=true few-labels.closest=100' });
  // A quarter of the 150 flowers is held out for testing.
  assert.match(await page.text('narration'), /15 labels have spread to 112 of the 150 points/);
});

test('mean shift gives a mean with the digits that its window needs', async () => {
  for (const [points, bandwidth, mean] of [
    ['37.5661,126.9781 37.5672,126.9792 37.5683,126.9803', 0.005, '(37.5672, 126.9792)'],
    ['0,0 1,0 0,1', 2, '(0.3333, 0.3333)'],
  ]) {
    const embed = await browser.open({
      html: `<cluster-playground algorithm="mean-shift" points="${points}" bandwidth="${bandwidth}" start-step="2"></cluster-playground>`,
    });
    assert.equal(/\(.*\)/.exec(await embed.text('narration'))?.[0], mean);
    await embed.page.context().close();
  }
});
