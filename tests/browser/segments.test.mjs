// An analyst's walk: from a messy spreadsheet to its rows beside their segments, in Excel.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { readXlsx, writeXlsx } from 'hucre/xlsx';
import { start_browser } from '../support/browser.mjs';
import { choose_file, downloaded, read_in, says, use_table } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(() => browser.close());

const FORMATS = {
  고객: '@',
  Card: '@',
  'Last visit': 'yyyy-mm-dd hh:mm',
  우편번호: '00000',
  나이: '0',
  구매액: '"₩"#,##0',
  Discount: '0.0%',
  메모: undefined,
};
const HEADER = Object.keys(FORMATS);
const [BLANK, UNKNOWN, WILD] = [5, 8, 13];

/** Customer i is of segment i % 3. */
function customer(i) {
  const [age, spend, discount] = [
    [25, 400_000, 220],
    [42, 3_200_000, 50],
    [60, 1_200_000, 100],
  ][i % 3];
  return [
    String(17 + 3 * i).padStart(7, '0'),
    String(5_806_539_898_841_823n + BigInt(i) * 1_000_003n),
    new Date(Date.UTC(2026, 7, 25, 11, 49 + 777 * i)),
    1000 + 97 * i,
    i === BLANK ? null : age + (i % 5),
    i === UNKNOWN ? 'N/A' : i === WILD ? 9.9e9 : spend + 1010 * (i % 41),
    (discount + (i % 7)) / 1000,
    ['=1+1', '+82 10 1234', '똠방 "VIP"\n<b>', '#DIV/0!'][i] ??
      (i === 200 ? '5806539898841823' : null),
  ];
}

async function exported_sheet(app) {
  const file = await downloaded(app, 'export', 'export.xlsx');
  return (await readXlsx(file, { readStyles: true })).sheets[0];
}

async function open_table(name, file) {
  const app = await browser.open({ path: '#k=2' });
  await app.click('table.open');
  await choose_file(app, 'table.choose', name, Buffer.from(file));
  await read_in(app);
  return app;
}

const formats_of = ({ cells }, row, width) =>
  Array.from({ length: width }, (_, j) => cells.get(`${row},${j}`)?.style?.numFmt);

test('a messy workbook comes back unchanged beside its segments', async () => {
  const body = Array.from({ length: 300 }, (_, i) => customer(i));
  body.push(customer(0), ['합계', null, null, null, null, 12_345_678, null, null]);
  const cover = [['Customers'], ['Rows', 301], ['Version', 3]];
  const rows = [['2026년 고객 현황'], [], HEADER, ...body];
  const columns = Object.values(FORMATS).map((numFmt) => ({ numFmt }));
  const sheets = [
    { name: '표지', rows: cover },
    { name: '고객', rows, columns },
  ];
  const app = await open_table('고객.xlsx', await writeXlsx({ sheets }));
  await says(app, 'table.status', '299 rows, 3 features');
  await app.choose('table.wild', 'Leave out rows with wild values');
  await says(app, 'table.status', '298 rows');
  await use_table(app);
  assert.match(await app.text('pipeline'), /standardised/);
  await app.type('n-clusters', '3');

  await app.page.reload();
  await app.ready();
  assert.match(await app.text('table.source'), /4 rows left out/);
  const sheet = await exported_sheet(app);
  const [header, ...found] = sheet.rows;
  assert.deepEqual(header, [...HEADER, 'cluster', 'role', 'score', 'cluster_name']);
  assert.deepEqual(
    found.map((row) => row.slice(0, 8)),
    body,
  );
  assert.deepEqual(formats_of(sheet, 1, 8), Object.values(FORMATS));
  assert.ok([...sheet.cells.values()].every((cell) => !cell.formula));
  const segments = found.slice(0, 3).map((row) => row[8]);
  assert.deepEqual(segments.toSorted(), [0, 1, 2]);
  const left_out = [BLANK, UNKNOWN, WILD, 301];
  assert.deepEqual(
    found.map((row) => row.slice(8, 10)),
    body.map((_, i) => (left_out.includes(i) ? [null, 'left out'] : [segments[i % 3], 'member'])),
  );

  await app.click('table.columns');
  await says(app, 'table.status', '298 rows');
  await use_table(app);
  assert.deepEqual(formats_of(await exported_sheet(app), 1, 8), Object.values(FORMATS));
});

test("a text file's amounts and dates become values, and its IDs stay text", async () => {
  const app = await open_table(
    'kunden.csv',
    `Konto;Tag;Umsatz;Rabatt;Notiz
00017;2026-02-28;1.200,50 €;12,5%;=A1
43702;2026-02-30;-3,00 €;7,0%;007
00020;2026-03-01;5,25 $;1,1%;12`,
  );
  await use_table(app);
  const sheet = await exported_sheet(app);
  assert.deepEqual(
    sheet.rows.slice(1).map((row) => row.slice(0, 5)),
    [
      ['00017', new Date('2026-02-28'), 1200.5, 0.125, '=A1'],
      ['43702', '2026-02-30', -3, 0.07, '007'],
      ['00020', new Date('2026-03-01'), '5,25 $', 0.011, 12],
    ],
  );
  assert.deepEqual(formats_of(sheet, 1, 4), ['@', 'yyyy-mm-dd', '#,##0.00" €"', '0.0%']);
});

test('rows that are not in a sample are counted as left out', async () => {
  const lines = Array.from({ length: 9000 }, (_, i) => `${(i * 37) % 101},${i % 89}`);
  const app = await open_table('many.csv', `a,b\n1,\n${lines.join('\n')}`);
  await use_table(app);
  await app.choose('algorithm', 'Affinity propagation');
  await app.page.mouse.click(...(await app.at('sample')));
  await says(app, 'table.source', '4,001 rows left out');
});
