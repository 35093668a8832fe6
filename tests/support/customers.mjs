// A messy table of made-up customers in three groups, and ways to read their cards.
import { readFile } from 'node:fs/promises';
import Papa from 'papaparse';
import { seeded_random } from './random.mjs';
import { choose_file, downloaded, use_table } from './table_dialog.mjs';

const GROUPS = [
  { spend: 300, visits: 22, west: -118.24, plan: 'Basic' },
  { spend: 2400, visits: 4, west: -118.41, plan: 'Plus' },
  { spend: 5200, visits: 15, west: -118.33, plan: '<b>Gold</b> & co' },
];

/** The group of the customer in a data row, from 0. */
export const group_of = (row) => [0, 0, 0, 1, 1, 2][row % 6];

/** A record for each customer. Some lack their `Spend`, `Plan` or `Rating`. */
export function customers(rows, seed) {
  const random = seeded_random(seed);
  const about = (middle, reach) => middle + reach * (random() + random() - 1);
  return Array.from({ length: rows }, (_, row) => {
    const group = group_of(row);
    const { spend, visits, west, plan } = GROUPS[group];
    const joined = new Date(Date.UTC(2015 + 3 * group, 0, 1 + Math.floor(700 * random())));
    return {
      'Customer ID': `C-${seed}${String(row).padStart(4, '0')}`,
      Name: `Person ${seed}x${row}y`,
      Spend: row % 41 === 7 ? 'pending' : `$${about(spend, 250).toFixed(2)}`,
      Visits: about(visits, 3).toFixed(1),
      West: about(west, 0.03).toFixed(5),
      Plan: row % 17 === 3 ? '' : random() < 0.85 ? plan : GROUPS[row % 3].plan,
      Joined: joined.toISOString().slice(0, 10),
      Rating: random() < 0.7 ? '' : about(2 + group, 1).toFixed(2),
    };
  });
}

export const csv_of = (records) => Buffer.from(Papa.unparse(records));

export async function open_customers(browser, records, context = {}) {
  const app = await browser.open({ path: '#k=3', ...context });
  if ((await app.widget('tab.data').count()) > 0) await app.click('tab.data');
  await app.click('table.open');
  await choose_file(app, 'table.choose', 'customers.csv', csv_of(records));
  await use_table(app);
  return app;
}

export const records_of = (file) =>
  Papa.parse(String(file).slice(1), { header: true, skipEmptyLines: true }).data;

export const exported_records = async (app) =>
  records_of(await downloaded(app, 'export', 'export.csv'));

/** The names on the cards, in their order. */
export const card_names = (app) =>
  app.element
    .locator('[data-id^="card."][data-id$=".name.value"]')
    .evaluateAll((fields) => fields.map((field) => field.defaultValue));

export async function saved_report(app, with_rows = false) {
  await app.click('cards.report');
  if (with_rows) await app.click('report.rows');
  const [download] = await Promise.all([
    app.page.waitForEvent('download'),
    app.click('report.save'),
  ]);
  await app.click('dialog.close');
  return readFile(await download.path(), 'utf8');
}
