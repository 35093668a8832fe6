// A million points, and long use.
import { DBSCAN, KMEANS } from './drags.mjs';
import { Tab, mb, ms } from './tab.mjs';

const MEMORIES = ['WASM, page', 'WASM, workers', 'JS heap', 'whole tab'];
const memories = ({ page, workers, heap, resident }) => [page, workers, heap, resident].map(mb);

const MILLIONS = [
  KMEANS,
  DBSCAN,
  ['Gaussian mixture', 'n-components', { algorithm: 'gaussian-mixture' }],
  ['k-means in 3-D', KMEANS[1], { ...KMEANS[2], 'data-n-features': 3, view: '3d' }],
];

/** Attributes, and the sliders to drag. */
const SOAKED = [
  [{ algorithm: 'kmeans', data: 'blobs', 'n-samples': 10_000 }, 'n-clusters', 'data-cluster-std'],
  [{ algorithm: 'dbscan', data: 'moons', 'n-samples': 100_000 }, 'eps', 'min-samples'],
  [{ algorithm: 'gaussian-mixture', data: 'blobs', 'n-samples': 1000 }, 'n-components'],
  [{ algorithm: 'agglomerative', data: 'moons', 'n-samples': 1000 }, 'n-clusters', 'data-noise'],
  [{ algorithm: 'mean-shift', data: 'blobs', 'n-samples': 1000 }, 'bandwidth', 'timeline'],
];
const SOAK_REPORTS = 10;

/** There and back, without waiting for results on the way. */
async function sweep(tab, id, button = 'left') {
  const { mouse } = tab.page;
  const [from, to] = [await tab.at(id, 0.15), await tab.at(id, 0.7)];
  await mouse.move(...from);
  await mouse.down({ button });
  for (const place of [to, from]) await mouse.move(...place, { steps: 20 });
  await mouse.up({ button });
  await tab.ready();
}

export async function time_million(site, print) {
  print('A million points', 'longest task', 'its CPU', ...MEMORIES);
  for (const [name, slider, settings] of MILLIONS) {
    const tab = await Tab.open(site, { data: 'blobs', ...settings });
    const actions = {
      'generate and cluster': () => tab.set({ 'n-samples': 1_000_000 }),
      'drag a slider': () => sweep(tab, slider),
      pan: () => sweep(tab, 'plot', 'right'),
      ...(settings.view && { turn: () => sweep(tab, 'plot') }),
      async zoom() {
        for (const by of [-150, 150])
          for (let turn = 0; turn < 15; turn++) await tab.page.mouse.wheel(0, by);
        await tab.ready();
      },
      scrub: () => sweep(tab, 'timeline'),
    };
    for (const [title, action] of Object.entries(actions)) {
      const { task, cpu } = await tab.watch(action);
      print(`${name}: ${title}`, ms(task), ms(cpu), ...memories(await tab.memory()));
    }
    await tab.close();
  }
}

/** Memory is read at the end of a round, so always with the same scene. */
export async function soak(site, print, [minutes = 10]) {
  print('Dragging sliders', ...MEMORIES);
  const tab = await Tab.open(site);
  const start = performance.now();
  for (let share = 0, reported = -1; share < 1;) {
    for (const [attributes, ...sliders] of SOAKED) {
      await tab.set(attributes);
      for (const slider of sliders) await sweep(tab, slider);
    }
    const seconds = (performance.now() - start) / 1000;
    share = seconds / 60 / minutes;
    if (Math.floor(share * SOAK_REPORTS) === reported) continue;
    reported = Math.floor(share * SOAK_REPORTS);
    const results = await tab.page.evaluate(() => window.probe.results);
    print(`After ${seconds.toFixed(0)} s and ${results} results`, ...memories(await tab.memory()));
  }
  await tab.close();
}
