import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { reload, set_state } from '../support/sharing.mjs';
import { downloaded, drop, use_table } from '../support/table_dialog.mjs';

const site = await start_browser();
after(site.close);
const app = await site.open({ reducedMotion: 'reduce', viewport: { width: 1280, height: 2000 } });

const IRISES = ['setosa', 'versicolor', 'virginica'];
const VIEW = { 'colour-by': 'label', open: 'scores' };

async function assert_names(names) {
  assert.deepEqual(await app.element.locator('[data-id^="class."]').allTextContents(), names);
  const headings = (await app.sheet('scores.sheet.0')).slice(1).map(([heading]) => heading);
  assert.deepEqual(headings, names);
}

test('irises go by name, also in the CSV, and after an edit and a reload', async () => {
  await set_state(app, { data: 'iris', ...VIEW });
  await assert_names(IRISES);
  const csv = String(await downloaded(app, 'export', 'export.csv'));
  assert.match(csv, /\n5\.1,3\.5,1\.4,0\.2,setosa,\d/);
  await app.click(await app.at('plot', 0.1, 0.1));
  assert.equal((await app.points()).length, 151);
  await reload(app);
  await assert_names(IRISES);
});

test('few labels are picked by name', async () => {
  await set_state(app, { data: 'iris', open: 'few-labels', 'panel-options': 'few-labels.k=3' });
  await app.choose('few-labels.label.0', 'setosa');
  await app.choose('few-labels.label.1', 'virginica');
  assert.match(await app.text('few-labels.offer'), /class (setosa|virginica),/);
  const given = await app.element.evaluate((element) => element.state['given-labels']);
  assert.deepEqual(
    given.map(([, label]) => label),
    [0, 2],
  );
});

test('words in `labels` name the classes, and so does `class-names`', async () => {
  await set_state(app, { points: '0,0 0,1 5,5 5,6', k: '2', labels: 'dog ? cat cat', ...VIEW });
  await assert_names(['cat', 'dog']);
  await app.set({ labels: '0 0 1 1' });
  await assert_names(['Class 0', 'Class 1']);
  await app.set({ 'class-names': 'wild boar, **pig**' });
  await app.set({ points: '0,0 0,2 5,5 5,7' });
  await assert_names(['wild boar', '**pig**']);
});

test("a file's label column keeps its words, or its own numbers", async () => {
  for (const [low, high, names] of [
    ['고양이', 'dog', ['dog', '고양이']],
    [3, 8, ['Class 3', 'Class 8']],
  ]) {
    await set_state(app, { k: '2', ...VIEW });
    await drop(
      app,
      'pets.csv',
      `a,b,label\n0.5,0,${low}\n0.2,1,${low}\n5.1,5,${high}\n5.7,7,${high}\n`,
    );
    await use_table(app);
    await assert_names(names);
  }
});
