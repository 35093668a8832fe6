import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import Papa from 'papaparse';
import { start_browser } from '../support/browser.mjs';
import { reload, set_state } from '../support/sharing.mjs';
import {
  choose_file,
  downloaded,
  drop,
  read_in,
  says,
  use_table,
} from '../support/table_dialog.mjs';
import { CP949, workbook } from '../support/tables.mjs';

const browser = await start_browser();
after(() => browser.close());

async function exported_rows(app) {
  const text = String(await downloaded(app, 'export', 'export.csv'));
  assert.equal(text[0], '\uFEFF');
  return Papa.parse(text.slice(1), { skipEmptyLines: true }).data;
}

test('a CP949 file comes out with its labels, also after a reload and from a scene file', async () => {
  const app = await browser.open({ path: '#k=2' });
  await app.click('table.open');
  await choose_file(app, 'table.choose', '학생.csv', CP949);
  await says(app, 'table.status', '학생.csv: 4 rows, 2 features');
  await says(app, 'table.note.0', /번호.*ID/);
  await use_table(app);
  assert.match(await app.text('table.source'), /1 row left out/);

  const [tall, short] = (await app.result()).labels_.map(String);
  assert.notEqual(tall, short);
  const rows = await exported_rows(app);
  assert.deepEqual(
    rows.map((row) => row.slice(0, 6)),
    [
      ['번호', '이름', '키', '몸무게', 'cluster', 'role'],
      ['1', '똠방', '170', '60', tall, 'member'],
      ['2', '철수', '120', '', '', 'left out'],
      ['3', '영희', '121', '25', short, 'member'],
      ['4', '민수', '172', '62', tall, 'member'],
      ['5', '지우', '119', '24', short, 'member'],
    ],
  );
  const silhouette = 1 - Math.hypot(2, 2) / ((Math.hypot(49, 35) + Math.hypot(51, 36)) / 2);
  assert.ok(Math.abs(rows[1][6] - silhouette) < 1e-9);

  await reload(app);
  assert.deepEqual(await exported_rows(app), rows);
  const scene = String(await downloaded(app, 'scenes', 'scenes.save'));
  assert.deepEqual(JSON.parse(scene).columns, ['키', '몸무게']);
  await app.set({ data: 'moons' });
  await set_state(app, scene);
  assert.deepEqual(await exported_rows(app), rows);

  await app.click('table.columns');
  await read_in(app);
  await app.choose('table.missing', 'Fill gaps with the median');
  await says(app, 'table.status', '5 rows');
  await app.choose('table.column.0.role', 'Feature');
  await says(app, 'table.status', '3 features');
  await use_table(app);
  assert.deepEqual((await app.points())[1], [2, 120, 42.5]);
});

test('a workbook comes out without formulas, and nothing else harms the scene', async () => {
  const app = await browser.open({
    path: '#algorithm=dbscan&eps=1.1&min-samples=3&scale=none',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const data = [
    ['who', 'a', 'b'],
    ['=1+1', -1.5, 0],
    ['@far', 9, 9],
    ['가,\n나', -0.5, 0],
    ['-2+3', 0.5, 0],
  ];
  await app.click('table.open');
  await choose_file(
    app,
    'table.choose',
    'book.xlsx',
    workbook({ data: [['Survey'], [], ...data] }),
  );
  await use_table(app);
  assert.deepEqual(
    (await exported_rows(app)).map((row) => row.slice(0, 5)),
    [
      ['who', 'a', 'b', 'cluster', 'role'],
      ["'=1+1", '-1.5', '0', '0', 'border'],
      ["'@far", '9', '9', '-1', 'noise'],
      ['가,\n나', '-0.5', '0', '0', 'core'],
      ["'-2+3", '0.5', '0', '0', 'border'],
    ],
  );

  const points = await app.points();
  await drop(app, 'bad.csv', 'a,b\n"1,2\n3,4\n');
  await says(app, 'table.problem', 'quotation mark');
  await drop(app, 'long.csv', '1.5,2.5,3.5\n', 1_900_000);
  await says(app, 'table.status', 'Reading long.csv');
  await app.page.keyboard.press('Escape');
  await app.widget('dialog').waitFor({ state: 'detached' });
  assert.deepEqual(await app.points(), points);

  await app.page.evaluate(() =>
    navigator.clipboard.writeText('lat\tlon\n-17\t179.99\n-17\t-179.99\n'),
  );
  await app.page.keyboard.press('ControlOrMeta+V');
  await read_in(app);
  await app.choose('table.kilometres', 'Places in kilometres');
  await says(app, 'table.note.0', 'kilometres');
  await use_table(app);
  const [west, east] = await app.points();
  assert.equal((east[0] - west[0]).toFixed(2), '2.13');
  await app.click('undo');
  assert.deepEqual(await app.points(), points);
});

test('src fills an embed before it is ready, and Undo brings it back after a bad one', async () => {
  const app = await browser.open({
    html: '<cluster-playground k="2" src="data:text/csv,a;b%0A1,5;2%0A3;4%0A9;9"></cluster-playground>',
  });
  const points = [
    [1.5, 2],
    [3, 4],
    [9, 9],
  ];
  assert.deepEqual(await app.points(), points);
  assert.equal(await app.widget('reset').count(), 0);
  await app.set({ src: 'absent.csv' });
  assert.match(await app.text('notice'), /absent\.csv.*404/);
  assert.deepEqual(await app.points(), []);
  await app.click('undo');
  assert.deepEqual(await app.points(), points);
});

const SHOPS = `Yearly figures
shop,opened,sales,staff,note
,,kg,(heads),
Everywhere,,6913,141,
Ash,20300101,1210,31,new
Elm,20300214,1185,28,old
Oak,20300307,2302,35,shut
Yew,20300419,2216,47,small
Fir,20300523,-999,,sold`;
const data_address = (text) => `data:text/csv,${encodeURIComponent(text)}`;
const state_of = (app) => app.element.evaluate((element) => element.state);

test('the preview tells each guess, each can be overruled, and a scene file keeps the choices', async () => {
  const app = await browser.open({ path: '#k=2' });
  await drop(app, 'shops.csv', SHOPS);
  await says(app, 'table.status', '4 rows, 2 features');
  const notes = await app.element.locator('[data-id^="table.note."]').allTextContents();
  for (const told of [
    /Yearly figures/,
    /2 header rows/,
    /total.*Everywhere/,
    /999/,
    /"opened".*dates/,
    /"note".*text/,
  ])
    assert.match(notes.join('\n'), told);
  await says(app, 'table.column.2', 'sales (kg)');
  assert.deepEqual(
    await Promise.all(
      ['skip', 'header', 'totals', 'missing_codes'].map((name) => app.value(`table.${name}`)),
    ),
    ['1', '2', '1', '-999'],
  );

  await app.type('table.totals', 'first');
  await says(app, 'table.problem', 'totals is "first"');
  await app.type('table.totals', '1, 2');
  await says(app, 'table.status', '3 rows');
  await app.choose('table.column.1.kind', 'Number');
  await says(app, 'table.status', '3 features');
  await use_table(app);
  assert.deepEqual((await app.points())[0], [20_300_214, 1185, 28]);
  const state = await state_of(app);
  assert.deepEqual(state['column-units'], ['', 'kg', 'heads']);

  const { table } = state;
  const added = {
    points: [...state.points, [20_300_601, 1500, 30]],
    names: [...state.names, 'new'],
    table: { ...table, lines: [...table.lines, -1] },
  };
  await set_state(app, JSON.stringify({ ...state, ...added }));
  const rows = await exported_rows(app);
  assert.deepEqual(rows[0].slice(1, 4), ['opened', 'sales (kg)', 'staff (heads)']);
  assert.deepEqual(rows.at(-1).slice(1, 4), ['20300601', '1500', '30']);

  await app.set({ data: 'moons' });
  await set_state(app, JSON.stringify(state));
  await app.click('table.columns');
  await says(app, 'table.status', '3 rows, 3 features');
  await app.type('table.header', '1');
  await says(app, 'table.column.2', /^sales: /);
});

test('an embed says what it left out, and attributes overrule its reading', async () => {
  const app = await browser.open({
    html: `<cluster-playground k="2" controls="none" src="${data_address(SHOPS)}"></cluster-playground>`,
  });
  assert.match(await app.text('table.account'), /^4 of 6 rows and 3 of 5 columns/);
  await app.click('table.notes');
  await says(app, 'table.note.2', 'Everywhere');
  await app.click('dialog.close');

  await app.set({
    'src-totals': 'none',
    'src-missing-codes': '[]',
    'src-roles': '{"staff": "ignored"}',
  });
  assert.deepEqual(await app.points(), [[6913], [1210], [1185], [2302], [2216], [-999]]);
  assert.match(await app.text('table.account'), /^6 of 6 rows and 2 of 5 columns/);
  await app.set({ 'src-roles': null, 'src-kinds': 'sales: id, opened: number' });
  assert.deepEqual((await state_of(app)).columns, ['opened', 'staff']);
  await app.set({ 'src-header': 'two' });
  assert.match(await app.text('notice'), /header is "two"/);

  await app.set({ 'src-header': null, 'src-kinds': null, src: data_address('a,b\n1,2\n3,5\n4,4') });
  assert.equal(await app.widget('table.account').count(), 0);
});

test('with kilometres, eps is a distance between places, also after a link', async () => {
  const file = 'p,q,bearing\n50,100,300\n50.01,100.01,5\n52,104,280\n52.01,104.01,20';
  const app = await browser.open({
    html: `<cluster-playground algorithm="dbscan" eps="5" min-samples="2" src-kinds="p: place, q: place"
             src="${data_address(file)}"></cluster-playground>`,
  });
  assert.deepEqual((await app.result()).labels_, [0, 0, 1, 1]);
  const { table, ...shared } = await state_of(app);
  assert.deepEqual(
    [shared.columns, table.options.kinds],
    [['east_km', 'north_km'], { p: 'place', q: 'place' }],
  );
  const reader = await browser.open();
  await set_state(reader, JSON.stringify(shared));
  assert.deepEqual((await reader.result()).labels_, [0, 0, 1, 1]);
});

test('the browser draws the letters that the font lacks, a phrase at a time', async () => {
  const app = await browser.open({
    html: '<cluster-playground k="2" points="0,0 5,5 9,1"></cluster-playground>',
  });
  await app.page.evaluate(() => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { fillText } = prototype;
    window.phrases = new Set();
    prototype.fillText = function (text, ...rest) {
      window.phrases.add(text);
      fillText.call(this, text, ...rest);
    };
  });
  await app.set({ columns: '?? (cm),??? ??' });
  const before = await app.picture();
  await app.set({ columns: '身長 (cm),وزن طن' });
  assert.notEqual(await app.picture(), before);
  assert.deepEqual(await app.page.evaluate(() => [...window.phrases].sort()), ['وزن طن', '身長']);
});
