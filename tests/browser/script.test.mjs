// The exported scripts are run: Python in real scikit-learn, JavaScript in Node.js.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { algorithms, catalogue } from '../support/catalogue.mjs';
import { close, ml, partition } from '../support/library.mjs';
import { python } from '../support/reference.mjs';
import { downloaded } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({
  html: '<cluster-playground controls="all" panels="none" style="height: 460px; width: 900px"></cluster-playground>',
  reducedMotion: 'reduce',
  permissions: ['clipboard-read', 'clipboard-write'],
});
await page.click('open.script');

let present = {};
async function show(attributes) {
  await page.set({
    ...Object.fromEntries(Object.keys(present).map((name) => [name, null])),
    ...attributes,
  });
  present = attributes;
}

async function script(language) {
  if ((await page.widget(`script.${language}`).getAttribute('aria-pressed')) !== 'true')
    await page.click(`script.${language}`);
  return page.widget('script.text').inputValue();
}

async function says_absent() {
  const notes = await page.widget('script.note.0').allTextContents();
  return notes.some((note) => note.startsWith('scikit-learn has no'));
}

async function run_python(names) {
  return python(
    `
    import contextlib, io, sys
    sys.modules['matplotlib'] = None
    scope = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(text, scope)
    result = [np.asarray(scope[name]).tolist() if name in scope else None for name in names]`,
    { text: await script('python'), names },
  );
}

async function run_javascript(names, text) {
  const library = new URL('../../dist/library.node.js', import.meta.url);
  const source = `const console = { log() {} };
    ${text.replace('"cluster-playground"', `"${library}"`)}
    export default [${names.map((name) => `typeof ${name} === 'undefined' ? null : ${name}`)}];`;
  const values = (await import(`data:text/javascript,${encodeURIComponent(source)}`)).default;
  return values.map((value) => value && [...value]);
}

/** The labels on show, from the playground's own CSV. */
async function shown_labels() {
  await page.click('dialog.close');
  const csv = String(await downloaded(page, 'export', 'export.csv'));
  await page.click('open.script');
  const lines = csv.trim().split('\r\n');
  return lines.slice(1).map((line) => Number(line.split(',').at(-1)));
}

const in_scikit_learn = await python(`
  from sklearn.utils import all_estimators
  result = [name for name, _ in all_estimators()]`);

test('the scripts of every algorithm give the playground’s clustering', async (t) => {
  for (const { id, name } of algorithms) {
    await t.test(name, async () => {
      await show({ algorithm: id, 'n-samples': '150', 'random-state': '3' });
      const text = await script('python');
      assert.equal(text.includes(`model = ${name}(`), in_scikit_learn.includes(name));
      assert.equal(await says_absent(), !in_scikit_learn.includes(name));
      const [labels, scores] = await run_python(['labels', 'scores']);
      const own = await run_javascript(['labels', 'scores'], await script('javascript'));
      if (scores) return close(scores, own[1]);
      const shown = partition((await page.result()).labels_ ?? (await shown_labels()));
      assert.deepEqual(partition(own[0]), shown);
      // Some support vectors lie on the boundary itself, and each solver stops within `tol` of it.
      const margins =
        name === 'OneClassSVM'
          ? await python(
              `exec(text.split('print(')[0])\nresult = model.decision_function(X).tolist()`,
              { text },
            )
          : [];
      const decided = (_, row) => !(Math.abs(margins[row]) < 1e-3);
      assert.ok(shown.filter(decided).length > 130);
      assert.deepEqual(partition(labels).filter(decided), shown.filter(decided));
    });
  }
});

test('the Python of every data set gives its points', async () => {
  for (const { id } of catalogue.functions.filter(({ id }) => id)) {
    await show({ data: id, 'random-state': '5' });
    close((await run_python(['X']))[0].flat(), (await page.points()).flat());
  }
});

test('settings that scikit-learn spells differently, or lacks, still run', async () => {
  for (const [settings, absent] of [
    [{ algorithm: 'kmeans', init: '0,0 1,4 -2,3' }],
    [{ algorithm: 'dbscan', metric: 'minkowski', p: '3' }],
    // Blobs that are well apart, so that no point ties between two of them.
    [{ algorithm: 'hdbscan', metric: 'minkowski', p: '3', 'cluster-std': '0.2' }],
    [{ algorithm: 'agglomerative', 'distance-threshold': '4' }],
    [{ algorithm: 'agglomerative', linkage: 'centroid' }, true],
    [{ algorithm: 'mean-shift', kernel: 'gaussian' }, true],
  ]) {
    await show({ 'n-samples': '90', ...settings });
    const [labels] = await run_python(['labels']);
    assert.equal(await says_absent(), absent === true);
    assert.deepEqual(partition(labels), partition([...(await page.result()).labels_]));
  }
});

test('drawn points are exact, and names stay text', async () => {
  const names = ['"); raise SystemExit #', 'a\\', 'line\nbreak', '</script>${1}', '똠방😀'];
  const points = [
    [0.1, 1e-7],
    [1 / 3, 2],
    [1.7e9 + 0.5, -4],
    [5, 5],
    [6, 5],
  ];
  await show({});
  await page.element.evaluate(
    (element, state) => (element.state = { ...element.state, ...state }),
    { data: null, points, names },
  );
  await page.ready();
  assert.deepEqual(await run_python(['X', 'names']), [points, names]);
  const text = await script('javascript');
  assert.deepEqual(await run_javascript(['X', 'names'], text), [points, names]);
  assert.doesNotMatch(text, /<\/script/);
  await page.element.evaluate((element) => (element.state = null));
});

test('a comparison runs each of its models, and the script can be copied and saved', async () => {
  await show({ data: 'moons', algorithm: 'dbscan', compare: 'eps=0.05; eps=0.2' });
  const X = await page.points();
  assert.deepEqual(
    await run_python(['labels_1', 'labels_2']),
    [0.05, 0.2].map((eps) => [...new ml.DBSCAN({ eps }).fit_predict(X)]),
  );
  await page.click('script.copy');
  await page.widget('copy.status').getByText('Copied.').waitFor({ state: 'attached' });
  const text = await script('python');
  assert.equal(await page.page.evaluate(() => navigator.clipboard.readText()), text);
  const [file] = await Promise.all([
    page.page.waitForEvent('download'),
    page.click('script.download'),
  ]);
  assert.equal(readFileSync(await file.path(), 'utf8'), text);
});

test('in novelty mode, scripts fit every stage on the training rows', async () => {
  const trained = Array.from({ length: 30 }, (_, i) => [i % 7, (i * i) % 11, 3 * Math.sin(i)]);
  const points = [...trained, [3, 4, 0], [400, -900, 70]];
  await show({
    points: points.join(' '),
    algorithm: 'local-outlier-factor',
    novelty: '30',
    scale: 'standard',
    reduce: 'pca',
    'reduce-n-components': '2',
    'cluster-on': 'reduced',
  });
  const scaler = new ml.StandardScaler().fit(trained);
  const reducer = new ml.PCA({ n_components: 2 }).fit(scaler.transform(trained));
  const expected = reducer.transform(scaler.transform(points)).tolist().flat();
  const [Z, labels] = await run_python(['Z', 'labels']);
  const [own_Z, own_labels] = await run_javascript(['Z', 'labels'], await script('javascript'));
  for (const each of [Z, own_Z]) close(each.flat(), expected);
  assert.deepEqual(own_labels, labels);
});
