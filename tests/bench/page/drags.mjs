// From a pointer event to the frame that shows the whole new result.
import { Tab, counted, median, ms } from './tab.mjs';

const MOVES = 15;
const PARTS = ['total', 'compute', 'transfer', 'drawing'];

export const KMEANS = ['k-means, one start', 'n-clusters', { algorithm: 'kmeans', 'n-init': 1 }];
export const DBSCAN = ['DBSCAN', 'eps', { algorithm: 'dbscan', data: 'moons' }];

/** Points, the target in milliseconds, a name, its slider, and attributes. */
const ROWS = [
  [10_000, 33, 'k-means', 'n-clusters', { algorithm: 'kmeans' }],
  [10_000, 33, ...DBSCAN],
  [1000, 33, 'Mean shift', 'bandwidth', { algorithm: 'mean-shift' }],
  [1000, 33, 'Ward', 'n-clusters', { algorithm: 'agglomerative' }],
  [1000, 33, 'Gaussian mixture', 'n-components', { algorithm: 'gaussian-mixture' }],
  [100_000, 100, ...KMEANS],
  [100_000, 100, ...DBSCAN],
  [1_000_000, 1000, ...KMEANS],
  [1_000_000, 1000, ...DBSCAN],
];

export async function time_drags(site, print) {
  print(
    'Drag to picture',
    'median',
    'compute',
    'transfer',
    'drawing',
    'target',
    'longest task',
    'its CPU',
  );
  for (const [rows, target, name, slider, settings] of ROWS) {
    const tab = await Tab.open(site, { data: 'blobs', 'n-samples': rows, ...settings });
    for (const held of ['point', 'slider']) {
      const places = await (held === 'point' ? tab.hold_point() : tab.hold_slider(slider));
      const moves = [];
      const { task, cpu } = await tab.watch(async () => {
        for (let move = 0; move < MOVES; move++)
          moves.push(await tab.move_and_time(places[move % places.length]));
      });
      await tab.page.mouse.up();
      const medians = PARTS.map((part) => median(moves.map((move) => move[part])));
      print(
        `${name}, ${counted(rows)} points, ${held}`,
        ...[...medians, target, task, cpu].map(ms),
      );
    }
    await tab.close();
  }
}
