// The table of rows, the selection, colours by a column, and the first view of many columns.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { PHONE, assert_axe_finds_nothing, swipe, tap } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';
import { copied_text, follow, set_state, state } from '../support/sharing.mjs';
import { drop, use_table } from '../support/table_dialog.mjs';

const site = await start_browser();
after(site.close);

const TOWNS = ['Zürich', 'Åre', 'Oslo', '서울'];
/** Three groups in two features. The rest are not clustered, and some of their cells are missing. */
const shops = (rows) =>
  Array.from({ length: rows }, (_, i) => ({
    name: `${i % 2 ? 'Shopping' : 'shopping'} ${(i * 7919) % 10_007}`,
    town: i % 11 === 5 ? '' : TOWNS[((i * i) % 7) % 4],
    visits: (100 * (i % 3) + ((i * 37) % 41)) / 10,
    spend: (100 * (i % 3 === 1) + ((i * 53) % 43)) / 10,
    rent: i % 4 === 0 ? 1000 + ((i * 131) % 977) : '',
  }));
const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');

async function with_table(rows, options) {
  const app = await site.open({ reducedMotion: 'reduce', ...options });
  await app.set({ k: '3' });
  await drop(app, 'shops.csv', csv(rows));
  await use_table(app);
  return app;
}

const cells = (app) => app.sheet('rows.grid');
const names = async (app) => (await cells(app)).slice(1).map((row) => row[1]);
const selection = (app) => app.element.evaluate((element) => [...element.selection]);
async function centre_of(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}
const title = (app, name) => app.widget('rows.grid').getByRole('columnheader', { name });
async function press(app, ...keys) {
  for (const key of keys) await app.page.keyboard.press(key);
  await app.ready();
}
async function search(app, words) {
  await app.widget('rows.search').fill(words);
  await app.ready();
}
async function lasso(app, corners) {
  const places = await Promise.all(corners.map((corner) => app.place(...corner)));
  for (const [i, place] of places.entries()) {
    await app.page.mouse.move(...place);
    if (i === 0) await app.page.mouse.down();
    await app.ready();
  }
  await app.page.mouse.up();
  await app.ready();
}

test('rows sort, are searched and scroll as the plain definitions say', async () => {
  const rows = shops(9001);
  const app = await with_table(rows);
  assert.equal(await app.text('rows.title'), '9,001 rows');
  assert.deepEqual((await cells(app))[0], ['cluster', ...Object.keys(rows[0])]);
  assert.deepEqual((await cells(app))[1].slice(1), ['shopping 0', 'Zürich', '0', '0', '1,000']);
  const page = (await names(app)).length;
  const shows = async (wanted, what) =>
    assert.deepEqual(
      await names(app),
      wanted.slice(0, page).map(({ name }) => name),
      what,
    );

  for (const column of ['name', 'town', 'rent']) {
    const key = (row) => (column === 'name' ? row.name.toLowerCase() : row[column]);
    for (const [sign, way] of [
      [1, 'ascending'],
      [-1, 'descending'],
    ]) {
      await app.click(await centre_of(title(app, column)));
      assert.equal(await title(app, column).getAttribute('aria-sort'), way);
      const sorted = rows.toSorted(
        (a, b) =>
          (key(a) === '') - (key(b) === '') || sign * ((key(a) > key(b)) - (key(a) < key(b))),
      );
      await shows(sorted, `${column} ${way}`);
      await app.widget('rows.grid').focus();
      await press(app, 'End');
      await shows(sorted.slice(-page), `the end of ${column} ${way}`);
    }
  }
  assert.equal((await state(app))['rows-sort'], 'rent descending');
  await app.click(await centre_of(title(app, 'rent')));
  await app.page.mouse.move(...(await app.at('rows.grid')));
  await app.page.mouse.wheel(0, 250);
  await app.widget('rows.grid').locator('[aria-rowindex="2"]').waitFor({ state: 'detached' });
  await shows(rows.slice(10), 'after the wheel');

  for (const [words, has] of [
    ['åRE', ({ town }) => town === 'Åre'],
    ['서울 PING', ({ town }) => town === '서울'],
    ['ZÜR 21.5', ({ town, visits }) => town === 'Zürich' && visits === 21.5],
    ['1,131', ({ rent }) => rent === 1131],
    ['nowhere', () => false],
  ]) {
    await search(app, words);
    const found = rows.filter(has);
    assert.equal(
      await app.text('rows.title'),
      `${found.length.toLocaleString('en')} of 9,001 rows`,
    );
    await shows(found, words);
  }
});

test('a lasso selects rows, which are listed, exported and clustered alone', async () => {
  const rows = shops(90);
  const app = await with_table(rows);
  await app.element.evaluate((element) =>
    element.addEventListener('selection', ({ detail }) => (window.heard = [...detail.rows])),
  );
  await app.click('tool.select');
  // An L round the two lower groups' lower halves, and the whole of the left one.
  const corners = [
    [-0.45, -0.45],
    [24.5, -0.45],
    [24.5, 2.05],
    [7, 2.05],
    [7, 4.8],
    [-0.45, 4.8],
  ];
  await lasso(app, corners);
  const inside = rows.flatMap(({ visits, spend }, i) =>
    spend < 2.05 || (visits < 7 && spend < 4.8) ? [i] : [],
  );
  assert.deepEqual(await selection(app), inside);
  assert.deepEqual(await app.page.evaluate(() => window.heard), inside);
  assert.equal(await app.text('rows.title'), `${inside.length} selected rows`);
  assert.deepEqual(
    (await names(app)).slice(0, 3),
    inside.slice(0, 3).map((i) => rows[i].name),
  );

  await app.click('rows.export');
  const [download] = await Promise.all([
    app.page.waitForEvent('download'),
    app.click('export.csv'),
  ]);
  await app.click('dialog.close');
  const lines = String(await readFile(await download.path()))
    .trim()
    .split(/\r?\n/)
    .slice(1);
  assert.deepEqual(
    lines.map((line) => line.split(',')[0]),
    inside.map((i) => rows[i].name),
  );

  await app.click('rows.alone');
  assert.equal((await app.result()).labels_.length, inside.length);
  assert.deepEqual(
    (await names(app)).slice(0, 3),
    inside.slice(0, 3).map((i) => rows[i].name),
  );
  await app.click('undo');
  assert.equal((await app.points()).length, rows.length);
  assert.deepEqual(await selection(app), inside);

  await search(app, 'oslo');
  await app.click('rows.select');
  assert.deepEqual(
    await selection(app),
    inside.filter((i) => rows[i].town === 'Oslo'),
  );
  await app.click('rows.clear');
  assert.deepEqual(await app.page.evaluate(() => window.heard), []);

  // A whole cluster goes by its name, and a click on a point brings its row into view.
  await app.element.evaluate(
    (element, wanted) => void (element.selection = wanted),
    rows.flatMap((_, i) => (i % 3 === 1 ? [i] : [])),
  );
  await app.ready();
  assert.equal(await app.text('rows.title'), `30 rows in “${(await cells(app))[1][0]}”`);
  await app.click(await app.place(rows[88].visits, rows[88].spend));
  const ringed = app.widget('rows.grid').locator('[aria-selected="true"]');
  assert.ok((await ringed.textContent()).includes(rows[88].name));
});

test('keys and screen readers reach every cell, and a stored scene has all its columns', async () => {
  const rows = shops(40);
  const app = await with_table(rows);
  const grid = app.widget('rows.grid');
  const active = () =>
    grid.evaluate(
      (own) => own.querySelector(`[id="${own.getAttribute('aria-activedescendant')}"]`).textContent,
    );
  await app.widget('rows.search').focus();
  while ((await app.focused()) !== 'rows.grid') await press(app, 'Tab');
  assert.equal(await grid.getAttribute('aria-rowcount'), '41');
  await press(app, 'ArrowRight', 'End', 'ArrowUp');
  assert.equal(await active(), rows[38].name);
  await press(app, 'Enter');
  assert.equal((await state(app)).selected, '38');
  await press(app, 'Home', 'ArrowUp', 'ArrowRight', 'Enter');
  assert.equal(await title(app, 'town').getAttribute('aria-sort'), 'ascending');
  await assert_axe_finds_nothing(app);

  await app.choose('rows.colour', 'Colour: town');
  assert.equal(await app.text('colours'), 'town, Oslo, Zürich, Åre, missing');
  const svg = await app.element.evaluate((element) => element.svg());
  assert.match(svg, />Zürich</);
  await app.choose('rows.colour', 'Colour: rent');
  const rents = rows.map(({ rent }) => rent).filter(Boolean);
  assert.equal(
    await app.text('colours'),
    `rent, 1,000, ${Math.max(...rents).toLocaleString('en')}, missing`,
  );
  await app.set({ selection: '2-5 30' });
  const [before, stored] = [await cells(app), await state(app)];
  assert.equal(stored.selection, '2-5 30');

  await app.click('data.moons');
  assert.equal(await app.widget('colours').count(), 0);
  assert.deepEqual(await selection(app), []);
  await set_state(app, stored);
  assert.deepEqual(await cells(app), before);
  assert.match(await app.text('colours'), /^rent, 1,000/);
  await app.set({ 'colour-by': 'floor' });
  assert.match(await app.text('colours'), /No column is named "floor"/);
});

test('an embed has the rows when it asks, and a lasso by keys', async () => {
  const app = await site.open({
    html: `<cluster-playground points="0,0 1,1 5,5 9,9 10,10" k="2" rows rows-sort="x descending"></cluster-playground>`,
  });
  assert.deepEqual(
    (await cells(app)).map((row) => row.slice(1).join()),
    ['name,x,y', 'E,10,10', 'D,9,9', 'C,5,5', 'B,1,1', 'A,0,0'].slice(0, (await cells(app)).length),
  );
  await app.click('tool.select');
  await app.widget('plot').focus();
  const far = (way) => `Shift+Arrow${way}`;
  await press(
    app,
    'n',
    'n',
    'n',
    'ArrowLeft',
    'ArrowLeft',
    'ArrowDown',
    'ArrowDown',
    'Shift+Enter',
  );
  await press(app, far('Right'), far('Up'), far('Left'), 'Enter');
  assert.deepEqual(await selection(app), [2]);
  await press(app, 'Escape');
  assert.deepEqual(await selection(app), []);
  await app.set({ rows: null });
  assert.equal(await app.widget('rows.grid').count(), 0);
});

test('on a phone the rows are a tap away, and a finger scrolls them', async () => {
  const phone = await with_table(shops(60), PHONE);
  assert.equal(await phone.widget('rows.grid').count(), 0);
  await tap(phone, 'rows');
  const first = (await names(phone))[0];
  await swipe(phone, [
    await phone.at('rows.grid', 0.5, 0.9),
    await phone.at('rows.grid', 0.5, 0.2),
  ]);
  await phone.ready();
  assert.notEqual((await names(phone))[0], first);
  assert.equal((await state(phone)).selected, undefined);
});

test('many columns open in a projection, but for a stored link', async () => {
  const app = await site.open({ reducedMotion: 'reduce' });
  await app.choose('data', 'Wines');
  assert.equal(await app.text('pipeline'), '13 standardised columns, seen through PCA');
  assert.equal((await app.result()).cluster_centers_[0].length, 13);
  assert.equal((await state(app)).view, 'projection');
  await app.click('data.moons');
  assert.equal((await state(app)).view, undefined);

  await follow(app, 'format=1&begin&algorithm=kmeans&data=iris&end');
  assert.equal(await app.widget('pipeline').count(), 0);
  await app.click('open.share');
  await app.click('share.tag');
  assert.match(await copied_text(app), / view="columns"/);

  const embed = await site.open({
    html: '<cluster-playground data="digits" k="10" n-init="1"></cluster-playground>',
  });
  assert.equal(await embed.text('pipeline'), '64 columns, seen through PCA');
  await embed.set({ x: '20', y: '21' });
  assert.equal(await embed.widget('pipeline').count(), 0);
});
