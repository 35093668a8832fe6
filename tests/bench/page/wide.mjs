// Everything else that a user waits for, on tables of many sizes, widths and shapes.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { saved_report } from '../../support/customers.mjs';
import { start_host } from '../../support/host.mjs';
import { copied_text } from '../../support/sharing.mjs';
import { table_text } from './tables.mjs';
import { Tab, counted, ms } from './tab.mjs';

/**
 * Rows, columns, shape, and the algorithms whose panels and steps are timed. Each size meets every
 * shape, and the usual size every width.
 */
const TABLES = [
  [100, 1, 'duplicated', 'kmeans dbscan agglomerative gaussian-mixture'],
  [100, 2, 'clustered', 'kmeans mean-shift hdbscan optics'],
  [100, 10, 'outliers', 'kmeans isolation-forest'],
  [100, 100, 'uniform', 'kmeans dbscan'],
  [10_000, 1, 'outliers', 'kmeans hdbscan'],
  [10_000, 2, 'uniform', 'kmeans dbscan agglomerative optics'],
  [10_000, 3, 'duplicated', 'kmeans dbscan gaussian-mixture'],
  [10_000, 10, 'clustered', 'kmeans agglomerative isolation-forest'],
  [10_000, 100, 'clustered', 'kmeans'],
  [100_000, 1, 'uniform', 'dbscan'],
  [100_000, 2, 'outliers', 'kmeans dbscan'],
  [100_000, 3, 'clustered', 'gaussian-mixture'],
  [100_000, 10, 'duplicated', ''],
  [100_000, 10, 'clustered', 'kmeans'],
  [10_000, 784, 'clustered', ''],
  [1_000_000, 2, 'clustered', ''],
];

/** The usual size and ten times that, on which the features of a user's own table are timed. */
const OWN_TABLES = ['10000x10-clustered', '100000x10-clustered'];

const enabled = (tab, id) =>
  tab.widget(id).and(tab.page.locator('[aria-disabled=false]')).waitFor({ state: 'attached' });

async function download(tab, button) {
  await Promise.all([tab.page.waitForEvent('download', { timeout: 600_000 }), tab.click(button)]);
}

/** It is given a path, because Playwright would decode bytes on the page's thread. */
async function chooser_of(tab) {
  const [chooser] = await Promise.all([
    tab.page.waitForEvent('filechooser'),
    tab.click('table.choose'),
  ]);
  return chooser;
}

async function time_import(tab, time, path, address) {
  await tab.click('table.open');
  const chooser = await chooser_of(tab);
  await time('read in the dialog', () =>
    chooser.setFiles(path).then(() => enabled(tab, 'table.use')),
  );
  const saved = () => tab.saved();
  await time(
    'use, cluster and save',
    async () => {
      await tab.click('table.use');
      await tab.widget('dialog').waitFor({ state: 'detached' });
      await tab.ready();
    },
    saved,
  );
  await time('src, cluster and save', () => tab.set({ src: address }), saved);
  await time('change k and save', () => tab.set({ k: 4 }), saved);
}

const ids_under = (tab, start) =>
  tab.element
    .locator(`[data-id^="${start}"]`)
    .evaluateAll((all) => all.map(({ dataset }) => dataset.id));

async function time_panels(tab, time, algorithm) {
  await time(`${algorithm}, fit`, () => tab.set({ algorithm }));
  // A table with too many rows for the algorithm has no result.
  if (!(await tab.element.evaluate((element) => element.labels_ !== null))) return;
  // A detector has no cards, and so no tabs.
  if ((await tab.widget('tab.steps').count()) > 0) await tab.click('tab.steps');
  const folds = new Set();
  for (const question of await ids_under(tab, 'question.')) {
    if ((await tab.widget(question).getAttribute('aria-pressed')) !== 'true')
      await tab.click(question);
    for (const id of await ids_under(tab, 'fold.')) folds.add(id.slice('fold.'.length));
  }
  assert.ok(folds.size > 0, `${algorithm} shows no folds`);
  for (const id of folds) await time(`${algorithm}, ${id}`, () => tab.set({ open: id }));
  // The rows may take the timeline's place.
  await tab.set({ open: null, rows: 'false' });
  const [from, to] = [await tab.at('timeline', 0.02), await tab.at('timeline', 0.98)];
  await time(`${algorithm}, scrub`, () => tab.drag(from, to));
  await tab.element.evaluate((element) => element.seek(Infinity));
}

/** Cards, the report, another file, rows, Compare, a map, a figure and coming back. */
async function time_own_table(tab, time, path) {
  await tab.set({ algorithm: 'kmeans', k: 5 });
  await time('cards', () => tab.click('tab.clusters'));
  await time('heat map and rules', () => tab.click('cards.compare'));
  await tab.page.keyboard.press('Escape');
  await tab.ready();
  await time('report', () => saved_report(tab));
  await tab.click('cards.apply');
  const chooser = await chooser_of(tab);
  await time('apply to another file', async () => {
    await chooser.setFiles(path);
    await enabled(tab, 'apply.csv');
  });
  await time('export its labels', () => download(tab, 'apply.csv'));
  await tab.click('dialog.close');
  const rows = await tab.element.evaluate((element) => element.labels_.length);
  for (const [title, attributes] of Object.entries({
    'show the rows': { rows: '' },
    'sort them': { 'rows-sort': 'name' },
    'search them': { 'rows-search': 'item 42' },
    'colour by a column': { 'colour-by': 'x1' },
    'select half': { selection: `0-${rows >> 1}` },
    'robust scaling': { scale: 'robust' },
    'compare three': { compare: 'k=3; algorithm=gaussian-mixture' },
    UMAP: { reduce: 'umap' },
    'the main picture as a chart': { figure: 'elbow' },
    present: { present: '' },
  })) {
    await time(title, () => tab.set(attributes));
    if (title.endsWith('rows')) continue;
    await tab.set(Object.fromEntries(Object.keys(attributes).map((name) => [name, null])));
  }
  await tab.set({ rows: null });
  await time('svg()', () => tab.element.evaluate(async (element) => (await element.svg()).length));
  await tab.saved();
  await time('reload', () => tab.page.reload().then(() => tab.ready()));
}

async function time_exports(tab, time, rows) {
  await tab.click('open.export');
  // A GIF takes a picture of every step, which is too slow to repeat on every table.
  const gif = rows <= 100 || rows === 100_000 ? ['gif'] : [];
  await enabled(tab, 'export.csv');
  for (const format of ['csv', 'xlsx', 'png', 'svg', ...gif]) {
    const id = `export.${format}`;
    if ((await tab.widget(id).getAttribute('aria-disabled')) === 'true') continue;
    await time(`export ${format}`, () => download(tab, id));
  }
  await tab.click('dialog.close');
  await time('script', () => tab.click('open.script'));
  await tab.click('dialog.close');
  await tab.click('open.scenes');
  await time('save the scene', () => download(tab, 'scenes.save'));
  await tab.click('dialog.close');
}

async function time_link(tab, time) {
  const answered = tab.element.locator('[data-id="share.note"]');
  await time('write a link', () =>
    tab.click('open.share').then(() => answered.waitFor({ state: 'attached' })),
  );
  const link = (await tab.widget('share.text').inputValue()) && (await copied_text(tab));
  await tab.click('dialog.close');
  if (!link) return;
  await time('open the link', () => tab.page.goto(link).then(() => tab.ready()));
}

async function time_file({ browser }, print, path, algorithms, is_own = false) {
  const host = await start_host({ files: { '/table.csv': readFileSync(path) } });
  const tab = await Tab.open({ browser, address: `${host.origin}/index.html` }, { closed: 'all' });
  /** `after` is watched, but is no part of the time. */
  const time = async (title, action, after) => {
    const { value, task, cpu } = await tab.watch(async () => {
      const start = performance.now();
      await action();
      const taken = performance.now() - start;
      await after?.();
      return taken;
    });
    print(`  ${title}`, ...[value, task, cpu].map(ms));
  };
  await time_import(tab, time, path, 'table.csv');
  await time_exports(tab, time, await tab.element.evaluate((element) => element.points.shape[0]));
  for (const algorithm of algorithms.match(/\S+/g) ?? []) await time_panels(tab, time, algorithm);
  await tab.set({ algorithm: 'kmeans' });
  if (is_own) await time_own_table(tab, time, path);
  await time_link(tab, time);
  await tab.close();
  host.close();
}

/** Each of `wanted` is a CSV file, or the start of a table's id, such as `10000x2`. */
export async function go_wide(site, print, wanted = []) {
  const heading = (title) => print(title, 'time', 'longest task', 'its CPU');
  for (const path of wanted.filter((each) => each.endsWith('.csv'))) {
    heading(basename(path));
    await time_file(site, print, path, 'kmeans dbscan hdbscan');
  }
  const folder = mkdtempSync(join(tmpdir(), 'tables-'));
  for (const [rows, columns, shape, algorithms] of TABLES) {
    const id = `${rows}x${columns}-${shape}`;
    if (wanted.length > 0 && !wanted.some((start) => id.startsWith(start))) continue;
    heading(`${counted(rows)} × ${columns}, ${shape}`);
    const path = join(folder, `${id}.csv`);
    writeFileSync(path, table_text(rows, columns, shape));
    const is_own = OWN_TABLES.includes(id);
    await time_file(site, print, path, algorithms, is_own).finally(() => rmSync(path));
  }
  rmSync(folder, { recursive: true });
}
