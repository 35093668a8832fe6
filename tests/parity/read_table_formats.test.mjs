// Encodings, workbooks and the other formats. The reference is what each file was written from.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { utils, write } from '@e965/xlsx';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { csv, fates, read, seeded, values } from '../support/read_table.mjs';
import { npy_file } from '../support/npy.mjs';
import { python } from '../support/reference.mjs';
import { workbook } from '../support/tables.mjs';

const ROWS = [
  [1.5, 20],
  [2.25, 35],
  [8, 61],
];

test('legacy encodings give their own letters, also beside English words', async () => {
  const samples = [
    ['cp949', '길이,무게'],
    ['cp949', '똠얌꿍,펲시'],
    ['cp932', '気温,湿度'],
    ['gbk', '温度,湿度', 'zh'],
    ['big5', '溫度,濕度', 'zh-TW'],
    ['cp1251', 'длина,масса', 'ru'],
    ['cp874', 'ความยาว,น้ำหนัก'],
    ['cp1256', 'الحرارة,الرطوبة'],
    ['cp1250', 'délka,šířka', 'cs'],
    ['cp1252', 'Länge,Höhe'],
  ];
  const texts = samples.map(([code, header]) => [
    code,
    csv(`${header},kind`, ...Array(100).fill('1.5,2,Oak\n3.5,4,Birch')),
  ]);
  const files = await python('result = [text.encode(code).hex() for code, text in texts]', {
    texts,
  });
  for (const [i, [code, header, language = 'en']] of samples.entries()) {
    const { columns, notes } = await read(Buffer.from(files[i], 'hex'), { language });
    assert.equal(columns.join(), header, code);
    assert.match(notes.at(-1), /Read the text as/);
  }
  assert.equal((await read(Buffer.from(files[2], 'hex'), { language: 'ko' })).columns[0], '気温');
});

test("a workbook's charts and hidden sheets are passed over", async () => {
  const lookup = {
    rows: [
      ['code', 'rate'],
      [1, 2],
      [3, 5],
      [4, 4],
    ],
    hidden: true,
  };
  const file = workbook({ plot: { chart: true }, lookup, data: [['a', 'b'], ...ROWS] });
  const { X, notes } = await read(file);
  assert.deepEqual([X.tolist(), notes], [ROWS, ['Read the sheet "data", and not "lookup".']]);
  assert.deepEqual((await read(file, { sheet: 'lookup' })).columns, ['rate']);
});

test('hidden rows and columns are left out and named, or used on request', async () => {
  const rows = [['a', 'b', 'c'], ...ROWS.map((row) => [...row, 7])];
  const file = workbook({ data: { rows, hidden_rows: [2], hidden_column: 2 } });
  const { X, notes } = await read(file);
  assert.deepEqual(X.tolist(), [ROWS[0], ROWS[2]]);
  assert.match(notes.join(), /1 hidden row: data row 2.*"c", which is hidden/);
  assert.deepEqual(await values(file, { hidden: 'keep' }), rows.slice(1));
});

test('a merged cell belongs to all that it covers', async () => {
  const rows = [
    ['species', 2030, null, 2031, null],
    [null, 'wing', 'tail', 'wing', 'tail'],
    ['wren', 1, 2, 3, 4],
    [null, 2, 2, 4, 1],
    ['crow', 9, 8, 7, 9],
    [null, 8, 9, 9, 7],
  ];
  const merged = ['A1:A2', 'B1:C1', 'D1:E1', 'A3:A4', 'A5:A6'];
  const { columns, y } = await read(workbook({ data: { rows, merged } }));
  assert.deepEqual(columns, ['2030 wing', '2030 tail', '2031 wing', '2031 tail']);
  assert.deepEqual(y, ['wren', 'wren', 'crow', 'crow']);
});

test("a workbook's numbers in text, dates, times and durations", async () => {
  const prices = ['2.500,75', '12.300', 1.234, '7,5', '4.000'];
  const rows = prices.map((price, i) => [
    price,
    1.001 + i,
    { value: 47_000 + i, format: 'm/d/yy' },
    { value: (i + 1) / 24, format: 'h:mm:ss' },
    { value: (26 - 6 * i) / 24, format: '[h]:mm:ss' },
  ]);
  const table = await read(workbook({ data: [['price', 'typed', 'on', 'at', 'took'], ...rows] }));
  assert.deepEqual(
    table.X.tolist(),
    [2500.75, 12_300, 1.234, 7.5, 4000].map((price, i) => [price, 1.001 + i, 26 - 6 * i]),
  );
  assert.deepEqual(fates(table).slice(2), [
    'on: date, ignored',
    'at: date, ignored',
    'took: number, feature',
  ]);
});

test('formatted cells without values take no room', async () => {
  const far = Array.from(
    { length: 20_000 },
    (_, i) => `<row r="${i + 9}"><c r="XFD${i + 9}" s="1"/></row>`,
  );
  const before = process.resourceUsage().maxRSS;
  assert.deepEqual(await values(workbook({ data: [['a', 'b'], ...ROWS] }, far.join(''))), ROWS);
  assert.ok(process.resourceUsage().maxRSS - before < 300_000);
});

test('old workbooks, binary ones and OpenDocument', async () => {
  const book = utils.book_new(utils.aoa_to_sheet([['키', 'b'], ...ROWS]), 'data');
  for (const bookType of ['xls', 'xlsb', 'ods']) {
    const { columns, X } = await read(write(book, { bookType, type: 'buffer' }));
    assert.deepEqual([columns, X.tolist()], [['키', 'b'], ROWS], bookType);
  }
});

const ARFF = `% Birds
@RELATION 'birds of a wood'
@attribute 'wing span' NUMERIC
@attribute note string
@attribute ringed {0, 1}
@attribute mass integer
@attribute sort{3,7}
@data
1.5, 'it\\'s, 5%', 1, 20, 3 % seen twice
?,x,0,1,3
{0 2.25, 1 y, 3 35, 4 7}
{0 8, 3 61}, {2}
`;

test('ARFF, whose last attribute is the class', async () => {
  const table = await read(ARFF);
  assert.deepEqual(
    [table.columns, table.X.tolist(), [...table.y]],
    [['wing span', 'mass'], ROWS, [3, 7, 3]],
  );
  assert.deepEqual([table.names, table.dropped_rows], [["it's, 5%", 'y', ''], 1]);
  await assert.rejects(read('@relation r\n@attribute bag relational\n'), /bag relational/);
});

const PARQUET = Buffer.from(
  parquetWriteBuffer({
    columnData: [
      { name: 'who', data: ['p', 'q', 'r', 's'], type: 'STRING' },
      { name: '7', data: [1.5, 2.25, 8, null], type: 'DOUBLE' },
      { name: 'n', data: [20n, 35n, 61n, 1n], type: 'INT64' },
      { name: 'on', data: [0, 1, 2, 3].map((day) => new Date(day * 864e5)), type: 'TIMESTAMP' },
    ],
  }),
);

test('Parquet', async () => {
  const table = await read(PARQUET);
  assert.deepEqual([table.columns, table.X.tolist(), table.names], [['7', 'n'], ROWS, [...'pqr']]);
  assert.equal(fates(table)[3], 'on: date, ignored');
  await assert.rejects(read(PARQUET.subarray(0, -20)), /damaged/);
});

const npy_files = () =>
  python(
    `
    import io
    def saved(array):
        file = io.BytesIO()
        np.save(file, array)
        return file.getvalue().hex()
    X, cube = np.array(rows), np.arange(12).reshape(2, 2, 3) ** 2
    arrays = [X, X.astype('f2'), np.asfortranarray(X), X[:, 0], cube, np.asfortranarray(cube), X.astype('>f8'), X + 1j]
    result = [saved(array) for array in arrays]`,
    { rows: ROWS },
  ).then((files) => files.map((hex) => Buffer.from(hex, 'hex')));

test("NumPy's arrays, in either order", async () => {
  const files = await npy_files();
  const cube = [
    [0, 1, 4, 9, 16, 25],
    [36, 49, 64, 81, 100, 121],
  ];
  for (const [i, expected] of [ROWS, ROWS, ROWS, ROWS.map(([x]) => [x]), cube, cube].entries())
    assert.deepEqual(await values(files[i]), expected);
  for (const file of files.slice(6)) await assert.rejects(read(file), /astype/);
});

test('an array with more numbers than a table has cells is taken as it is', async () => {
  const shape = [65_200, 384];
  const bytes = new Uint8Array(shape[0] * shape[1]).fill(7, -1).fill(3, 384, 385);
  const { X, columns, rows, notes } = await read(npy_file(bytes, shape));
  assert.deepEqual([X.shape, X.data[384], X.data.at(-1)], [shape, 3, 7]);
  assert.deepEqual([columns.at(-1), rows.at(-1)], ['x383', 65_199]);
  assert.match(notes.join(), /taken as it is/);

  // These are fewer, but as text they would pass the limit in bytes.
  const floats = new Float32Array(45_000 * 384).fill(-0.0123).fill(NaN, 800, 801);
  await assert.rejects(read(npy_file(floats, [45_000, 384])), /Data row 3 has NaN/);
  await assert.rejects(read(npy_file(bytes, [200_000, 384])), /limit of 50,000,000/);
});

test('more cells than the limit are refused with the way out, but not commas in a text', async () => {
  const line = `${Array(5000).fill(1)}\n`;
  await assert.rejects(read(line.repeat(5001)), /limit of 25,000,000 cells.*\.npy/);
  const quoted = `"say ""so"", ${line.replace('\n', ',').repeat(10)}"`;
  const rows = Array.from({ length: 510 }, (_, i) => `${i * i},${i % 5}.5,${quoted}`);
  assert.deepEqual((await read(csv('a,b,note', ...rows))).X.shape, [510, 2]);
});

test('a vector in a cell', async () => {
  const file =
    'words,v\none oak,"[1.5, 20]"\ntwo elms,"[2.25e0\n 35.]"\nshort,"[1, 2, 3]"\nno ash,"{8,61}"\n';
  const table = await read(file);
  assert.deepEqual([table.columns, table.X.tolist()], [['v.0', 'v.1'], ROWS]);
  assert.deepEqual([table.names, table.dropped_rows], [['one oak', 'two elms', 'no ash'], 1]);

  const long = [1, 2].map((k) => Array.from({ length: 4000 }, (_, j) => Math.sin(j * k)));
  const records = long.map((embedding, tokens) => ({ tokens, embedding }));
  assert.deepEqual(await values(JSON.stringify(records)), long);
  assert.deepEqual(
    await values(csv('tokens,embedding', ...long.map((row, i) => `${i},"[${row.join(', ')}]"`))),
    long,
  );
});

test('fuzz: damaged ARFF, .npy, GeoJSON or vectors give finite points or a refusal', async () => {
  const random = seeded(4);
  const point = {
    type: 'Feature',
    properties: { a: 1 },
    geometry: {
      coordinates: [
        [1, 2],
        [3, 4],
      ],
    },
  };
  const files = [
    ARFF,
    (await npy_files())[0],
    JSON.stringify([point, point]),
    'a,v\nx,"[1, 2]"\ny,"[3, 4]"',
  ];
  for (let round = 0; round < 1000; round++) {
    const bytes = [...Buffer.from(random.of(files))];
    for (let cuts = random.below(3); cuts >= 0; cuts--)
      bytes.splice(
        random.below(bytes.length),
        random.below(2),
        random.of([random.below(256), ...Buffer.from("{}',9\n")]),
      );
    const table = await read(bytes).catch((error) =>
      assert.match(String(error.code), /^(invalid_data|too_large)$/, error.stack),
    );
    if (table) assert.ok(table.X.data.every(Number.isFinite));
  }
});
