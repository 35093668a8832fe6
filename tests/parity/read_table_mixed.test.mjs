// Categories, dates and logarithms as features.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { close, same } from '../support/library.mjs';
import { csv, read, seeded, values } from '../support/read_table.mjs';

const H = Math.SQRT1_2;
const features = (...names) => ({ roles: Object.fromEntries(names.map((n) => [n, 'feature'])) });
const years = (text) => 1970 + Date.parse(text) / 31_556_952_000;
const DATED = { kinds: { when: 'date' }, ...features('when') };
const dated = (cells) => csv('when\tn', ...cells.map((cell, i) => `${cell}\t${(i * 7) % 5}`));
const dates = async (cells, options) =>
  (await values(dated(cells), { ...DATED, header: 1, skip: 0, ...options })).map(([when]) => when);

const SHOPS = csv('town,sales,size', 'York,5,S', 'Bath,7,None', 'York,2,NA', ' Ely ,4,S');

test('a category becomes a column for each value, and two values are 1 apart', async () => {
  const table = await read(SHOPS, { kinds: { town: 'category' }, ...features('town') });
  assert.deepEqual(table.columns, ['sales', 'town = Bath', 'town = Ely', 'town = York']);
  same(table.one_hot, [-1, 0, 0, 0]);
  assert.deepEqual(table.X.tolist(), [
    [5, 0, 0, H],
    [7, H, 0, 0],
    [2, 0, 0, H],
    [4, 0, H, 0],
  ]);
});

test('values that differ only in case stay apart, with a note', async () => {
  const options = { kinds: { town: 'category' }, ...features('town') };
  const { columns, notes } = await read(`${SHOPS}\nyork,3,S`, options);
  assert.deepEqual(columns.slice(-2), ['town = York', 'town = york']);
  assert.match(notes.join(), /nearly the same.*"York", "york"/);
});

test('a gap in a category leaves its row out, or else is a value of its own', async () => {
  const options = { kinds: { size: 'category' }, ...features('size') };
  const table = await read(SHOPS, options);
  assert.deepEqual(table.columns, ['sales', 'size = None', 'size = S']);
  same(table.left_out.missing, [2]);
  const filled = await read(SHOPS, { ...options, missing: 'fill' });
  assert.equal(filled.columns.at(-1), 'size = ?');
  assert.deepEqual(filled.X.tolist()[2], [2, 0, 0, H]);
  const continents = csv('size,n', 'EU,1', 'NA,5', 'AS,2', 'NA,7');
  assert.equal((await read(continents, options)).columns.at(-1), 'size = NA');
});

test('numbers that were only guessed to be categories or dates stay numbers', async () => {
  const file = csv('class,day,n', '10,20240310,1', '2,20231231,5', '10.0,20240101,3');
  assert.deepEqual((await values(file, features('class', 'day')))[0], [10, 20240310, 1]);
  const kinds = { class: 'category', day: 'date' };
  const table = await read(file, { kinds, ...features('class', 'day') });
  assert.deepEqual(table.columns, ['day', 'n', 'class = 2', 'class = 10']);
  close(table.X.tolist()[2], [years('2024-01-01'), 3, 0, H], 1e-13);
});

test('the rarest of many values share a column, and too many are refused', async () => {
  const file = (length) =>
    csv('v,n', ...Array.from({ length }, (_, i) => `v${i},${i % 7}`), 'v0,1');
  const options = { kinds: { v: 'category' }, totals: [], ...features('v') };
  const table = await read(file(100), options);
  assert.equal(table.columns.length, 61);
  assert.deepEqual([table.columns[1], table.columns[60]], ['v = v0', 'v = …']);
  assert.match(table.notes.join(), /41 rarest values of "v"/);
  await assert.rejects(read(file(5001), options), { code: 'too_large', message: /"v".*5,000/ });
});

test('dates are read as people write them', async () => {
  for (const [cell, expected] of Object.entries({
    '2024-03-10': '2024-03-10',
    '2024/3/10 14:05': '2024-03-10T14:05Z',
    '2024-03-10T14:05:06.25+09:00': '2024-03-10T05:05:06.250Z',
    '2024-03-10 00:30:00 -0530': '2024-03-10T06:00Z',
    'Jun 12 1998': '1998-06-12',
    '12-Jun-98': '1998-06-12',
    'Sunday, March 10th, 2024': '2024-03-10',
    'Mon Jan  4 17:54:40 UTC 2027': '2027-01-04T17:54:40Z',
    '3/25/2024 12:05 AM': '2024-03-25T00:05Z',
    '25.03.2024': '2024-03-25',
    '2024년 3월 10일 오후 2시 5분': '2024-03-10T14:05Z',
    '2024. 3. 10. 오전 9:05:00': '2024-03-10T09:05Z',
    '2024年3月': '2024-03-01',
    'Sep-07': '2007-09-01',
    '2024 Q3': '2024-07-01',
    '03/2024': '2024-03-01',
    '1066-10-14': '1066-10-14',
    20240310: '2024-03-10',
    20240310140506: '2024-03-10T14:05:06Z',
    202403: '2024-03-01',
    2024.1: '2024-10-01',
  }))
    close(await dates([cell, cell]), [years(expected), years(expected)], 1e-13, cell);
  const none = ['2023-02-29', '2024-13-01', '2024-03-10 25:00', 'soon', 'Jun 12', ''];
  close(await dates(['2024-02-29', ...none]), [years('2024-02-29')], 1e-13);
  await assert.rejects(dates(none), /"when" has no dates/);
});

test('the order of day and month follows the column, and a guess is owned up to', async () => {
  const late = [...Array(300).fill('01/02/2024'), '25/02/2024'];
  close((await dates(late))[0], years('2024-02-01'), 1e-13);
  const doubtful = ['01/02/2024', '03/04/2024'];
  close((await dates(doubtful))[0], years('2024-01-02'), 1e-13);
  assert.match((await read(dated(doubtful), DATED)).notes.join(), /"01\/02\/2024".*month, day/);
  close((await dates(doubtful, { date_order: 'dmy' }))[0], years('2024-02-01'), 1e-13);
  close((await dates(['01.02.2024', '03.04.2024']))[0], years('2024-02-01'), 1e-13);
});

test('any jumble of the parts of dates is a real date or a gap', async () => {
  const { below, of } = seeded(3);
  const parts = [
    ...'-/.:+, TZQ',
    ...'0 1 12 31 99 2024 0000 123456789012345678 May pm 시 년'.split(' '),
  ];
  const cells = Array.from({ length: 20_000 }, () =>
    Array.from({ length: 1 + below(below(9) ? 9 : 40) }, () => of(parts)).join(''),
  );
  const found = await dates(['2024-01-01', ...cells], { totals: [] });
  assert.ok(found.length > 20);
  assert.ok(found.every((year) => year > 999 && year < 10_001));
});

test('a log is plain for amounts above 0, and otherwise that of 1 + x', async () => {
  const file = csv('price,visits,profit,town', '10,0,-9,a', '1000,9,0,b', '0.1,99,999,a');
  const table = await read(file, { log: ['price', 'visits', 'profit'], missing_codes: [] });
  assert.deepEqual(table.columns, ['log10(price)', 'log10(1 + visits)', 'log10(1 + profit)']);
  close(table.X, [1, 0, -1, 3, 1, 0, -1, 2, 3], 1e-15);
  await assert.rejects(read(file, { log: ['cost'] }), /no column "cost"/);
  await assert.rejects(read(file, { log: 'price' }), /log is "price"/);
  await assert.rejects(read(file, { log: ['town'], ...features('town') }), /"town".*no log/);
});
