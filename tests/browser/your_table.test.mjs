// The whole way from a table to what is handed over, by pointer and keys alone.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import {
  card_names,
  csv_of,
  customers,
  group_of,
  records_of,
  saved_report,
} from '../support/customers.mjs';
import { choose_file, read_in, says, use_table } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(() => browser.close());

/** For the groups in their order, with the plan that most of each have. */
const NAMES = { Basic: 'Regulars', Plus: '가끔 오는 손님', Gold: 'Big spenders, <loyal>' };

test('a messy mixed table becomes named clusters, a report and a labelled second file', async () => {
  const first = `Customers of 2026\r\n\r\n${csv_of(customers(180, 1))}\r\n\r\nSource: the till`;
  const app = await browser.open({ first_visit: true, reducedMotion: 'reduce' });
  await app.click('table.open');
  await choose_file(app, 'table.choose', 'customers.csv', Buffer.from(first));
  await says(app, 'table.status', '175 rows, 3 features');
  for (const [column, features] of [
    [6, 4],
    [5, 7],
  ]) {
    await app.choose(`table.column.${column}.role`, 'Feature');
    await says(app, 'table.status', `${features} features`);
    await read_in(app);
  }
  await use_table(app);
  await says(app, 'verdict.box', /\b3\b/);

  assert.equal((await card_names(app)).length, 3);
  const names = [];
  for (const label of [0, 1, 2]) {
    const [plan] = /Basic|Plus|Gold/.exec(await app.text(`card.${label}.line.0`));
    names.push(NAMES[plan]);
    await app.type(`card.${label}.name`, NAMES[plan]);
  }
  assert.deepEqual(await card_names(app), names);
  assert.equal(new Set(names).size, 3);

  const html = await saved_report(app);
  const page = await app.page.context().newPage();
  await page.setContent(html);
  assert.deepEqual(await page.locator('h2').allTextContents(), [
    'The data',
    'The method',
    'Are there clusters?',
    'Clusters',
    'Heat map',
    'Rules',
  ]);
  assert.deepEqual(await page.locator('h3').allTextContents(), names);
  assert.deepEqual((await page.locator('svg .name').allTextContents()).sort(), names.toSorted());
  const text = await page.locator('main').textContent();
  assert.match(text, /made from: Spend.*, Visits, West, Plan, Joined\./);
  assert.ok(text.includes(/^[^?]*\? *([^.]+\.)/.exec(await app.text('verdict.box'))[1]));
  assert.doesNotMatch(html, /Person/);
  await page.close();

  // It has a new column, lacks an unused one, and has the others in another order.
  const second = customers(36, 2).map(({ Name, Spend, Visits, West, Plan, Joined }) => ({
    Shop: 'North',
    ...{ West, Name, Joined, Plan, Visits, Spend },
  }));
  await app.click('cards.apply');
  await choose_file(app, 'table.choose', 'new.csv', csv_of(second));
  await app.element
    .locator('[data-id="apply.csv"][aria-disabled="false"]')
    .waitFor({ state: 'attached' });
  const [file] = await Promise.all([app.page.waitForEvent('download'), app.click('apply.csv')]);
  assert.deepEqual(
    records_of(await readFile(await file.path())).map((row) => [row.Name, row.cluster_name]),
    second.map(({ Name, Spend, Plan }, row) => [
      Name,
      Spend === 'pending' || Plan === '' ? '' : Object.values(NAMES)[group_of(row)],
    ]),
  );
});
