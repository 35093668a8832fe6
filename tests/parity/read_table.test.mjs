// scikit-learn reads no files, so the reference is the table that each file was written from.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { read, seeded, values } from '../support/read_table.mjs';
import { CP949, workbook } from '../support/tables.mjs';

test('CP949 is read, with the syllables that EUC-KR lacks', async () => {
  const tiny = Buffer.from('c0ccb8a72cc5b00d0a8c63b9e62c3137300d0a', 'hex');
  const { columns, X, y } = await read(tiny, { roles: { 이름: 'label' } });
  assert.deepEqual([columns, X.tolist(), y], [['키'], [[170]], ['똠방']]);
  assert.deepEqual((await read(CP949)).columns, ['키', '몸무게']);
  const western = Buffer.from('Größe;Gewicht\n1,5;2\n', 'latin1');
  assert.deepEqual((await read(western)).columns, ['Größe', 'Gewicht']);
});

test('a few letters among many numbers tell the encoding, wherever they are', async () => {
  const numbers = Array.from({ length: 30_000 }, (_, i) => `${i % 97},${i % 89},a\n`).join('');
  const hong = { 'euc-kr': Buffer.from('c8abb1e6b5bf', 'hex'), 'utf-8': Buffer.from('홍길동') };
  for (const [encoding, name] of Object.entries(hong)) {
    const late = Buffer.concat([Buffer.from(`x,y,who\n${numbers}1,2,`), name]);
    assert.equal((await read(late, { roles: { who: 'label' } })).y.at(-1), '홍길동', encoding);
  }
  for (const title of ['año', 'région', 'temp °C']) {
    const western = Buffer.from(`${title},y,who\n${numbers}`, 'latin1');
    assert.deepEqual((await read(western)).columns, [title, 'y']);
  }
});

test('a number is read whole, and a doubtful one is reported', async () => {
  assert.deepEqual(await values('a;b\n1,5;1.200,25\n'), [[1.5, 1200.25]]);
  assert.deepEqual(await values('a\n1,5\n2,25\n'), [[1.5], [2.25]]);
  assert.deepEqual(await values('a b\n1,5 2,5\n3 4,5\n'), [
    [1.5, 2.5],
    [3, 4.5],
  ]);
  assert.deepEqual(await values("a\tb\tc\td\te\n$1,200.50\t(3)\t12%\t−1 000\t1'000e-3\n"), [
    [1200.5, -3, 0.12, -1000, 1],
  ]);
  const doubtful = await read('a,b\n"1,234",2\n');
  assert.deepEqual(doubtful.X.tolist(), [[1234, 2]]);
  assert.match(doubtful.notes[0], /"1,234" in "a" as 1,?234/);
  assert.deepEqual(await values('a,b\n"1,234",2\n', { decimal: ',' }), [[1.234, 2]]);
  assert.deepEqual(await values('a\n1\n2\n3\n4\n12abc\n0x10\n1e999\n'), [[1], [2], [3], [4]]);
});

test('every digit of a number counts', async () => {
  const random = seeded(1);
  const numbers = Array.from(
    { length: 5000 },
    () => (random.next() + random.next() / 2 ** 30 - 0.5) * 10 ** (random.below(40) - 20),
  );
  for (const write of [String, (x) => x.toExponential(18), (x) => x.toPrecision(25)])
    assert.deepEqual([...(await read(`a\n${numbers.map(write).join('\n')}`)).X.data], numbers);
});

test('a missing value is left out and counted, or filled, and never 0', async () => {
  const file = 'a,b\n1,10\n2,\nNA,30\n4,50\n5,6,7\n6,70\n';
  const { X, dropped_rows, rows, notes } = await read(file);
  assert.deepEqual(
    [X.tolist(), dropped_rows, [...rows]],
    [
      [
        [1, 10],
        [4, 50],
        [6, 70],
      ],
      3,
      [0, 3, 5],
    ],
  );
  assert.match(notes.join(' '), /1 row with more cells.*row 5.*2 rows with a missing value/);
  assert.deepEqual(await values(file, { missing: 'fill' }), [
    [1, 10],
    [2, 40],
    [3, 30],
    [4, 50],
    [6, 70],
  ]);
});

test('an ID column is left out, visibly, and can be put back', async () => {
  const file = 'id,height,species\n10010,1.5,b\n10020,1.7,a\n';
  const { columns, y, notes } = await read(file);
  assert.deepEqual([columns, y], [['height'], ['b', 'a']]);
  assert.match(notes[0], /"id".*ID/);
  assert.deepEqual((await read(file, { roles: { id: 'feature' } })).columns, ['id', 'height']);
  assert.deepEqual((await read('paid,grid,humid\n1,2,3\n')).columns, ['paid', 'grid', 'humid']);
});

test('slips cost a row, and not the header or a column', async () => {
  const { columns, X, dropped_rows } = await read('id,x,y\n1.0,about 1,?\n2.0,１．５,4\n3.0,5,6\n');
  assert.deepEqual([columns, [...X.data], dropped_rows], [['x', 'y'], [1.5, 4, 5, 6], 1]);
  assert.deepEqual((await read('x,y\nabout 1,2\n3,4\n5,6\n')).columns, ['x', 'y']);
  const tickets = `fare,ticket\n${'7,113803\n8,373450\n9,PC 17599\n'.repeat(10)}`;
  assert.deepEqual((await read(tickets)).columns, ['fare']);
});

test('headers of numbers, and headers that are one cell short', async () => {
  assert.deepEqual(await values(',0,1\n0,5,6\n1,7,8\n'), [
    [5, 6],
    [7, 8],
  ]);
  assert.deepEqual((await read('land,2019,2020\nPeru,1,2\nMali,3,4\n')).columns, ['2019', '2020']);
  assert.deepEqual(await values('"a" "b"\n"1" 5 6\n"2" 7 8\n'), [
    [5, 6],
    [7, 8],
  ]);
  assert.deepEqual(await values('0,1\n2,3\n'), [
    [0, 1],
    [2, 3],
  ]);
  assert.deepEqual(await values('0,1\n2,3\n', { header: true }), [[2, 3]]);
});

test('kilometres are those over the ground, also across the date line', async () => {
  for (const far of ['', '48.86,2.35\n']) {
    const [a, b] = await values(`lat,lon\n-17,179.99\n-17,-179.99\n${far}`, { kilometres: true });
    const expected = 6371.0088 * 0.02 * (Math.PI / 180) * Math.cos((17 * Math.PI) / 180);
    assert.ok(Math.abs(Math.hypot(...a.map((x, j) => x - b[j])) - expected) < 1e-6);
  }
  await assert.rejects(read('lat,lon\n127,37\n', { kilometres: true }), /"lat" is 127/);
});

test('JSON in its usual shapes', async () => {
  for (const file of [
    '[{"a":1,"b":2},{"b":4,"a":3},{"a":NaN,"b":1}]',
    '{"a":[1,3],"b":[2,4]}',
    '{"a":{"0":1,"1":3},"b":{"0":2,"1":4}}',
    '{"0":{"a":1,"b":2},"1":{"a":3,"b":4}}',
    '{"columns":["a","b"],"index":[0,1],"data":[[1,2],[3,4]]}',
    '{"count":2,"items":[{"a":1,"b":2},{"a":3,"b":4}]}',
    '{"a":1,"b":2}\n{"a":3,"b":4}\n',
    '[["a","b"],[1,2],[3,4]]',
  ]) {
    const { columns, X } = await read(file);
    assert.deepEqual(
      [columns, X.tolist()],
      [
        ['a', 'b'],
        [
          [1, 2],
          [3, 4],
        ],
      ],
      file,
    );
  }
});

test('a workbook with a cover sheet, stretched by one empty cell', async () => {
  const data = [
    ['a', 'b'],
    [1.234, 2],
    [3, 4],
    [5, 6],
  ];
  const file = workbook({ cover: [['Survey']], data });
  assert.deepEqual(await values(file), data.slice(1));
  await assert.rejects(read(file, { sheet: 'other' }), /cover, data/);
  const stretched = workbook({ data }, '<row r="1048576"><c r="W1048576" s="0"/></row>');
  assert.deepEqual(await values(stretched), data.slice(1));
});

test('a cover sheet with a few numbers is not the table', async () => {
  const cover = [
    ['Rows', 30],
    ['Version', 3],
    ['Year', 2026],
  ];
  const data = [['a', 'b'], ...Array.from({ length: 30 }, (_, i) => [i + 0.5, i % 7])];
  assert.deepEqual(await values(workbook({ cover, data })), data.slice(1));
  assert.deepEqual(await values(workbook({ first: data.slice(0, 21), data })), data.slice(1, 21));
});

test('digits with zeros in front, or too many of them, are codes under any title', async () => {
  const file = 'account,card,month,x\n00017,5806539898841823,01,1.5\n00020,4230197127103138,02,2\n';
  assert.deepEqual((await read(file)).columns, ['month', 'x']);
  const json =
    '[{"x":1,"y":"a, NaN, b","z":9007199254740993},{"x":2,"y":"c","z":9007199254740995}]';
  assert.deepEqual((await read(json, { roles: { y: 'label' } })).y, ['a, NaN, b', 'c']);
  assert.deepEqual((await read(json)).columns, ['x']);
});

test('subtotals are not points, even when gaps are filled', async () => {
  const file =
    'who,area,a,b\nKim,N,1,2\nLee,N,3,4\nN Total,,4,6\nTotal,S,5,6\n소계,,5,\nCho,W,7,8\n';
  const { rows, notes } = await read(file, { missing: 'fill' });
  assert.deepEqual([...rows], [0, 1, 3, 5]);
  assert.equal(notes[0], 'Left out 2 totals: data rows 3 ("N Total"), 5 ("소계").');
});

test('wild values are pointed out, and left out on request', async () => {
  const lines = Array.from({ length: 200 }, (_, i) => [20 + (i % 50), 1.03 ** i, +(i === 7)]);
  const file = () => `age,skewed,rare\n${lines.join('\n')}`;
  assert.deepEqual((await read(file())).notes, []);
  [lines[4][0], lines[90][1]] = [999, -1e6];
  const kept = await read(file());
  assert.equal(kept.dropped_rows, 0);
  assert.match(kept.notes[0], /2 rows have a wild value.*row 5, where "age" is "999"/);
  const { rows, dropped_rows } = await read(file(), { wild: 'drop' });
  assert.deepEqual([dropped_rows, rows.includes(4), rows.includes(90)], [2, false, false]);
});

test('no two columns share a name', async () => {
  const { columns } = await read('a,a,a.1,,x3,a\n1.5,2,3,4,5,6\n');
  assert.deepEqual(columns, ['a', 'a.2', 'a.1', 'x3.1', 'x3', 'a.3']);
});

test('a bad file or option is refused with its cause', async () => {
  for (const [file, cause] of [
    ['', /empty/],
    ['a,b\n', /no rows/],
    ['a,b\nx,y\nz,w\n', /column of numbers/],
    ['a,b\n1,2\n"3,4\n5,6\n', /quotation mark in row 3/],
    ['[{"a":1}', /JSON/],
    ['PK\x03\x04', /damaged/],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), /damaged/],
    ['1,'.repeat(6000), /5,?000 columns/],
  ])
    await assert.rejects(read(file, { name: 'my.csv' }), { message: cause });
  await assert.rejects(read('1', { mising: 'fill' }), { code: 'invalid_parameter' });
  await assert.rejects(read('1', { missing: 0 }), /missing is 0/);
});

/** A random table, and a file of it as someone might have saved it. */
function saved_table(random) {
  const separator = random.of([',', ';', '\t', ' ']);
  const comma = separator !== ',' && random.next() < 0.5;
  const [grouped, header, named, indexed] = [0.5, 0.8, 0.5, 0.3].map((p) => random.next() < p);
  const width = 2 + random.below(4);
  const X = Array.from({ length: 6 + random.below(20) }, () =>
    Array.from({ length: width }, () => (random.below(2e8) - 1e8) / 100),
  );
  const number = (x) =>
    x.toLocaleString(comma ? 'de' : 'en', { useGrouping: grouped, minimumFractionDigits: 2 });
  const titles = X[0].map((_, j) => `값 ${j}`);
  const rows = X.map((row) => row.map(number));
  const gap = 1 + random.below(X.length - 1);
  rows[gap][random.below(width)] = random.of(separator === ' ' ? ['NA'] : ['', 'NA', '#N/A']);
  X.splice(gap, 1);
  if (header) rows.unshift([...titles]);
  for (const [i, row] of rows.entries()) {
    if (named) row.unshift(random.of(['Kim, J', 'the "B"', 'two\nlines', 'é']) + i);
    if (indexed && header && separator !== ' ') row.unshift(i > 0 ? String(i - 1) : '');
  }
  const quoted = (cell) =>
    cell.includes(separator) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const lines = rows.map((row) => row.map(quoted).join(separator));
  if (random.next() < 0.3) lines.splice(random.below(lines.length), 0, '');
  if (header && random.next() < 0.3) lines.unshift('Measurements', '');
  const text = lines.join(random.of(['\n', '\r\n', '\r']));
  const file = random.of([
    Buffer.from(text),
    Buffer.from(`\uFEFF${text}`),
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
  ]);
  return { file, text, X, columns: header ? titles : undefined };
}

test('fuzz: a table reads the same however it was saved', async () => {
  const random = seeded(2);
  for (let round = 0; round < 400; round++) {
    const { file, text, X, columns } = saved_table(random);
    const table = await read(file).catch((error) => assert.fail(`${error.message}\n${text}`));
    assert.deepEqual([table.X.tolist(), table.dropped_rows], [X, 1], text);
    if (columns) assert.deepEqual(table.columns, columns, text);
  }
});

test('fuzz: a damaged file gives finite points or a refusal', async () => {
  const random = seeded(3);
  const others = [CP949, workbook({ data: [['a'], [1], [2]] }), '[{"lat":1,"lon":[2]},{"lat":3}]'];
  for (let round = 0; round < 1000; round++) {
    const bytes = [...Buffer.from(round % 3 ? saved_table(random).file : random.of(others))];
    for (let cuts = random.below(8); cuts >= 0; cuts--) {
      const junk = random.of([
        [random.below(256)],
        [...Buffer.from(random.of([...'",;\t\n-e.%(', 'e400']))],
        [],
      ]);
      bytes.splice(random.below(bytes.length), random.of([0, 1, 1, 30, 1000]), ...junk);
    }
    const options = {
      missing: random.of(['drop', 'fill']),
      header: random.of([null, true, false]),
    };
    const table = await read(bytes, options).catch((error) => {
      assert.match(String(error.code), /^(invalid_data|too_large)$/, error.stack);
    });
    if (!table) continue;
    assert.deepEqual(table.X.shape, [table.rows.length, table.columns.length]);
    assert.ok(table.X.data.every(Number.isFinite));
  }
});
