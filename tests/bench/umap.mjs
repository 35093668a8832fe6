// UMAP of embeddings with cosine distance: beside umap-learn, and at its largest in the page.
import assert from 'node:assert/strict';
import { start_browser } from '../support/browser.mjs';
import { embeddings } from '../support/embeddings.mjs';
import { start_host } from '../support/host.mjs';
import { ml } from '../support/library.mjs';
import { npy_file } from '../support/npy.mjs';
import { python_with_umap } from '../support/reference.mjs';
import { Tab, counted, mb, ms } from './page/tab.mjs';
import { median, repeat, repeat_async } from './timing.mjs';

const [USUAL_ROWS, MOST_ROWS] = [10_000, 100_000];
const metric = 'cosine';

/** Without a seed, because one would hold it to a single core. Its first call compiles. */
const UMAP_LEARN = `
import time, umap
times = []
for _ in range(4):
    start = time.perf_counter()
    places = umap.UMAP(metric=metric).fit_transform(X)
    times.append(1000 * (time.perf_counter() - start))
result = {"times": times, "result": places}`;

async function time_beside_umap_learn(print) {
  const { X } = embeddings(USUAL_ROWS);
  const make = () => new ml.UMAP({ metric, random_state: 0 });
  const alone = repeat(() => make().fit_transform(X));
  const spread = await repeat_async(async () => (await make().fit_async(X)).embedding_);
  assert.deepEqual(spread.result, alone.result, 'UMAP differs on every core');
  const theirs = await python_with_umap(UMAP_LEARN, { X, metric });
  const [trust, their_trust] = [alone, theirs].map(({ result }) =>
    ml.trustworthiness(X, result, { n_neighbors: 15, metric }),
  );
  assert.ok(trust > their_trust - 0.001, `trustworthiness ${trust} against ${their_trust}`);
  print(`UMAP ${counted(USUAL_ROWS)} × 384, cosine`, 'Warm', 'Ratio', 'Target', 'Trust');
  print('  umap-learn', ms(median(theirs)), '', '', their_trust.toFixed(4));
  for (const [title, ours] of Object.entries({ 'one thread': alone, 'every core': spread })) {
    const ratio = `${(median(theirs) / median(ours)).toFixed(1)}×`;
    print(`  ours, ${title}`, ms(median(ours)), ratio, '2×', trust.toFixed(4));
  }
}

/** From asking for a .npy file to its picture, to HDBSCAN's clusters of that, and back from autosave. */
async function time_in_page(print) {
  const { X } = embeddings(MOST_ROWS);
  const files = { '/embeddings.npy': npy_file(Float32Array.from(X.data), X.shape) };
  const [host, { browser, close }] = [await start_host({ files }), await start_browser()];
  try {
    const tab = await Tab.open({ browser, address: `${host.origin}/index.html` });
    tab.page.setDefaultTimeout(600_000);
    const memories = ['WASM, page', 'WASM, workers', 'whole tab', 'its peak'];
    print(`UMAP ${counted(MOST_ROWS)} × 384 in the page`, 'time', 'longest task', ...memories);
    for (const [title, action] of Object.entries({
      'open the file': () => tab.set({ src: 'embeddings.npy', 'start-step': null }),
      'HDBSCAN, and autosave': () => tab.click('cluster-map').then(() => tab.saved()),
      reload: () => tab.page.reload().then(() => tab.ready()),
    })) {
      const { time, cpu } = await tab.watch(action);
      const { page, workers, resident, peak } = await tab.memory();
      print(`  ${title}`, ms(time), ms(cpu), ...[page, workers, resident, peak].map(mb));
    }
    assert.deepEqual(await tab.element.evaluate((element) => element.points.shape), X.shape);
    print(`  ${await tab.element.getByText(/neighbours are approximate/).textContent()}`);
  } finally {
    await close();
    host.close();
  }
}

export const UMAP_SECTIONS = [
  { id: 'umap-library', time: time_beside_umap_learn },
  { id: 'umap-page', time: time_in_page },
];
