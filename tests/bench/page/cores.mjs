// What a second core gains in the page. A page that is told of one core uses one worker.
import { availableParallelism } from 'node:os';
import { Tab, median, ms } from './tab.mjs';

const RUNS = 3;
const TARGET = 1.7;

/** An id, a name, the attributes of the scene, and those that start the work. */
const ROWS = [
  [
    'compare',
    'Compare, 4 mixtures, 20,000 points, 40 starts',
    { data: 'blobs', 'n-samples': 20_000, algorithm: 'gaussian-mixture', 'n-init': 1 },
    { compare: 'k=9; k=10; k=11; k=12', 'n-init': 40 },
  ],
  ['overview', 'The overview', { algorithm: 'gaussian-mixture' }, { mode: 'overview' }],
  [
    'bic',
    'BIC against k, to 30, 10 starts',
    { data: 'blobs', 'n-samples': 2000, algorithm: 'gaussian-mixture', 'n-init': 10 },
    { panels: 'bic', 'panel-options': 'bic.max_k=30' },
  ],
  [
    'silhouette',
    'Silhouette against k, to 20, digits',
    { data: 'digits', algorithm: 'kmeans' },
    { panels: 'silhouette', 'panel-options': 'silhouette.max_k=20' },
  ],
  [
    'resampling',
    'The verdict, digits',
    { data: 'digits', algorithm: 'kmeans' },
    { panels: 'verdict' },
  ],
];

const time_change = (tab, attributes) =>
  tab.element.evaluate(async (element, entries) => {
    const start = performance.now();
    for (const [name, value] of entries) element.setAttribute(name, value);
    await element.ready;
    return performance.now() - start;
  }, Object.entries(attributes));

/** Each run has a new page, so it pays for starting its workers. */
async function time_on(cores, site, scene, change) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const tab = await Tab.open(site, { panels: 'result', ...scene }, cores);
    times.push(await time_change(tab, change));
    await tab.close();
  }
  return median(times);
}

/** `wanted` are ids of rows; none means all. */
export async function time_cores(site, print, wanted = []) {
  const cores = availableParallelism();
  print('Independent fits', '1 worker', `${cores} cores`, 'gain', 'target on 2');
  for (const [id, name, scene, change] of ROWS) {
    if (wanted.length > 0 && !wanted.includes(id)) continue;
    const one = await time_on(1, site, scene, change);
    const all = await time_on(cores, site, scene, change);
    print(name, ms(one), ms(all), `${(one / all).toFixed(2)}×`, `${TARGET}×`);
  }
}
