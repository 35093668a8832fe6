// Placing points and setting parameters, by real pointer and key events.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';
import { close, ml, same } from '../support/library.mjs';

const browser = await start_browser();
after(browser.close);

const PAIRS = '0,0 0,1 10,0 10,1 5,6';
const page = await browser.open();
const { mouse, keyboard } = page.page;

test('it opens with a result, and a click adds a point where it lands', async () => {
  const before = await page.points();
  assert.equal((await page.result()).labels_.length, before.length);
  assert.match(await page.text('narration'), /3 clusters/);
  await page.click(await page.place(-2, 0.5));
  const points = await page.points();
  assert.deepEqual(points.slice(0, -1), before);
  close(points.at(-1), [-2, 0.5], 0.03);
  same(
    (await page.result()).labels_,
    new ml.KMeans({ n_clusters: 3, n_init: 10, random_state: 0 }).fit_predict(points),
  );
});

test('spray, erase, undo and redo', async () => {
  await page.set({ points: PAIRS });
  await page.click('tool.spray');
  await page.drag(await page.place(4, 2), await page.place(6, 2));
  const sprayed = await page.points();
  assert.ok(sprayed.length > 8);
  await page.click('tool.erase');
  await page.drag(await page.place(0, 0), await page.place(0, 1));
  assert.deepEqual(await page.points(), sprayed.slice(2));
  await page.click('undo');
  assert.deepEqual(await page.points(), sprayed);
  await keyboard.press('Control+z');
  assert.equal((await page.points()).length, 5);
  await page.click('redo');
  assert.deepEqual(await page.points(), sprayed);
});

test('dragging a point recomputes before the button is released', async () => {
  await page.set({ points: PAIRS, algorithm: 'dbscan', eps: '1.5', 'min-samples': '2' });
  await page.click('tool.move');
  same((await page.result()).labels_, [0, 0, 1, 1, -1]);
  await page.drag(await page.place(5, 6), await page.place(9, 1), async () => {
    same((await page.result()).labels_, [0, 0, 1, 1, 1]);
  });
  close((await page.points())[4], [9, 1], 0.03);
});

test('hovering over a point tells its neighbourhood', async () => {
  await mouse.move(...(await page.place(10, 1)));
  await page
    .widget('narration')
    .getByText(/Point D .*3 points/)
    .waitFor();
});

test('pan, zoom and fit move the view and not the points', async () => {
  await page.click('fit');
  const [points, origin, far] = [
    await page.points(),
    await page.place(0, 0),
    await page.place(10, 0),
  ];
  const from = await page.at('plot', 0.5, 0.15);
  await page.drag(from, [from[0] + 40, from[1] + 30]);
  close(await page.place(0, 0), [origin[0] + 40, origin[1] + 30], 0.01);
  await mouse.wheel(0, -120);
  await page.page.waitForFunction((span) => {
    const element = document.querySelector('cluster-playground');
    return element.screen_position(10, 0).x - element.screen_position(0, 0).x > 1.1 * span;
  }, far[0] - origin[0]);
  await page.click('fit');
  close(await page.place(0, 0), origin);
  assert.deepEqual(await page.points(), points);
});

test('a slider recolours while it is dragged, and a typed value is exact', async () => {
  await page.set({ points: null, eps: null, 'min-samples': null });
  await page.choose('data', 'Two moons');
  await page.type('data-n-samples', '1000');
  await page.type('data-noise', '0.05');
  await page.type('random-state', '42');
  await page.type('eps', '0.05');
  assert.equal(await page.text('legend'), 'core 808, border 115, noise 77');
  await page.drag(await page.at('eps', 0.4), await page.at('eps', 0.6), async () => {
    const { labels_ } = await page.result();
    const eps = Number(await page.value('eps'));
    assert.ok(eps > 0.1);
    same(labels_, new ml.DBSCAN({ eps }).fit_predict(await page.points()));
  });
});

test('unset values and slider ranges follow the scale of the data', async () => {
  await page.click('eps.auto');
  for (const [algorithm, id] of [
    ['dbscan', 'eps'],
    ['mean-shift', 'bandwidth'],
  ]) {
    const seen = [];
    for (const scale of [1, 1000]) {
      const { X } = ml.make_blobs({ n_samples: 200, random_state: 1 });
      await page.set({
        algorithm,
        points: X.tolist()
          .map(([x, y]) => `${x * scale},${y * scale}`)
          .join(' '),
      });
      seen.push([(await page.value(id)) / scale, Number(await page.widget(id).inputValue())]);
    }
    close(seen[1], seen[0]);
  }
});

test('starting centroids can be placed and dragged', async () => {
  await page.set({ algorithm: 'kmeans', points: '1,1 1.5,2 3,4 5,7 3.5,5 4.5,5 3.5,4.5' });
  await page.click('tool.starts');
  await page.click(await page.place(1, 1.5));
  await page.click(await page.place(5, 6));
  assert.equal(await page.value('n-clusters'), '2');
  close((await page.result()).cluster_centers_, [
    [1.25, 1.5],
    [3.9, 5.1],
  ]);
  await page.drag(await page.place(5, 6), await page.place(0.8, 1));
  close((await page.result()).cluster_centers_, [
    [3.9, 5.1],
    [1.25, 1.5],
  ]);
  assert.equal((await page.points()).length, 7);
});

test('bad input gets a message in place, and the points stay', async () => {
  const points = await page.points();
  await page.type('n-clusters', '9');
  assert.match(
    await page.text('narration'),
    /Clusters \(n_clusters\) is 9, but there are only 7 points/,
  );
  await page.type('n-clusters', 'two');
  assert.match(await page.text('notice'), /"two", but must be a whole number/);
  await page.type('n-clusters', '2');
  for (const [name, value, message] of [
    ['algorithm', 'kmean', /"kmean", but must be kmeans/],
    ['points', '1,2 3,x', /"x" in row 1, column 1/],
    ['epsilom', '1', /no setting called "epsilom"/],
  ]) {
    await page.set({ [name]: value });
    assert.match(await page.text('notice'), message);
    await page.click('dismiss');
    assert.deepEqual(await page.points(), points);
  }
  await page.click('clear');
  assert.match(await page.text('narration'), /no points yet/);
  await page.click(await page.at('plot'));
  assert.match(await page.text('narration'), /is only 1 point/);
});

test('past a size limit the playground offers a sample', async () => {
  await page.set({
    algorithm: 'agglomerative',
    linkage: 'average',
    points: null,
    data: 'blobs',
    'n-samples': '30000',
  });
  assert.match(await page.text('narration'), /at most 19,364 points/);
  await page.click('sample');
  assert.equal((await page.result()).labels_.length, 5000);
});

test('a finger and a pen add points', async () => {
  const phone = await browser.open(PHONE);
  const before = (await phone.points()).length;
  await phone.page.touchscreen.tap(...(await phone.at('plot', 0.2, 0.8)));
  const cdp = await phone.page.context().newCDPSession(phone.page);
  await phone.ready();
  const [x, y] = await phone.at('plot', 0.3, 0.8);
  for (const [type, buttons] of [
    ['mousePressed', 1],
    ['mouseReleased', 0],
  ]) {
    await cdp.send('Input.dispatchMouseEvent', {
      type,
      x,
      y,
      buttons,
      button: 'left',
      pointerType: 'pen',
    });
  }
  await phone.ready();
  assert.equal((await phone.points()).length, before + 2);
});
