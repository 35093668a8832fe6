// The Python of a user's table reads their file, and is run in real pandas and scikit-learn.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { close, partition } from '../support/library.mjs';
import { HEADER, MIXED, as_csv, customers, file_shower } from '../support/mixed_table.mjs';
import { python } from '../support/reference.mjs';
import { set_state } from '../support/sharing.mjs';
import { CP949, workbook } from '../support/tables.mjs';

const browser = await start_browser();
after(browser.close);

const app = await browser.open({
  html: '<cluster-playground controls="all" panels="none" style="height: 520px; width: 900px"></cluster-playground>',
  reducedMotion: 'reduce',
});
const show = file_shower(app);
await app.click('open.script');

/** Runs the script beside the file, and compares its points and labels with those on show. */
async function repeats(name, body) {
  const text = await app.widget('script.text').inputValue();
  assert.match(text, /import pandas/);
  const found = await python(
    `
    import contextlib, io, pathlib, sys, tempfile
    sys.modules['matplotlib'] = None
    scope = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        pathlib.Path(name).write_bytes(body.tobytes())
        with contextlib.redirect_stdout(io.StringIO()):
            exec(text, scope)
    result = {name: scope[name] for name in ['X', 'labels']}
    result['labelled'] = int(scope['table']['cluster'].count())`,
    { text, name, body: Uint8Array.from(Buffer.from(body)) },
  ).catch((error) => assert.fail(`${text}\n${error.message}`));
  const points = await app.points();
  assert.deepEqual([found.X.length, found.X[0].length], [points.length, points[0].length], text);
  close(found.X.flat(), points.flat(), 1e-11, text);
  assert.deepEqual(partition(found.labels), partition((await app.result()).labels_), text);
  return { text, ...found };
}

async function check(name, body, attributes = MIXED) {
  await show(name, body, attributes);
  return repeats(name, body);
}

const ROWS = customers(90);
const CLEAN = as_csv([HEADER, ...ROWS]);
const changed = (change) => ROWS.map((row, i) => change([...row], i) ?? row);

test('a mixed table is read by its columns’ names, in a short script, under every scaling', async () => {
  for (const scale of ['standard', 'min-max', 'robust', 'none']) {
    const { text, labelled } = await check('customers.csv', CLEAN, { ...MIXED, scale });
    assert.equal(labelled, 90);
    assert.ok(text.split('\n').filter(Boolean).length <= 40, text);
    assert.doesNotMatch(text, /data\.loc/);
  }
  const { text } = await check('customers.csv', CLEAN, {});
  assert.ok(text.split('\n').filter(Boolean).length <= 25, text);
  const reduced = { reduce: 'pca', 'cluster-on': 'reduced', algorithm: 'agglomerative' };
  await check('customers.csv', CLEAN, { ...MIXED, ...reduced });
});

test('a European export with a title, blank rows, totals, codes and notes', async () => {
  const german = (x) => x.toLocaleString('de-DE');
  const sum = (j) => german(ROWS.reduce((total, row) => total + row[j], 0));
  const rows = changed(([name, age, spend, joined, ...rest], i) => [
    `"${name};\n""x"""`,
    i % 20 === 3 ? -999 : german(age),
    i === 7 ? 'n/a' : `${german(spend)} EUR`,
    i === 9 ? 'unknown' : joined.split('-').reverse().join('.'),
    ...(i === 11 ? ['NA', ` ${rest[1]} `] : rest),
    ...(i === 30 ? ['one too many'] : []),
  ]);
  rows.splice(40, 0, [], Array(9).fill(''));
  const lines = [
    ['Kunden 2026'],
    [],
    HEADER,
    ...rows,
    ['Total', sum(1), sum(2)],
    [],
    ['Quelle: wir'],
  ];
  const text = as_csv(lines, ';').replaceAll('\n', '\r\n');
  const body = Buffer.from(text, 'latin1');
  const options = { ...MIXED, 'src-encoding': 'windows-1252' };
  assert.equal((await check('kunden.csv', body, options)).labelled, 81);
  for (const missing of ['fill', 'zero'])
    await check('kunden.csv', body, { ...options, 'src-missing': missing });
});

test('other separators, encodings and headers', async () => {
  const numbers = ROWS.map(([, age, spend]) => [age, spend]);
  const two_rows = [['', 'person', 'money', 'account', '', ''], HEADER, ...ROWS];
  for (const [name, body, attributes] of [
    ['학생.csv', CP949, { k: '2' }],
    ['wide.tsv', Buffer.from(`\uFEFF${as_csv([HEADER, ...ROWS], '\t')}`, 'utf16le')],
    ['stated.csv', `\uFEFFsep=|\n${as_csv([HEADER, ...ROWS], '|')}`],
    ['padded.csv', as_csv([HEADER, ...ROWS], ', ')],
    ['spaces.txt', as_csv([['#', 'a', 'b'], ...numbers], '  '), {}],
    ['bare.csv', as_csv(numbers), {}],
    ['twice.csv', as_csv([['a', 'a'], ...numbers]), {}],
    ['two rows.csv', as_csv(two_rows), { 'src-header': '2' }],
    ['words.csv', CLEAN, { 'src-roles': 'age: ignored, spend: ignored, plan: feature', k: '4' }],
  ])
    await check(name, body, attributes);
});

test('amounts, dates and titles that pandas would read otherwise', async () => {
  const title = 'a"); raise SystemExit #\\';
  const odd = ['(3)', '12%', '1e2', '−4', '５', 'inf', '#DIV/0!', '$ -'];
  const days = ['Mar 3 2019', '2019년 3월 4일 오후 2:00', '2019-03-05T10:00+09:00', '5-May-19'];
  const rows = changed(([name, age, spend, joined, plan, town], i) => [
    name,
    odd[i] ?? `"$${(100 * age).toLocaleString('en')}"`,
    i === 20 ? 1e300 : spend,
    days[i - 10] ?? joined,
    i === 15 ? `${plan}\u200B` : plan,
    i < 70 ? `town ${i}` : town,
  ]);
  const body = as_csv([HEADER.with(1, `"${title.replaceAll('"', '""')}"`), ...rows]);
  const { text } = await check('odd.csv', body, { ...MIXED, 'src-kinds': 'town: category' });
  assert.match(text, /max_categories=60/);
});

test('a workbook with a title, hidden and merged cells, typed dates and a second sheet', async () => {
  const serial = (day) => ({ value: Date.parse(day) / 864e5 + 25_569, format: 'm/d/yy' });
  const rows = changed((row) => row.with(3, serial(row[3])));
  const plain = workbook({ Data: [HEADER, ...rows] });
  assert.doesNotMatch((await check('plain.xlsx', plain)).text, /data\.loc|names=/);
  rows[3][5] = rows[4][5] = null;
  const Data = {
    rows: [[], ['Customers'], [], HEADER, ...rows.slice(0, 50), [], ...rows.slice(50)],
    merged: ['F7:F9'],
    hidden_rows: [12],
  };
  const { labelled } = await check('book.xlsx', workbook({ Cover: [['Report']], Data }));
  assert.equal(labelled, 89);
});

test('JSON records, places, vectors and wild values', async () => {
  const records = changed((row, i) => row.with(1, i === 4 ? null : row[1])).map((row, i) => ({
    ...Object.fromEntries(row.map((cell, j) => [HEADER[j], cell])),
    town: i % 2 === 0,
  }));
  await check('records.json', JSON.stringify(records));
  await check('records.jsonl', records.map((each) => JSON.stringify(each)).join('\n'));
  for (const spread of [100, 1]) {
    const places = ROWS.map(([, age, spend]) => [age / spread, Math.log(spend) / spread]);
    await check('places.csv', as_csv([['lat', 'lon'], ...places]), { 'src-kilometres': 'true' });
  }
  const vectors = ROWS.map(([name, age, spend], i) => [
    name,
    `"[${age}, ${spend}${i === 5 ? ', 1' : ''}]"`,
  ]);
  await check('vectors.csv', as_csv([['name', 'v'], ...vectors]), {});
  const wild = as_csv([HEADER, ...changed((row, i) => (i === 8 ? row.with(1, 54321) : row))]);
  assert.equal((await check('wild.csv', wild, { 'src-wild': 'drop' })).labelled, 89);
});

test('erased, moved and added points are followed, in a scene that was stored', async () => {
  await show('customers.csv', CLEAN, MIXED);
  const state = await app.element.evaluate((element) => element.state);
  for (const keeps of [(_, i) => i !== 4 && (i < 20 || i > 30), (_, i) => i % 3 === 0]) {
    const points = [...state.points.filter(keeps), state.points[1].with(0, 41.5)];
    points[2] = points[2].with(1, 0.125);
    const table = { ...state.table, lines: [...state.table.lines.filter(keeps), -1] };
    await set_state(app, JSON.stringify({ ...state, names: null, points, table }));
    assert.equal((await repeats('customers.csv', CLEAN)).labelled, points.length - 1);
  }
});

test('a source that pandas cannot follow has its points listed, and says so', async () => {
  await show('rows.json', JSON.stringify(ROWS.map(([, age, spend]) => [age, spend])));
  assert.match(await app.text('script.note.0'), /lists the points/);
  assert.match(await app.widget('script.text').inputValue(), /^X = np\.array/m);
});
