// Clusters as features and learning from few labels, against known figures and the library.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { ml } from '../support/library.mjs';
import { reload, set_state, state } from '../support/sharing.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({
  reducedMotion: 'reduce',
  viewport: { width: 1280, height: 2400 },
});

/** The number right in each row of a fold's table, by the row's name. */
async function scores(fold) {
  const rows = await page.sheet(`${fold}.sheet.0`);
  return Object.fromEntries(rows.slice(1).map(([name, right]) => [name, Number(right)]));
}

function within_a_row(actual, expected) {
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  for (const name of Object.keys(expected))
    assert.ok(Math.abs(actual[name] - expected[name]) <= 1, JSON.stringify(actual));
}

async function label(id, text) {
  await page.click(`few-labels.${id}`);
  await page.page.keyboard.press('ControlOrMeta+A');
  await page.page.keyboard.press('Delete');
  await page.page.keyboard.type(text);
  await page.page.keyboard.press('Enter');
  await page.ready();
}

test('distances to 50 centres classify the digits better, and a search can be cancelled', async () => {
  await set_state(page, { data: 'digits', 'random-state': '42', open: 'preprocessing' });
  within_a_row(await scores('preprocessing'), { '64 columns': 436, '50 centres': 441 });
  const button = page.widget('preprocessing.option.search');
  await page.page.mouse.click(...(await page.at('preprocessing.option.search')));
  await page.widget('preprocessing.progress').waitFor({ state: 'attached' });
  assert.match(await button.textContent(), /Cancel/);
  await page.click('preprocessing.option.search');
  assert.match(await button.textContent(), /Search/);
  assert.equal(await page.widget('caption.preprocessing').count(), 0);
});

test('the search over components agrees with GridSearchCV', async () => {
  await set_state(page, { data: 'iris', 'random-state': '42', open: 'preprocessing' });
  await page.choose('preprocessing.option.features', 'PCA');
  await page.click('preprocessing.option.search');
  const { X, y } = ml.load_iris();
  const { X_train, y_train } = ml.train_test_split(X, y, { random_state: 42 });
  const search = new ml.GridSearchCV(
    new ml.Pipeline([
      ['pca', new ml.PCA()],
      ['classifier', new ml.OneVsRestClassifier(new ml.LogisticRegression())],
    ]),
    { pca__n_components: [1, 2, 3, 4] },
    { cv: 3 },
  ).fit(X_train, y_train);
  const [, k, percent] = (await page.text('caption.preprocessing')).match(/k = (\d+).* ([\d.]+)%/);
  assert.equal(Number(k), search.best_params_.pca__n_components);
  assert.ok(Math.abs(percent - 100 * search.best_score_) < 0.01);
});

test('50 labels of digits spread, and the least sure sample comes next', async () => {
  await set_state(page, { data: 'digits', 'random-state': '42', open: 'few-labels' });
  assert.ok(Number.isNaN((await scores('few-labels')).Representatives));
  await page.click('few-labels.option.reveal');
  within_a_row(await scores('few-labels'), {
    'First 50': 375,
    Representatives: 415,
    'Whole clusters': 417,
    'Closest 20%': 411,
    'All labels': 436,
  });
  const offered = new Set();
  for (let i = 0; i < 3; i++) {
    offered.add((await page.text('few-labels.offer')).match(/row (\d+)/)[1]);
    await page.click('few-labels.answer');
  }
  assert.equal(offered.size, 3);
  assert.match(await page.text('caption.few-labels'), /with 53 labels/);
});

test('typed labels spread on the plot, refuse nonsense, and survive a reload', async () => {
  await set_state(page, { data: 'blobs', open: 'few-labels', 'panel-options': 'few-labels.k=3' });
  await label('label.0', '2');
  await label('label.1', '1');
  await label('label.2', 'cat');
  assert.match(
    await page.element
      .getByText(/label.*cat/)
      .first()
      .textContent(),
    /cat/,
  );
  await label('label.2', '0');
  await label('offered', '1');
  const before = await scores('few-labels');
  assert.ok(Object.values(before).every(Number.isFinite));
  const saved = await state(page);
  await label('label.0', '');
  assert.equal(await page.widget('few-labels.label.0').inputValue(), '');
  await set_state(page, saved);
  assert.equal(await page.widget('few-labels.label.0').inputValue(), '2');

  await page.page.waitForTimeout(1500);
  await reload(page);
  assert.deepEqual(await scores('few-labels'), before);
  assert.match(await page.text('caption.few-labels'), /with 4 labels/);
});

test('points without classes can be labelled, but not tested', async () => {
  await set_state(page, { points: '0,0 0,1 5,5 5,6 5,6', open: 'few-labels' });
  assert.match(await page.text('few-labels.note.0'), /Too few true classes/);
  await label('label.0', '0');
  await label('label.1', '1');
  assert.match(await page.text('few-labels.offer'), /Least sure/);
  assert.equal(await page.widget('few-labels.answer').count(), 0);
});

test("points take their spread label's colour, and a read-only page has no fields", async () => {
  const points = [0, 1, 2].flatMap((group) => [0, 1, 2].map((i) => [10 * group + i, 3 * group]));
  const colours = async () => {
    await page.page.mouse.move(0, 0);
    await page.ready();
    const places = await Promise.all([0, 3, 6].map((row) => page.place(...points[row])));
    return page.element.locator('canvas').evaluate((canvas, all) => {
      const { left, top } = canvas.getBoundingClientRect();
      const context = canvas.getContext('2d');
      return all.map(([x, y]) => context.getImageData(x - left, y - top, 1, 1).data.join());
    }, places);
  };
  await set_state(page, { points, k: '3', labels: '1 1 1 ? ? ? 1 1 1', 'colour-by': 'label' });
  const [of_class, neutral] = await colours();
  assert.notEqual(of_class, neutral);
  await set_state(page, {
    points,
    k: '3',
    labels: '1 1 1 ? ? ? 1 1 1',
    open: 'few-labels',
    'panel-options': 'few-labels.k=3 few-labels.closest=100',
  });
  assert.deepEqual(await colours(), [neutral, neutral, neutral]);
  await page.click('few-labels.option.reveal');
  assert.deepEqual(await colours(), [of_class, neutral, of_class]);

  const fields = page.element.locator('input[data-id^="few-labels.label."]');
  assert.equal(await fields.count(), 3);
  await page.set({ readonly: '' });
  assert.equal(await fields.count(), 0);
  assert.equal(await page.element.getByText('Label of row 1: 1').count(), 1);
});
