// Categories, dates and logs in the preview and in attributes, and "Apply to another file".
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import Papa from 'papaparse';
import { start_browser } from '../support/browser.mjs';
import { algorithms } from '../support/catalogue.mjs';
import { ml, same } from '../support/library.mjs';
import { HEADER, MIXED, as_csv, customers, file_shower } from '../support/mixed_table.mjs';
import { copied_text, reload } from '../support/sharing.mjs';
import { choose_file, drop, read_in, says, use_table } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);

const FIRST = as_csv([HEADER, ...customers(90)]);
const SECOND = customers(30, 2);

async function download(app, button) {
  await app.element
    .locator(`[data-id="${button}"][aria-disabled="false"]`)
    .waitFor({ state: 'attached' });
  const [file] = await Promise.all([app.page.waitForEvent('download'), app.click(button)]);
  return readFile(await file.path(), 'utf8');
}

const labelled_rows = async (app) =>
  Papa.parse((await download(app, 'apply.csv')).slice(1), { header: true, skipEmptyLines: true })
    .data;

const notes = async (app) =>
  (await app.element.locator('[data-id^="table.note."]').allTextContents()).join('\n');

test('the preview makes mixed features, which attributes, a reload and a link give too', async () => {
  const app = await browser.open({
    path: '#k=3&scale=robust',
    viewport: { width: 1280, height: 900 },
    reducedMotion: 'reduce',
  });
  const gappy = FIRST.replace(/(Customer 1-4,)[^,]*/, '$1');
  await drop(app, 'customers.csv', gappy);
  await read_in(app);
  assert.equal(await app.text('table.column.1.profile'), '1 missing');
  assert.equal(await app.text('table.column.4.profile'), '0 missing');
  assert.match(await app.text('table.skewed'), /^"spend" is skewed/);
  await app.click('table.skewed.take');
  await app.widget('table.skewed').waitFor({ state: 'detached' });
  assert.equal(await app.widget('table.column.2.log').getAttribute('aria-pressed'), 'true');
  for (const [column, features] of [
    [3, 3],
    [4, 7],
    [5, 10],
  ]) {
    await app.choose(`table.column.${column}.role`, 'Feature');
    await says(app, 'table.status', `89 rows, ${features} features`);
  }
  await use_table(app);

  const roles = { joined: 'feature', plan: 'feature', town: 'feature' };
  const { X, one_hot } = await ml.read_table(gappy, { roles, log: ['spend'] });
  const scaled = new ml.RobustScaler({ one_hot }).fit_transform(X);
  const result = await app.result();
  const centres = result.cluster_centers_;
  const nearest = ml.pairwise_distances(scaled, centres).tolist();
  assert.deepEqual(await app.points(), X.tolist());
  assert.deepEqual(
    result.labels_,
    nearest.map((row) => row.indexOf(Math.min(...row))),
  );

  await reload(app);
  assert.deepEqual(await app.result(), result);
  await app.click('table.columns');
  await says(app, 'table.status', '89 rows, 10 features');
  await app.click('table.column.2.log');
  await says(app, 'table.skewed', 'spend');
  await app.click('table.cancel');

  await app.click('open.share');
  const link = await copied_text(app);
  const linked = await browser.open({ path: link.slice(link.indexOf('#')) });
  assert.deepEqual(await linked.result(), result);
  // Without its file, the table still has its own columns and can be applied.
  const [titles, first] = await linked.sheet('rows.grid');
  const own = Object.fromEntries(titles.map((title, j) => [title, first[j]]));
  const [, , spend, joined, plan] = customers(1)[0];
  assert.deepEqual([Number(own.spend), own.joined, own.plan], [spend, joined, plan]);
  await linked.click('cards.apply');
  await choose_file(linked, 'table.choose', 'same.csv', Buffer.from(gappy));
  const again = (await labelled_rows(linked)).filter(({ cluster }) => cluster);
  assert.deepEqual(
    again.map(({ cluster }) => Number(cluster)),
    result.labels_,
  );
  await file_shower(linked)('customers.csv', gappy, { ...MIXED, scale: 'robust' });
  assert.deepEqual(await linked.result(), result);
  for (const each of [app, linked]) await each.page.close();
});

test('another file gets the same clusters and names, and is told what is missing or new', async () => {
  const app = await browser.open({
    viewport: { width: 1280, height: 720 },
    reducedMotion: 'reduce',
  });
  await file_shower(app)('customers.csv', FIRST, MIXED);
  const { labels_ } = await app.result();
  await app.click('cards.apply');
  await choose_file(app, 'table.choose', 'same.csv', Buffer.from(FIRST));
  const again = await labelled_rows(app);
  assert.deepEqual(
    again.map(({ cluster }) => Number(cluster)),
    labels_,
  );
  const names = new Map(again.map((row) => [row.cluster, row.cluster_name]));
  assert.equal(new Set(names.values()).size, 3);

  // Other columns in another order and spelling, with semicolons and decimal commas.
  const comma = (x) => String(x).replace('.', ',');
  const rows = SECOND.map(([name, age, spend, joined, plan, town], i) => [
    i === 1 ? 'Rome' : town,
    i === 2 ? 0 : comma(spend),
    `note ${i}`,
    plan,
    i === 3 ? '' : comma(age),
    joined.replaceAll('-', '/'),
    name,
  ]);
  const second = as_csv(
    [['Town', 'spend', 'remark', 'plan', 'AGE', 'joined', 'name'], ...rows],
    ';',
  );
  await drop(app, 'second.csv', second);
  await says(app, 'table.status', 'second.csv: 28 of 30 rows');
  assert.match(await notes(app), /New column, not used: "remark"/);
  assert.match(await notes(app), /New value of "town" in 1 row.*"Rome"/);
  assert.match(await notes(app), /Left out 2 rows/);
  const labelled = await labelled_rows(app);
  for (const [i, { cluster, cluster_name, role, remark }] of labelled.entries()) {
    assert.equal(remark, `note ${i}`);
    if (i === 2 || i === 3) assert.deepEqual([cluster, cluster_name, role], ['', '', 'left out']);
    else assert.equal(cluster_name, names.get(cluster));
  }
  const made = labelled.map((_, i) => i % 3).filter((_, i) => labelled[i].cluster);
  const found = labelled.filter(({ cluster }) => cluster).map(({ cluster }) => Number(cluster));
  assert.ok(ml.adjusted_rand_score(made, found) > 0.8);

  const saved = await ml.from_json(await download(app, 'apply.save')).predict_table(second);
  same(saved.labels, found);
  assert.deepEqual(
    saved.cluster_names,
    found.map((label) => names.get(String(label))),
  );

  await drop(app, 'less.csv', as_csv([HEADER, ...SECOND].map((row) => row.toSpliced(1, 1))));
  await says(app, 'table.problem', 'The file has no column "age"');
  assert.equal(await app.widget('apply.csv').count(), 0);
  await app.choose('table.missing', 'Fill gaps with the median');
  await says(app, 'table.status', '30 of 30 rows');
  assert.match(await notes(app), /no column "age"/);

  await app.click('dialog.close');
  assert.deepEqual((await app.result()).labels_, labels_);
  await drop(app, 'second.csv', second);
  await read_in(app);
  await app.page.close();
});

test('the saved pipeline of every algorithm gives the dialog’s labels', async (t) => {
  const far = ['Far', 400, 1e9, '1950-01-01', 'gold', 'York'];
  const second = as_csv([HEADER, ...SECOND, far]);
  const app = await browser.open({
    html: '<cluster-playground controls="all" panels="none" style="height: 400px; width: 900px"></cluster-playground>',
    reducedMotion: 'reduce',
  });
  await file_shower(app)('customers.csv', FIRST, {
    ...MIXED,
    k: null,
    algorithm: 'isolation-forest',
  });
  await app.click('table.apply');
  await choose_file(app, 'table.choose', 'second.csv', Buffer.from(second));
  await says(app, 'table.status', '31 of 31 rows');
  const reset = { k: null, reduce: null, 'cluster-on': null, 'panel-options': null };
  const agree = async (attributes) => {
    await app.set({ ...reset, ...attributes });
    const labels = (await labelled_rows(app)).map(({ cluster }) => Number(cluster));
    const pipeline = ml.from_json(await download(app, 'apply.save'));
    same((await pipeline.predict_table(second)).labels, labels);
    return labels;
  };
  for (const { id, name, kind, methods } of algorithms) {
    if (id === 'kernel-density') continue;
    await t.test(name, async () => {
      const labels = await agree({ algorithm: id });
      const predicts = methods.some((method) => method.name === 'predict');
      assert.match(await app.text('apply.note.0'), predicts ? /predicts/ : /As with the probe/);
      if (kind === 'detect') assert.deepEqual(new Set(labels), new Set([0, -1]));
    });
  }
  assert.notEqual((await agree({ algorithm: 'dbscan' })).at(-1), -1);
  assert.equal(
    (await agree({ algorithm: 'dbscan', 'panel-options': 'apply.noise=true' })).at(-1),
    -1,
  );
  for (const reduce of ['pca', 'mds']) {
    const labels = await agree({ algorithm: 'kmeans', k: '3', reduce, 'cluster-on': 'reduced' });
    const made = SECOND.map((_, i) => i % 3);
    assert.ok(ml.adjusted_rand_score(made, labels.slice(0, -1)) > 0.7, reduce);
  }
  assert.match(await app.text('apply.note.0'), /before the reduction/);
  await app.set({ ...reset, algorithm: 'kernel-density' });
  assert.match(await app.text('apply.problem'), /no labels/);
});
