// Points with many columns in the page, whose pairs the full engine screens.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { embeddings } from '../support/embeddings.mjs';
import { close, ml, same } from '../support/library.mjs';

const browser = await start_browser();
after(browser.close);

test('DBSCAN and its sampled k-distances are those of the library', async () => {
  const { X } = embeddings(2100, 24);
  const guest = await browser.open({
    html: `<cluster-playground controls="all" algorithm="dbscan" eps="0.12" min-samples="5"
      metric="cosine" scale="none" reduce="none" panels="k-distance" style="height:900px"></cluster-playground>`,
    reducedMotion: 'reduce',
  });
  await guest.element.evaluate((element, points) => void (element.points = points), {
    data: [...X.data],
    shape: X.shape,
  });
  await guest.ready();
  const loaded = await guest.page.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert.ok(loaded.some((name) => name.endsWith('engine.wasm')));

  const search = new ml.NearestNeighbors({ n_neighbors: 5, metric: 'cosine' }).fit(X);
  const distances = search.kneighbors(X).distances.tolist();
  const chart = guest.widget('chart.k-distance');
  for (const key of ['Home', 'End']) {
    await chart.press(key);
    await guest.ready();
    const spoken = await chart.getAttribute('aria-valuetext');
    const [row, distance] = spoken.replaceAll(',', '').match(/\d[\d.]*/g);
    close(parseFloat(distance), distances[parseInt(row)][4], 1e-4);
  }
  same(
    (await guest.result()).labels_,
    new ml.DBSCAN({ eps: 0.12, metric: 'cosine' }).fit(X).labels_,
  );
});
