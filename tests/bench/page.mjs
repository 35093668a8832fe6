// Times a slider in Chromium, from the pointer event to the frame that shows the new result.
const MOVES = 15;

const ROWS = [
  ['k-means', 10_000, 33, 'n-clusters', { algorithm: 'kmeans' }],
  ['DBSCAN', 10_000, 33, 'eps', { algorithm: 'dbscan', data: 'moons' }],
  ['Mean shift', 1000, 33, 'bandwidth', { algorithm: 'mean-shift' }],
  ['Ward', 1000, 33, 'n-clusters', { algorithm: 'agglomerative' }],
  ['Gaussian mixture', 1000, 33, 'n-components', { algorithm: 'gaussian-mixture' }],
  ['k-means, one start', 100_000, 100, 'n-clusters', { algorithm: 'kmeans', 'n-init': 1 }],
  ['DBSCAN', 100_000, 100, 'eps', { algorithm: 'dbscan', data: 'moons' }],
  ['k-means, one start', 1_000_000, 1000, 'n-clusters', { algorithm: 'kmeans', 'n-init': 1 }],
  ['DBSCAN', 1_000_000, 1000, 'eps', { algorithm: 'dbscan', data: 'moons' }],
];

/** Runs in the page. */
function instrument() {
  const request_frame = window.requestAnimationFrame;
  window.frame_times = [];
  window.requestAnimationFrame = (callback) =>
    request_frame((time) => {
      const start = performance.now();
      callback(time);
      window.frame_times.push(performance.now() - start);
    });
  addEventListener('pointermove', () => (window.moved_at = performance.now()), true);
  addEventListener('result', () => window.on_result?.(performance.now() - window.moved_at));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function time_page({ open }, print) {
  print('Slider to picture, 1280 × 720', 'median', 'target', 'a frame', 'longest frame');
  for (const [name, rows, target, slider, settings] of ROWS) {
    const attributes = Object.entries({ data: 'blobs', 'n-samples': rows, ...settings }).map(
      ([key, value]) => `${key}="${value}"`,
    );
    const playground = await open({
      html: `<body style="margin:0"><cluster-playground controls="all" panels="all" style="height:720px" ${attributes.join(' ')}></cluster-playground>`,
    });
    const { page } = playground;
    await page.evaluate(instrument);
    await page.mouse.move(...(await playground.at(slider, 0.15)));
    await page.mouse.down();
    await playground.ready();
    const places = await Promise.all([0.3, 0.45, 0.6].map((share) => playground.at(slider, share)));
    const times = [];
    for (let move = 0; move < MOVES; move++) {
      await page.evaluate(
        () => void (window.result = new Promise((resolve) => (window.on_result = resolve))),
      );
      await page.mouse.move(...places[move % places.length]);
      times.push(await page.evaluate(() => window.result));
    }
    const frames = await page.evaluate(() => window.frame_times);
    const cells = [median(times), target, median(frames), Math.max(...frames)];
    print(
      `${name}, ${rows.toLocaleString('en')} points`,
      ...cells.map((ms) => `${ms.toFixed(0)} ms`),
    );
    await page.context().close();
  }
}
