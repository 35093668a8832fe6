// The charts beside the plot: their numbers, and what pointers and keys do on them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { close, ml, same } from '../support/library.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({
  reducedMotion: 'reduce',
  viewport: { width: 1280, height: 900 },
});
const { keyboard, mouse } = page.page;

let present = {};
/** Only these attributes, on a fresh scene. */
async function show(attributes) {
  await page.set(Object.fromEntries(Object.keys(present).map((name) => [name, null])));
  await page.element.evaluate((element) => (element.state = null));
  await page.set((present = { panels: 'all', ...attributes }));
}

const numbers = (text) =>
  text.match(/-?\d[\d,]*(\.\d+)?(e-?\d+)?/g).map((word) => Number(word.replaceAll(',', '')));
const spoken = (id) => page.widget(id).getAttribute('aria-valuetext');
const shown_as = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) <= 6e-4 * Math.abs(expected), `${actual} ≠ ${expected}`);

async function press(id, ...keys) {
  await page.widget(id).focus();
  for (const key of keys) await keyboard.press(key);
  await page.ready();
}

/** The numbers that the keyboard reads from a chart's first items. */
async function read(id, items) {
  const all = [];
  for (let i = 0; i < items; i++) {
    await press(`chart.${id}`, i === 0 ? 'Home' : 'ArrowRight');
    all.push(numbers(await spoken(`chart.${id}`)));
  }
  return all;
}

test('the page opens on the elbow alone, with the basic engine, and a click picks k', async () => {
  assert.equal(await page.element.locator('[data-id^="fold."][aria-pressed=true]').count(), 1);
  const loaded = await page.page.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert.ok(!loaded.some((name) => name.endsWith('engine.wasm')));
  const X = await page.points();
  for (const [k, inertia] of await read('elbow', 5))
    shown_as(
      inertia,
      new ml.KMeans({ n_clusters: k, n_init: 10, random_state: 0 }).fit(X).inertia_,
    );

  await page.click(await page.at('chart.elbow', 0.95, 0.5));
  assert.equal(new Set((await page.result()).labels_).size, 10);
  await press('chart.elbow.guide.0', 'ArrowLeft');
  assert.equal(await page.value('n-clusters'), '9');
});

test('dragging the eps line gives DBSCAN’s labels, with the core points under it', async () => {
  await show({ algorithm: 'dbscan', data: 'moons' });
  const before = await page.result();
  await page.drag(
    await page.at('chart.k-distance.guide.0'),
    await page.at('chart.k-distance', 0.5, 0.62),
  );
  const [X, eps] = [await page.points(), Number(await page.value('eps'))];
  const { labels_, core_sample_indices_ } = await page.result();
  assert.notDeepEqual(labels_, before.labels_);
  same(labels_, new ml.DBSCAN({ eps, min_samples: 5 }).fit(X).labels_);

  const radius = ([x, y]) => X.map(([u, v]) => Math.hypot(x - u, y - v)).sort((a, b) => a - b)[4];
  assert.equal(X.filter((point) => radius(point) <= eps).length, core_sample_indices_.length);
  for (const [row, distance] of await read('k-distance', 3)) shown_as(distance, radius(X[row]));

  await page.click(await page.at('chart.k-distance', 0.6, 0.3));
  const [row] = numbers(await spoken('chart.k-distance'));
  const state = JSON.stringify(await page.element.evaluate((element) => element.state));
  assert.ok(state.includes(`"selected":"${row}"`), state);
});

test('a finger drags the eps line instead of scrolling its panel', async () => {
  const phone = await browser.open({
    html: '<cluster-playground page algorithm="dbscan" panels="k-distance" style="height:560px">',
    viewport: { width: 370, height: 600 },
    hasTouch: true,
  });
  const eps = async () =>
    Number(await phone.widget('chart.k-distance.guide.0').getAttribute('aria-valuetext'));
  const [before, [x, y]] = [await eps(), await phone.at('chart.k-distance.guide.0')];
  const session = await phone.page.context().newCDPSession(phone.page);
  for (const [type, down] of [
    ['touchStart', 0],
    ['touchMove', 15],
    ['touchMove', 30],
    ['touchEnd'],
  ]) {
    const touchPoints = down === undefined ? [] : [{ x, y: y + down }];
    await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await phone.ready();
  }
  assert.ok((await eps()) < before);
  await phone.page.close();
});

test('the dendrogram grows, lights its branches, and is cut by dragging', async () => {
  await show({ algorithm: 'agglomerative', data: 'five-blobs', 'data-n-samples': '60' });
  const X = await page.points();
  await page.drag(
    await page.at('chart.dendrogram.guide.0'),
    await page.at('chart.dendrogram', 0.5, 0.85),
  );
  const [cut] = numbers(await spoken('chart.dendrogram.guide.0'));
  const model = new ml.AgglomerativeClustering({ n_clusters: null, distance_threshold: cut }).fit(
    X,
  );
  assert.ok(model.n_clusters_ > 3);
  same((await page.result()).labels_, model.labels_);

  const plot = async () => page.page.screenshot({ clip: await page.widget('plot').boundingBox() });
  const calm = await plot();
  await mouse.move(...(await page.at('chart.dendrogram', 0.3, 0.5)));
  await page.ready();
  assert.ok(numbers(await spoken('chart.dendrogram'))[0] < X.length);
  assert.notDeepEqual(await plot(), calm);
  await mouse.move(0, 0);
  await page.ready();
  assert.deepEqual(await plot(), calm);

  const top = async () => (await read('dendrogram', 1))[0][1];
  shown_as(await top(), model.distances_.at(-1));
  await page.set({ 'start-step': '30' });
  assert.ok((await top()) <= model.distances_[30]);
  await page.set({ 'start-step': null });
});

test('silhouettes, BIC and AIC are the library’s', async () => {
  await show({ algorithm: 'gaussian-mixture', panels: 'bic silhouette', 'n-init': '1' });
  const X = await page.points();
  const fit = (k) => new ml.GaussianMixture({ n_components: k, random_state: 0 }).fit(X);
  for (const [k, bic, aic] of await read('bic', 3))
    (shown_as(bic, fit(k).bic(X)), shown_as(aic, fit(k).aic(X)));
  for (const [k, score] of await read('silhouette', 2))
    shown_as(score, ml.silhouette_score(X, fit(k).predict(X)));

  const points = '0 1 10 11 -50 60';
  await show({
    algorithm: 'dbscan',
    points,
    eps: '2',
    'min-samples': '2',
    panels: 'silhouette-diagram',
  });
  assert.match(await page.text('caption.silhouette-diagram'), /noise is left out/);
  const bars = await read('silhouette-diagram', 4);
  shown_as(
    bars.reduce((sum, [value]) => sum + value / 4, 0),
    0.89974937,
  );
  await page.set({ eps: '100' });
  assert.match(await page.text('silhouette-diagram.problem'), /not defined/);
});

test('the shaded area is the integral of each kernel’s density', async () => {
  const xs = [1, 2, 2.5, 3, 6, 7];
  const options = { 'panel-options': 'density.from=1.5 density.to=3.25', panels: 'density' };
  await show({ algorithm: 'kernel-density', points: xs.join(' '), bandwidth: '0.8', ...options });
  const places = Array.from({ length: 3500 }, (_, i) => [1.5 + (i + 0.5) / 2000]);
  for (const kernel of ['gaussian', 'tophat', 'epanechnikov', 'exponential', 'linear', 'cosine']) {
    await page.set({ kernel });
    const model = new ml.KernelDensity({ kernel, bandwidth: 0.8 }).fit(xs.map((x) => [x]));
    const area = model.score_samples(places).reduce((sum, log) => sum + Math.exp(log) / 2000, 0);
    shown_as(numbers(await page.text('caption.density'))[2], area);
  }
  await page.drag(await page.at('chart.density.guide.1'), await page.at('chart.density', 0.95));
  const [, to, , , , , inside] = numbers(await page.text('caption.density'));
  assert.ok(to > 7);
  assert.equal(inside, 5);
});

test('the starts, their D² chances and J are those of the fit', async () => {
  await show({
    data: 'five-blobs',
    k: '5',
    panels: 'result starts seeding em',
    closed: 'seeding em',
  });
  const [X, { inertia_ }] = [await page.points(), await page.result()];
  const inertias = [];
  for (let run = 1; run <= 10; run++)
    inertias.push(numbers(await page.text(`chart.starts.${run}`))[1]);
  shown_as(
    inertias[0],
    new ml.KMeans({ n_clusters: 5, n_init: 1, random_state: 0 }).fit(X).inertia_,
  );
  shown_as(Math.min(...inertias), inertia_);
  shown_as(inertias[numbers(await page.text('starts.note.0'))[0] - 1], inertia_);

  for (const fold of ['starts', 'seeding', 'em']) await page.click(`fold.${fold}`);
  await page.set({ 'n-init': (present['n-init'] = '1') });
  const [first, second] = ml.kmeans_plusplus(X, { n_clusters: 5, random_state: 0 }).indices;
  const squared = ([x, y]) => (x - X[first][0]) ** 2 + (y - X[first][1]) ** 2;
  const [, row, chance] = numbers(await page.text('seeding.note.0'));
  assert.equal(row, second);
  shown_as(chance, (100 * squared(X[second])) / X.reduce((sum, point) => sum + squared(point), 0));

  await press('chart.em.guide.0', 'Home');
  assert.match(await page.text('caption.em'), /^E step/);
  await press('chart.em.guide.0', 'ArrowRight');
  assert.match(await page.text('caption.em'), /^M step/);
  assert.equal(
    numbers(await page.text('caption.em')).at(-1),
    numbers(await page.text('kmeans.figure.inertia'))[0],
  );
});

test('the condensed tree’s kept branches are HDBSCAN’s clusters', async () => {
  await show({ algorithm: 'hdbscan', data: 'moons' });
  const { labels_ } = await page.result();
  const sizes = [];
  for (const key of ['Home', 'ArrowRight', 'ArrowRight']) {
    await press('chart.condensed-tree', key);
    const text = await spoken('chart.condensed-tree');
    if (text.startsWith('Kept')) sizes.push(numbers(text)[0]);
  }
  close(
    sizes.sort(),
    [0, 1].map((label) => labels_.filter((each) => each === label).length).sort(),
  );
});

test('a sample owns up, and the exact answer can be cancelled or awaited', async () => {
  await show({ 'data-n-samples': '60000', 'n-init': '1', panels: 'silhouette-diagram' });
  assert.match(await page.text('silhouette-diagram.sample'), /3,000 of the 60,000/);
  await mouse.click(...(await page.at('silhouette-diagram.exact')));
  await page.widget('silhouette-diagram.progress').filter({ hasText: /[1-9]/ }).waitFor();
  await page.click('silhouette-diagram.cancel');
  assert.equal(await page.widget('silhouette-diagram.progress').count(), 0);
  assert.equal(await page.widget('silhouette-diagram.sample').count(), 1);

  await page.set({ 'data-n-samples': '3500' });
  await page.click('silhouette-diagram.exact');
  assert.equal(await page.widget('silhouette-diagram.sample').count(), 0);
});

test('open folds and their options are part of the state', async () => {
  await show({ panels: 'all' });
  await press('elbow.option.max_k', 'ArrowLeft');
  for (const fold of ['elbow', 'descent']) await page.click(`fold.${fold}`);
  const state = JSON.stringify(await page.element.evaluate((element) => element.state));
  for (const part of ['"open":"descent"', '"closed":"elbow"', 'elbow.max-k=9'])
    assert.ok(state.includes(part), state);
});

test('every fold copes with one point, duplicates, one column, three columns and an offset', async () => {
  const ids =
    'elbow silhouette bic silhouette-diagram descent k-distance condensed-tree density contours seeding starts em mini-batch dendrogram reachability';
  const tables = [
    '1,2',
    '1,1 1,1 1,1 1,1',
    '0,0,0 1,0,1 5,5,5 6,5,4 9,0,9',
    [0, 1, 2, 10, 11, 12].map((x) => x + 1.7e9).join(' '),
  ];
  await show({ panels: ids, algorithm: 'kmeans', points: tables[0] });
  const served =
    'kmeans mini-batch-kmeans kmedoids dbscan hdbscan agglomerative gaussian-mixture kernel-density';
  for (const algorithm of served.split(' ')) {
    for (const points of tables) {
      await page.set({ algorithm, points });
      const text = (
        await page.element.locator('[data-id].text, [data-id].alert').allTextContents()
      ).join('\n');
      assert.doesNotMatch(text, /went wrong|could not run|NaN|[{}]/i, `${algorithm} on ${points}`);
      assert.ok(
        (await page.element.locator('[data-id^="fold."]').count()) > 0,
        `${algorithm} on ${points}`,
      );
    }
  }
});
