// The playground's own settings find the shapes that each algorithm is taught on (docs/methods.md).
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';

const browser = await start_browser();
after(browser.close);
const page = await browser.open({
  html: '<cluster-playground style="width: 720px; height: 320px" panels="scores" open="scores"></cluster-playground>',
  reducedMotion: 'reduce',
});

const SEEDS = [0, 1, 2, 3, 4];
const GROUPS = { data: 'blobs', centers: '0,0 6,0 3,5' };
const TOPICS = { data: 'blobs', centers: 30, 'n-features': 48, 'cluster-std': 4 };
const ROUND =
  'kmeans mini-batch-kmeans bisecting-kmeans kmedoids fuzzy-cmeans mean-shift agglomerative diana birch gaussian-mixture';
const DENSE = 'dbscan hdbscan optics spectral';

// The data, its sizes, the algorithms, and the least adjusted Rand index.
const TABLE = [
  [GROUPS, [12, 30, 2000], `${ROUND} ${DENSE} bayesian-gaussian-mixture`, 0.85],
  [GROUPS, [12, 30, 400], 'affinity-propagation', 0.85],
  [{ data: 'shoppers' }, [180], ROUND, 0.9],
  [{ data: 'moons' }, [400, 2000], DENSE, 0.95],
  [{ data: 'circles' }, [400, 2000], DENSE, 0.95],
  [{ data: 'stretched' }, [400, 2000], 'gaussian-mixture', 0.95],
  [{ data: 'stretched' }, [400, 2000], 'hdbscan optics bayesian-gaussian-mixture', 0.75],
  [{ data: 'unequal' }, [400, 2000], 'hdbscan optics gaussian-mixture', 0.85],
  [TOPICS, [3000], 'hdbscan', 0.95],
];

/** The adjusted Rand index of a scene, with nothing left over from the scene before. */
function agreement(attributes) {
  return page.element.evaluate(async (element, given) => {
    let ari;
    const listen = ({ detail }) => (ari = detail.figures.ari);
    element.addEventListener('answer', listen);
    for (const name of ['centers', 'n-features', 'cluster-std'])
      if (!(name in given)) element.removeAttribute(name);
    for (const [name, value] of Object.entries(given)) element.setAttribute(name, value);
    await element.ready;
    element.removeEventListener('answer', listen);
    return ari;
  }, attributes);
}

for (const [data, sizes, algorithms, least] of TABLE) {
  test(`${Object.values(data).join(' ')} is found by ${algorithms}`, async () => {
    const misses = [];
    for (const algorithm of algorithms.split(' ')) {
      for (const size of sizes) {
        for (const seed of SEEDS) {
          const ari = await agreement({
            ...data,
            algorithm,
            'n-samples': size,
            'random-state': seed,
          });
          if (!(ari >= least)) misses.push(`${algorithm}, ${size} points, seed ${seed}: ${ari}`);
        }
      }
    }
    assert.deepEqual(misses, []);
  });
}
