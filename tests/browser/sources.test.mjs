// A scene shows the points that were asked for, or none, and says what is running.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import { shared_text } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

const TOWNS = 'town,a,b\nSeoul,0,0\nSuwon,0,1\nBusan,9,0\nUlsan,9,1\nJeju,30,30\n';

/** A page whose `towns.csv` is held back until `deliver` is called. It lists its results' sizes. */
async function waiting_for_table(t, attributes) {
  const page = await site.browser.newPage();
  t.after(() => page.close());
  const script = `<script>window.results = []; addEventListener('result', ({ detail }) => results.push(detail.labels_?.length));</script>`;
  const body = `<!doctype html>${script}<script type="module" src="cluster-playground.js"></script><cluster-playground src="towns.csv" ${attributes}></cluster-playground>`;
  await page.route('**/page.html', (route) => route.fulfill({ contentType: 'text/html', body }));
  const held = new Promise((resolve) => page.route('**/towns.csv', resolve));
  await page.goto(`${site.address}page.html`);
  const route = await held;
  const embed = new Playground(page);
  await embed.widget('narration').getByText('Reading towns.csv').waitFor({ state: 'attached' });
  const deliver = async (answer = { body: TOWNS }) => {
    await route.fulfill(answer);
    await embed.ready();
  };
  return { embed, deliver, results: () => page.evaluate(() => window.results) };
}

test('a src embed shows nothing, then its table at its step, and has nothing to undo', async (t) => {
  const { embed, deliver, results } = await waiting_for_table(
    t,
    'k="2" start-step="1" selected="Busan"',
  );
  assert.deepEqual(await embed.points(), []);
  await embed.page.mouse.click(...(await embed.at('plot')));
  await deliver();
  assert.deepEqual(await results(), [5]);
  assert.match(await embed.position(), /^1 \//);
  assert.equal(await embed.element.evaluate((element) => element.state.selected), '2');
  assert.equal(await embed.widget('undo').count(), 0);
  await embed.widget('plot').press('Control+z');
  assert.equal((await embed.points()).length, 5);
  assert.equal((await embed.widget('notice').count()) + (await embed.widget('reset').count()), 0);
});

test('autoplay, novelty and a parameter that begins like a handler wait for the table', async (t) => {
  const { embed, deliver } = await waiting_for_table(
    t,
    'algorithm="one-class-svm" one-class-svm-nu="0.3" novelty="4" autoplay speed="0.01"',
  );
  await deliver();
  assert.equal(await embed.text('play'), 'Pause');
  assert.equal(await embed.value('nu'), '0.3');
  assert.equal(await embed.element.evaluate((element) => element.state.novelty), '4');
});

test('a missing table leaves an error and no points, and finish rejects', async (t) => {
  const { embed, deliver, results } = await waiting_for_table(
    t,
    'algorithm="agglomerative" panels="dendrogram"',
  );
  await deliver({ status: 404 });
  assert.match(await embed.text('notice'), /towns\.csv.*404/);
  assert.deepEqual([await embed.points(), await results()], [[], []]);
  assert.equal(await embed.widget('chart.dendrogram').count(), 0);
  await assert.rejects(embed.result(), /404/);
});

test('a link that was cut short opens no points', async () => {
  for (const file of ['', 'embed.html']) {
    const tab = await site.open({ path: `${file}#format=1&begin&algorithm=dbscan&eps=0.` });
    assert.match(await tab.text('notice'), /link/);
    assert.deepEqual(await tab.points(), []);
  }
});

test('a slow fit says what is running, marks the old result, and stops', async () => {
  const tab = await site.open({ path: '#n-samples=200000&k=3' });
  await tab.element.evaluate((element) => {
    element.setAttribute('k', '5000');
    element.setAttribute('n-init', '1000');
  });
  await tab.widget('running').getByText('Running k-means').waitFor({ state: 'attached' });
  assert.match(await tab.text('narration'), /Out of date/);
  await tab.click('running.stop');
  assert.match(await tab.text('running'), /was stopped/);
  assert.equal(await tab.widget('figure.inertia').count(), 0);
  await assert.rejects(tab.result(), /stopped/);
  await tab.set({ k: '2', 'n-init': null });
  assert.equal((await tab.result()).cluster_centers_.length, 2);
  assert.equal(await tab.widget('running').count(), 0);
});

test('a Compare embed can be reset, and "See its steps" keeps the order of the panes', async () => {
  const embed = await site.open({
    html: '<cluster-playground compare="kmeans; dbscan; agglomerative" n-samples="60" controls="all"></cluster-playground>',
  });
  const titles = () => Promise.all([0, 1, 2].map((pane) => embed.text(`pane.${pane}`)));
  const before = await titles();
  await embed.click('pane.2');
  await embed.click('compare.explore');
  await embed.click('mode.compare');
  assert.deepEqual(await titles(), before);
  await embed.click(await embed.at('plot.1', 0.9, 0.1));
  assert.equal((await embed.points()).length, 61);
  await embed.click('reset');
  assert.equal((await embed.points()).length, 60);
});

test('a link and a reload show the colours that were on screen', async () => {
  const tab = await site.open({
    path: '#points=0,0+0,1+10,0+10,1&init=0,0+10,0',
    reducedMotion: 'reduce',
  });
  await tab.set({ init: '10,0 0,0' });
  const colour = async (playground) => {
    const [x, y] = await playground.place(0, 1);
    return playground.element
      .locator('canvas')
      .evaluate(
        (canvas, at) => [...canvas.getContext('2d').getImageData(...at, 1, 1).data],
        [x, y],
      );
  };
  const sent = await colour(tab);
  assert.deepEqual(sent, [0x00, 0x72, 0xb2, 255]);
  await tab.click('open.share');
  const link = await shared_text(tab, /cluster-colours/);
  assert.deepEqual(await colour(await site.open({ path: link.slice(site.address.length) })), sent);
  await tab.page.reload();
  await tab.ready();
  assert.deepEqual(await colour(tab), sent);
});

test('a pointer that rests on a point leaves each step its own sentence', async () => {
  const embed = await site.open({
    html: '<cluster-playground points="0,0 0,1 10,0 10,1" k="2"></cluster-playground>',
  });
  await embed.seek(1);
  const first = await embed.text('narration');
  await embed.seek(2);
  await embed.page.mouse.move(...(await embed.place(0, 1)));
  await embed.widget('narration').getByText(/\bB\b/).waitFor({ state: 'attached' });
  await embed.seek(1);
  assert.equal(await embed.text('narration'), first);
});
