// Tables by hand, selected points, new points and scores, against known answers and the library.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { ml } from '../support/library.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({
  reducedMotion: 'reduce',
  viewport: { width: 1280, height: 1300 },
});
const state = () => page.element.evaluate((element) => JSON.stringify(element.state));

let given = {};
/** Sets these attributes, and takes away those of the scene before. */
async function scene(attributes) {
  await page.page.mouse.move(0, 0);
  await page.set({ show: '', selected: '', 'panel-options': '' });
  const before = [...Object.keys(given), 'show', 'selected', 'panel-options'];
  await page.set(Object.fromEntries(before.map((name) => [name, null])));
  await page.set((given = { closed: 'all', ...attributes }));
}

const notes = async (id) =>
  (await page.element.locator(`[data-id^="${id}.note."]`).allTextContents()).join(' ');

async function assert_figure(id, expected) {
  const shown = (await page.text(`scores.scores.${id}`)).split(': ')[1];
  assert.equal(
    Number(shown.replace(',', '').replace('−', '-')),
    Number(expected.toPrecision(4)),
    id,
  );
}

test('k-means by hand shows distances, plain or squared, and the new means', async () => {
  await scene({ points: '1,1 1.5,2 3,4 5,7 3.5,5 4.5,5 3.5,4.5', init: '1,1 5,7', open: 'table' });
  await page.seek(2);
  await page.ready();
  assert.deepEqual((await page.sheet('table.sheet.0'))[3], ['C', '3.606', '3.606']);
  await page.click('table.option.squared');
  assert.deepEqual((await page.sheet('table.sheet.0'))[3], ['C', '13', '13']);
  await page.click('step');
  assert.deepEqual((await page.sheet('table.sheet.1')).slice(1), [
    ['0', 'ABC', '(1.833, 2.333)'],
    ['1', 'DEFG', '(4.125, 5.375)'],
  ]);
});

test('coordinates and names are typed, and a bad entry changes nothing', async () => {
  await page.click('typed.fold');
  await page.type('typed.1', '2, 2.25');
  await page.type('typed.new', '(6, 6)');
  await page.type('typed.0.name', '{x} **<b>');
  const points = await page.points();
  assert.deepEqual(
    [points[1], points[7]],
    [
      [2, 2.25],
      [6, 6],
    ],
  );
  assert.equal((await page.sheet('table.sheet.0'))[1][0], '{x} **<b>');
  await page.type('typed.2', '1, 2, 3');
  assert.match(await page.text('notice'), /Type 2 numbers/);
  assert.deepEqual(await page.points(), points);
  await page.click('dismiss');
  await page.click('clear');
  await page.type('typed.new', '3, 4');
  assert.deepEqual(await page.points(), [[3, 4]]);
  await page.click('typed.fold');
});

test('the smallest entry of the shrinking matrix is the next merge, for every linkage', async () => {
  await scene({
    algorithm: 'agglomerative',
    points: '0,0 1,4 7,10 10,11 11,12',
    open: 'table',
    linkage: 'ward',
  });
  for (const method of ['single', 'complete', 'average', 'ward', 'centroid']) {
    await page.set({ linkage: method });
    const merges = ml.linkage(await page.points(), { method }).tolist();
    for (const [index, [, , height]] of merges.entries()) {
      await page.seek(index + 1);
      await page.ready();
      const rows = (await page.sheet('table.sheet.0')).slice(1);
      assert.equal(rows.length, merges.length - index);
      const cells = rows.flatMap((row) => row.slice(1).filter(Boolean).map(Number));
      assert.equal(Math.min(...cells), Number(height.toPrecision(4)), method);
    }
  }
});

test('a mixture shows its responsibilities', async () => {
  await scene({ algorithm: 'gaussian-mixture', points: '0 1 2 3 5 6 7 9', k: '2', open: 'table' });
  const points = await page.points();
  const model = new ml.GaussianMixture({ n_components: 2, random_state: 0 }).fit(points);
  const shown = (await page.sheet('table.sheet.0')).slice(1, -1).map((row) => Number(row[1]));
  const expected = model.predict_proba(points).tolist();
  shown.forEach((share, row) => assert.ok(Math.abs(share - expected[row][0]) < 6e-4));
  assert.equal(shown.length, 8);
});

test('selected points show contests, chains and one-way reachability', async () => {
  await scene({
    algorithm: 'dbscan',
    points: '20 0 3 6 10 30 34 37 40',
    eps: '10',
    'min-samples': '4',
    open: 'table',
  });
  assert.deepEqual((await page.sheet('table.sheet.0'))[1], ['A', '3', 'border', 'AEF']);
  await page.click('tool.select');
  await page.click(await page.place(20, 0));
  assert.match(await notes('point'), /contested: clusters 0, 1 all reach it/);
  assert.deepEqual((await page.sheet('point.sheet.1')).slice(1), [
    ['B', 'E', '10'],
    ['E', 'A', '10'],
  ]);
  // The contested point is connected to the cluster that did not keep it, too.
  await page.click(await page.place(40, 0));
  assert.match(await notes('point'), /A and I are density-connected/);
  assert.match(await notes('point'), /A → I: not reachable.*I → A: reachable.*one-way/);
  assert.match(await state(), /"selected":"0 8"/);

  await page.widget('plot').focus();
  for (const key of ['Escape', 'n', 'n', 'Enter', 'p', 'p', 'Enter'])
    await page.page.keyboard.press(key);
  await page.ready();
  assert.match(await notes('point'), /B and I are not density-connected/);
  await page.widget('plot').blur();
});

test('a point shows its distances, similarities and silhouette', async () => {
  await scene({
    points: '0 1 10 11',
    init: '0 10',
    selected: 'A',
    open: 'point',
    'panel-options': 'point.gamma=0.3',
  });
  assert.deepEqual((await page.sheet('point.sheet.0'))[1], ['0', '0.5', '0.9277']);
  assert.deepEqual(
    (await page.sheet('point.sheet.1')).slice(1).map((row) => row[2]),
    ['1', '10.5', '0.9048'],
  );
});

test('distances within rounding of eps are called so', async () => {
  await scene({
    algorithm: 'dbscan',
    points: '0 .1 .2 .3 .4 .5 .6 .7 .8 .9',
    eps: '.1',
    'min-samples': '2',
    open: 'table point',
    selected: 'D E',
  });
  assert.match(await page.text('narration'), /3 clusters.*within rounding of eps/);
  for (const fold of ['table', 'point'])
    assert.match(
      await notes(fold),
      /D and E are 0.10000000000000003 apart: within rounding of eps/,
    );
});

test('neighbours vote on new points for DBSCAN, and regions follow the vote', async () => {
  await scene({
    algorithm: 'dbscan',
    data: 'moons',
    'n-samples': '1000',
    noise: '0.05',
    'random-state': '42',
    eps: '0.2',
    'min-samples': '5',
    open: 'probe',
  });
  await page.set({ 'panel-options': 'probe.neighbors=50 probe.at=-0.5,0' });
  assert.deepEqual((await page.sheet('probe.sheet.0')).slice(1), [
    ['0', '0.18'],
    ['1', '0.82'],
  ]);
  await page.click('probe.option.noise');
  assert.match(await page.text('narration'), /is noise.*beyond 0.2/);
  await page.click('tool.probe');
  await page.page.mouse.move(...(await page.place(0, 0.5)));
  await page.ready();
  assert.match(await page.text('narration'), /joins cluster 0, with 100%/);
  await page.click('tool.add');

  const ground = (x, y) =>
    page.element.evaluate(
      (element, place) => {
        const at = element.screen_position(...place);
        const canvas = element.shadowRoot.querySelector('canvas');
        return canvas.getContext('2d').getImageData(at.x, at.y, 1, 1).data.join();
      },
      [x, y],
    );
  const plain = await ground(1.8, 1.1);
  await page.click('show.regions');
  assert.equal(await ground(1.8, 1.1), plain);
  await page.click('probe.option.noise');
  const [first, second] = [await ground(1.8, 1.1), await ground(-0.9, 1.1)];
  assert.equal(new Set([plain, first, second]).size, 3);
});

test('Calinski–Harabasz and Davies–Bouldin show their working', async () => {
  const panel = { open: 'scores', 'panel-options': 'scores.working=true' };
  await scene({ algorithm: 'dbscan', points: '0 2 10 14', eps: '5', 'min-samples': '2', ...panel });
  assert.deepEqual((await page.sheet('scores.sheet.1')).slice(1), [
    ['B', '121', '1'],
    ['W', '10', '2'],
  ]);
  await assert_figure('calinski_harabasz', 121 / 5);
  assert.deepEqual((await page.sheet('scores.sheet.2')).slice(1), [
    ['0', '1', '1', '11', '0.2727'],
    ['1', '2', '0', '11', '0.2727'],
  ]);
});

test("OPTICS's suggested settings find the three unequal groups", async () => {
  await scene({ algorithm: 'optics', data: 'unequal' });
  const { labels_ } = await page.result();
  assert.equal(Math.max(...labels_), 2);
  assert.ok(labels_.filter((label) => label < 0).length < 0.15 * labels_.length);
});

test('the silhouette leaves noise out, and needs two clusters', async () => {
  await scene({
    algorithm: 'dbscan',
    points: '0 1 10 11 -50 60',
    eps: '2',
    'min-samples': '2',
    open: 'scores',
  });
  await assert_figure('silhouette', 0.89974937);
  assert.match(await notes('scores'), /2 noise points are left out/);
  await page.set({ eps: '10' });
  assert.equal(await page.text('scores.scores.silhouette'), 'Silhouette: not defined');
  await page.set({ open: 'point', selected: 'A B' });
  assert.equal((await notes('point')).match(/silhouette is not defined/g).length, 1);
  await page.set({ selected: null });
});

test('painted classes are scored, and are saved with the scene', async () => {
  await page.set({ eps: '2', open: 'scores' });
  await page.click('scores.paint');
  await page.drag(await page.place(0, 0), await page.place(11, 0));
  await page.click('class.1');
  await page.click(await page.place(60, 0));
  assert.deepEqual(await page.sheet('scores.sheet.0'), [
    ['', 'noise', '0', '1'],
    ['Class 0', '0', '2', '2'],
    ['Class 1', '1', '0', '0'],
  ]);
  assert.match(await state(), /"labels":"0 0 0 0 \? 1"/);
  await page.click('scores.option.working');
  assert.match(await page.text('scores.sheet.5.caption'), /Rand = \(2 \+ 4\) \/ 10 = 0.6/);
  await page.click('tool.add');
});

test('scores of generated data are the library’s', async () => {
  await scene({ data: 'moons', 'n-samples': '200', noise: '0.1', k: '3', open: 'scores' });
  const { X, y } = ml.make_moons({ n_samples: 200, noise: 0.1, random_state: 0 });
  const { labels_ } = await page.result();
  await assert_figure('silhouette', ml.silhouette_score(X, labels_));
  await assert_figure('davies_bouldin', ml.davies_bouldin_score(X, labels_));
  await assert_figure('calinski_harabasz', ml.calinski_harabasz_score(X, labels_));
  for (const name of ['homogeneity', 'completeness', 'v_measure', 'rand'])
    await assert_figure(name, ml[`${name}_score`](y, labels_));
  await assert_figure('ari', ml.adjusted_rand_score(y, labels_));
  await page.click('scores.colour');
  assert.match(await state(), /"colour-by":"label"/);
  assert.deepEqual(page.errors, []);
});

test('every algorithm answers in every fold that it has', async () => {
  await scene({
    points: '1,1 1.5,2 3,4 5,7 3.5,5 4.5,5 3.5,4.5',
    labels: '0 0 0 1 1 1 ?',
    selected: 'A C',
    show: 'all',
    open: 'table point probe scores',
    'panel-options': 'probe.at=2,2 scores.working=true',
  });
  const menu = page.widget('algorithm');
  for (const [index, title] of (await menu.locator('option').allTextContents()).entries()) {
    await menu.selectOption({ index }, { force: true });
    await page.ready();
    assert.equal(await page.element.locator('[data-id$=".problem"]').count(), 0, title);
    assert.equal(await page.widget('table.sheet.0').count(), 1, title);
    assert.doesNotMatch(
      await page.element.locator('.mirror').textContent(),
      /NaN|\{\w+[#@!]?\}/,
      title,
    );
  }
});

test('a probe and the regions leave the condensed tree in place', async () => {
  await scene({ algorithm: 'hdbscan', show: 'regions', 'panel-options': 'probe.at=0,0' });
  await page.set({ open: 'probe' });
  await page.set({ open: 'condensed-tree' });
  given.open = '';
  assert.equal(await page.element.getByText(/cast|internal/i).count(), 0);
  assert.equal(await page.widget('chart.condensed-tree').count(), 1);
});
