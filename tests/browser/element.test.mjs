// The element's attributes, properties, methods and events.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { ml, same } from '../support/library.mjs';
import { eventually, set_state, state } from '../support/sharing.mjs';

const browser = await start_browser();
after(browser.close);

const embed = await browser.open({
  reducedMotion: 'reduce',
  html: `<p><a href="#" id="wide" onclick="demo.setAttribute('eps', 0.2); return false">Widen it</a>
    <cluster-playground id="demo" algorithm="dbscan" data="moons" n-samples="1000" noise="0.05"
      random-state="42" eps="0.05" min-samples="5" style="position: sticky; top: 0"></cluster-playground>
    <div style="height: 3000px"></div>
    <script>
      addEventListener('scroll', () => demo.seek(scrollY / 100));
      const early = Object.assign(document.createElement('cluster-playground'), { id: 'early' });
      early.state = { algorithm: 'dbscan', eps: 2, 'min-samples': 1 };
      early.points = [[0, 0], [1, 1], [9, 9]];
      document.body.append(early);
    </script>`,
});
const { page } = embed;
const run = (action, argument) => embed.element.evaluate(action, argument);
const step = async () => parseInt(await embed.widget('timeline').getAttribute('aria-valuetext'));
const shown = (...ids) => Promise.all(ids.map((id) => embed.widget(id).count()));

/** Leaves it with these attributes alone. */
async function become(attributes) {
  const names = await run((element) => element.getAttributeNames());
  const old = names.filter((name) => name !== 'id').map((name) => [name, null]);
  await embed.set({ ...Object.fromEntries(old), ...attributes });
  await set_state(embed, null);
}

test('it shows the library’s result, and a page’s own text drives it', async () => {
  const { X } = ml.make_moons({ n_samples: 1000, noise: 0.05, random_state: 42 });
  assert.equal(await run((element) => element.offsetHeight), 520);
  same((await embed.result()).labels_, new ml.DBSCAN({ eps: 0.05 }).fit(X).labels_);
  await page.click('#wide');
  same((await embed.result()).labels_, new ml.DBSCAN({ eps: 0.2 }).fit(X).labels_);
  assert.equal(await embed.value('eps'), '0.2');
  await page.mouse.move(640, 700);
  await page.mouse.wheel(0, 300);
  await eventually(step, (index) => index === 3);
  await page.mouse.wheel(0, -300);
  await eventually(step, (index) => index === 0);
});

test('properties set before it is defined or started are kept, in their order', async () => {
  const seen = await page.evaluate(async () => {
    const element = document.getElementById('early');
    element.setAttribute('eps', '20');
    const before = [element.state.eps, element.state.algorithm, element.points.shape[0]];
    return [...before, ...(await element.finish()).labels_];
  });
  assert.deepEqual(seen, ['20', 'dbscan', 3, 0, 0, 0]);
});

test('parameters go to their stages, by any spelling', async () => {
  for (const [attributes, expected] of [
    [
      { algorithm: 'GaussianMixture', k: '2' },
      { algorithm: 'gaussian-mixture', 'n-components': '2' },
    ],
    [
      { algorithm: 'MEAN-SHIFT', max_iter: '9', n_samples: '30' },
      { 'max-iter': '9', 'data-n-samples': '30' },
    ],
    [
      { 'kmeans-algorithm': 'elkan', 'data-centers': '0,0 5,5' },
      { 'kmeans-algorithm': 'elkan', 'data-centers': '0,0 5,5' },
    ],
    [
      { init: '[[1, 1], [5, 7]]', k: '4' },
      { init: '1,1 5,7', 'n-clusters': '2' },
    ],
    [{ algorithm: 'agglomerative', k: '4', 'distance-threshold': '9' }, { 'n-clusters': 'none' }],
    [
      { data: 'moons', noise: 'none', 'data-random-state': '3' },
      { 'data-noise': 'none', 'data-random-state': '3' },
    ],
    [
      { data: 'iris', x: '2', y: '3' },
      { x: '2', y: '3' },
    ],
    [
      { points: '1 2 3', names: 'a b c', labels: 'u v u' },
      { points: [[1], [2], [3]], names: ['a', 'b', 'c'], labels: '0 1 0' },
    ],
  ]) {
    await become(attributes);
    const now = await state(embed);
    assert.deepEqual(now, { ...now, ...expected });
    assert.deepEqual(await embed.widget('notice').allTextContents(), []);
  }
});

test('the presentation attributes choose what is shown', async () => {
  await become({
    algorithm: 'dbscan',
    'n-samples': '30',
    controls: 'min_samples',
    panels: 'steps',
  });
  assert.deepEqual(
    await shown('min-samples', 'code.1', 'play', 'eps', 'tool.add'),
    [1, 1, 1, 0, 0],
  );
  await embed.set({ controls: 'none', panels: 'none', readonly: '' });
  assert.deepEqual(await shown('min-samples', 'code.1', 'play'), [0, 0, 0]);
  await embed.click(await embed.at('plot', 0.1, 0.1));
  assert.equal((await embed.points()).length, 30);
  await embed.set({ algorithm: 'kmeans', controls: null });
  for (const attributes of [{ show: 'none' }, { theme: 'dark' }]) {
    const before = await embed.picture();
    await embed.set(attributes);
    assert.notEqual(await embed.picture(), before);
  }
  await embed.set({ lang: 'ko' });
  await eventually(
    () => embed.text('play'),
    (text) => text === '재생',
  );
});

test('start-step, autoplay and speed, and the methods that move', async () => {
  await become({ algorithm: 'dbscan', 'n-samples': '30', 'start-step': '0' });
  assert.equal(await step(), 0);
  await embed.set({ 'start-step': '5', autoplay: '', speed: '0.01' });
  await eventually(
    () => embed.text('play'),
    (text) => text === 'Pause',
  );
  assert.equal(await step(), 5);
  await run((element) => element.pause());
  const steps = await run(async (element) => {
    const seen = [];
    const timeline = element.shadowRoot.querySelector('[data-id="timeline"]');
    for (const [method, argument] of [['step'], ['back'], ['seek', -4], ['back'], ['seek', 1e12]]) {
      await element[method](argument);
      seen.push(parseInt(timeline.ariaValueText));
    }
    return seen;
  });
  assert.deepEqual(steps, [6, 5, 0, 0, 31]);
  await assert.rejects(
    run((element) => element.seek('soon')),
    /seek takes a number/,
  );
  await embed.set({ speed: '1000' });
  await run((element) => element.seek(1).then(() => element.play()));
  await eventually(step, (index) => index === 31);
});

test('events tell of changes, results, steps and errors', async () => {
  await become({ points: '0 1 10', k: '2' });
  await run((element) => {
    globalThis.heard = [];
    for (const type of ['change', 'result', 'step', 'error'])
      element.addEventListener(type, ({ detail }) => globalThis.heard.push({ type, ...detail }));
  });
  const heard = () => page.evaluate(() => globalThis.heard.splice(0));
  await embed.set({ k: '1' });
  const [change, result, last] = await heard();
  assert.deepEqual([change.type, result.type, last.type], ['change', 'result', 'step']);
  assert.deepEqual([...result.labels_], [0, 0, 0]);
  assert.deepEqual([last.index, last.message], [last.total, await embed.text('narration')]);
  await embed.set({ k: '-1' });
  assert.deepEqual(
    (await heard()).map(({ type, code }) => [type, code]),
    [['error', 'invalid_parameter']],
  );
  await embed.set({ k: '5' });
  await assert.rejects(embed.result(), /n_clusters/);
});

test('events carry the numbers of the steps and of the open folds', async () => {
  await become({ points: '0 1 10 11', labels: '0 0 0 1', k: '1', panels: 'scores' });
  await run((element) => {
    globalThis.last = {};
    for (const type of ['step', 'answer'])
      element.addEventListener(type, ({ detail }) => (globalThis.last[type] = detail));
  });
  const last = () => page.evaluate(() => globalThis.last);
  await embed.set({ k: '2' });
  const { step, answer } = await last();
  assert.equal(step.figures.inertia, 1);
  assert.deepEqual([answer.panel, answer.figures.rand], ['scores', 0.5]);
  assert.deepEqual(
    answer.tables[0].map((row) => row.toSorted()),
    [
      [1, 2],
      [0, 1],
    ],
  );
  await embed.set({ k: '1' });
  assert.equal((await last()).answer.figures.silhouette, null);
});

test('state is JSON that can be set again, undone, or refused', async () => {
  await become({ algorithm: 'dbscan', points: '1,1 2,2 3,3', eps: '2', controls: 'eps tools' });
  const saved = JSON.stringify(await state(embed));
  await set_state(embed, { data: 'moons' });
  assert.deepEqual(await state(embed), {
    format: 1,
    algorithm: 'kmeans',
    data: 'moons',
    'random-state': '0',
  });
  await embed.click('undo');
  assert.equal(JSON.stringify(await state(embed)), saved);
  await set_state(embed, { data: 'moons' });
  await set_state(embed, saved);
  assert.deepEqual(await shown('eps', 'min-samples'), [1, 0]);
  await set_state(embed, '[1, 2');
  assert.match(await embed.text('notice'), /not a Cluster Playground scene/);
  assert.equal(JSON.stringify(await state(embed)), saved);
});
