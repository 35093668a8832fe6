// What a page reads from an element: its labels, where its points came from, and its settings.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { algorithms } from '../support/catalogue.mjs';
import { ml } from '../support/library.mjs';

const browser = await start_browser();
after(browser.close);
const open = (attributes) =>
  browser.open({
    html: `<cluster-playground ${attributes}></cluster-playground>`,
    reducedMotion: 'reduce',
  });
const read = ({ element }, name) =>
  element.evaluate((each, name) => each[name] && [...each[name]], name);

test('every algorithm has the labels that the library predicts with the same parameters', async () => {
  const shown = await open('data="blobs" n-samples="60"');
  const X = await shown.points();
  for (const { id, name, kind, parameters } of algorithms) {
    await shown.set({ algorithm: id });
    const settings = await shown.element.evaluate((element) => element.settings);
    const options = {};
    for (const { name: key } of parameters) {
      const word = key.replaceAll('_', '-');
      const text = settings[`${id}-${word}`] ?? (word === 'algorithm' ? undefined : settings[word]);
      if (key === 'random_state') options[key] = 0;
      else if (text === 'none') options[key] = null;
      else if (text === 'Infinity') options[key] = Infinity;
      else if (text) options[key] = /^([-\d]|true|false)/.test(text) ? JSON.parse(text) : text;
    }
    // Kernel density finds no clusters.
    const predicted = [...(new ml[name](options).fit_predict?.(X) ?? X.map(() => -2))];
    const expected = kind === 'detect' ? predicted.map((sign) => Math.min(sign, 0)) : predicted;
    assert.deepEqual(await read(shown, 'labels_'), expected, id);
    assert.deepEqual(await read(shown, 'step_labels'), expected, id);
  }
  await shown.page.close();
});

test('labels follow the step, and are null rather than those of other settings', async () => {
  const shown = await open('points="0,0 0,1 9,0 9,1" algorithm="dbscan" eps="2" min-samples="2"');
  await shown.seek(0);
  assert.deepEqual(await read(shown, 'step_labels'), [-2, -2, -2, -2]);
  assert.deepEqual(await read(shown, 'labels_'), [0, 0, 1, 1]);
  const at_once = await shown.element.evaluate((element) => {
    element.setAttribute('eps', '20');
    return [element.labels_, element.step_labels];
  });
  assert.deepEqual(at_once, [null, null]);
  await shown.ready();
  assert.deepEqual(await read(shown, 'labels_'), [0, 0, 0, 0]);
  await shown.set({ algorithm: 'kmeans', k: '5' });
  assert.equal(await read(shown, 'labels_'), null);
  await shown.page.close();
});

test('points know their rows in a file, also after their edits are restored', async () => {
  const table = encodeURIComponent('A title\na,b\n0,0\n,1\n9,0\n9,5');
  const shown = await open(`src="data:text/csv,${table}" k="2"`);
  const rows = () => shown.element.evaluate(({ source_file }) => [...source_file.rows]);
  assert.deepEqual(await rows(), [0, 2, 3]);
  await shown.click(await shown.place(4, 2));
  const edited = await shown.element.evaluate((element) => JSON.stringify(element.state));
  await shown.element.evaluate((element) => element.reset());
  await shown.element.evaluate((element, state) => element.restore(state), edited);
  assert.deepEqual(await rows(), [0, 2, 3, -1]);
  await shown.click('reset');
  assert.deepEqual(await rows(), [0, 2, 3]);
  await shown.page.close();
});
