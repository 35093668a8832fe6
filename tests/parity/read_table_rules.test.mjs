// The rules by which untidy tables are read. The reference is the clean table inside each.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ml } from '../support/library.mjs';
import { csv, fates, read, seeded, values } from '../support/read_table.mjs';
import { workbook } from '../support/tables.mjs';

const NORTH = [
  ['Ash', 2140, 57],
  ['Birch', 1875, 43],
  ['Cedar', 2466, 61],
];
const SOUTH = [
  ['Dale', 8312, 190],
  ['Elm', 7958, 174],
  ['Fern', 9027, 233],
];
const TOWNS = [...NORTH, ...SOUTH];
const HEAD = 'town,people,buses';
const numbers = (rows) => rows.map((row) => row.slice(1));
const sum = (name, rows) => [
  name,
  ...[1, 2].map((j) => rows.reduce((all, row) => all + row[j], 0)),
];

test('a total is known by its arithmetic, wherever it stands and whatever it is called', async () => {
  for (let at = 0; at <= TOWNS.length; at++) {
    const { X, left_out, notes } = await read(
      csv(HEAD, ...TOWNS.toSpliced(at, 0, sum('Yhteensä', TOWNS))),
    );
    assert.deepEqual([X.tolist(), [...left_out.total]], [numbers(TOWNS), [at]]);
    assert.equal(notes[0], `Left out 1 total: data row ${at + 1} ("Yhteensä").`);
  }
  const [north, south, all] = [sum('p', NORTH), sum('q', SOUTH), sum('r', TOWNS)];
  for (const rows of [
    [...NORTH, north, ...SOUTH, south, all],
    [all, north, ...NORTH, south, ...SOUTH],
    [all, ...NORTH, north, ...SOUTH, south],
    [north, ...NORTH, south, ...SOUTH, all],
  ])
    assert.deepEqual(await values(csv(HEAD, ...rows)), numbers(TOWNS), csv(...rows));
});

test('totals beside rates, rounded, of one row, and as a value of a category', async () => {
  const rated = (row) => [...row, (row[1] / row[2]).toFixed(1)];
  const rounded = ['Land', 31_779, 758];
  assert.equal((await values(csv(`${HEAD},rate`, ...[rounded, ...TOWNS].map(rated)))).length, 6);

  const isle = ['Isle', 513, 19];
  const rows = [
    sum('All', [...TOWNS, isle]),
    sum('p', NORTH),
    ...NORTH,
    isle,
    isle,
    sum('q', SOUTH),
    ...SOUTH,
  ];
  assert.deepEqual(await values(csv(HEAD, ...rows)), numbers([...NORTH, isle, ...SOUTH]));

  const both = NORTH.map((row, i) => sum('beide', [row, SOUTH[i]]));
  const named = (name, part) => numbers(part).map((row) => [name, ...row]);
  assert.deepEqual(
    await values(csv(HEAD, ...both, ...named('m', NORTH), ...named('w', SOUTH))),
    numbers(TOWNS),
  );
});

test('small tables and regular ones keep every row', async () => {
  const steps = Array.from({ length: 50 }, (_, i) => [i * 0.1234567, i * 0.7654321]);
  for (const rows of [
    [
      [2, 1],
      [3, 4],
      [5, 5],
      [10, 10],
    ],
    [
      [100, 200],
      [300, 100],
      [400, 300],
    ],
    [
      [1.5, 2.5],
      [2, 4.5],
      [3.5, 7],
    ],
    steps,
  ])
    assert.deepEqual(await values(csv('x,y', ...rows)), rows);
  const random = seeded(5);
  const draws = [
    () => random.below(6),
    () => random.below(1000),
    () => random.of([4000, 8000, 16_000, 32_000, 2 ** random.below(9)]),
    () => Math.round(Math.exp(8 * random.next())),
    () => (random.below(2001) - 1000) / 100,
  ];
  for (let round = 0; round < 400; round++) {
    const [draw, length] = [random.of(draws), 2 + random.below(4)];
    const rows = Array.from({ length: 3 + random.below(random.of([8, 300])) }, () =>
      Array.from({ length }, draw),
    );
    const file = csv([...'abcde'].slice(0, length), ...rows);
    assert.deepEqual([...(await read(file)).left_out.total], [], file);
  }
});

test('a summary beside the table, or a sum of a few rows by chance, costs no row', async () => {
  const side = [...NORTH, sum('Grand Total', NORTH)];
  const many = [...TOWNS, ...TOWNS.map(([name, a, b]) => [`New ${name}`, a + 7, b + 3])];
  const beside = many.map((row, i) => [...row, '', ...(side[i] ?? ['', '', ''])]);
  assert.deepEqual(await values(csv(`${HEAD},,,,`, ...beside)), numbers(many));
  const lucky = many.toSpliced(2, 0, sum('Gale', many.slice(0, 2)));
  assert.deepEqual(await values(csv(HEAD, ...lucky)), numbers(lucky));
});

test('each guess can be overruled', async () => {
  const file = csv(HEAD, sum('Land', TOWNS), ...TOWNS);
  assert.equal((await values(file, { totals: [] })).length, 7);
  assert.deepEqual([...(await read(file, { totals: [2, 7] })).rows], [0, 2, 3, 4, 5]);
  await assert.rejects(read(file, { totals: [8] }), /Row 8 .* 1 to 7/);

  const coded = 'a,b\n1,-999\n2,7\n3,8\n4,0\n';
  assert.equal((await values(coded)).length, 3);
  assert.equal((await values(coded, { missing_codes: [] })).length, 4);
  assert.deepEqual([...(await read(coded, { missing_codes: [0, 2] })).rows], [0, 2]);
  assert.deepEqual((await values(coded, { missing: 'zero' }))[0], [1, 0]);

  const stacked = 'p,q\n10,20\n1,2\n5,7\n';
  assert.deepEqual((await read(stacked, { header: 2 })).columns, ['p 10', 'q 20']);
  assert.deepEqual((await read(stacked, { skip: 1, header: 1 })).columns, ['10', '20']);
  assert.deepEqual((await read(stacked, { skip: 2 })).X.shape, [2, 2]);

  const dated = await read('day,a,b\n20250101,1,5\n20250102,2,6\n', {
    kinds: { day: 'number', b: 'id' },
  });
  assert.deepEqual(dated.columns, ['day', 'a']);
  await assert.rejects(read(file, { kinds: { town: 'city' } }), { code: 'invalid_parameter' });
});

test('nines that lie far from the rest are missing values', async () => {
  const scale = Array.from({ length: 40 }, (_, i) => 1 + (i % 5));
  const incomes = scale.map((x, i) => 9000 * x + i);
  for (const [column, code, times] of [
    [scale, -99, 1],
    [scale, 99, 3],
    [scale, -9, 3],
    [scale, 999_999, 1],
    [scale, -99.9, 8],
    [incomes, -999, 5],
  ]) {
    const { X, notes } = await read(csv('a', ...Array(times).fill(code), ...column));
    assert.deepEqual([...X.data], column);
    assert.match(
      notes[0].replace(/(\d),(\d)/, '$1$2').replace('−', '-'),
      new RegExp(`Took ${code} for a missing value, in ${times} cell`),
    );
  }
  const ages = [...scale.map((x) => 14 * x), 99, 99];
  assert.deepEqual([...(await read(csv('age', ...ages))).X.data], ages);
  assert.equal((await values('x,y\n1,1\n2,1\n1,2\n99,99\n')).length, 4);
});

test('a header of several rows is joined, and a row of units stays apart', async () => {
  const body = ['Ash,1.5,30,1.7,31', 'Elm,4.5,80,4.1,77', 'Oak,2.5,45,2.2,49'];
  const years = ['2030 rate', '2030 count', '2031 rate', '2031 count'];
  for (const [header, columns, units = ['', '', '', '']] of [
    [['town,2030,2030,2031,2031', 'town,rate,count,rate,count'], years],
    [['Survey,,,,', 'town,2030,,2031,', ',rate,count,rate,count'], years],
    [
      [',men,,women,', 'town,2030,2031,2030,2031'],
      ['men 2030', 'men 2031', 'women 2030', 'women 2031'],
    ],
    [['town,a,b,c,d', ',cm,(guests),m/s,%'], [...'abcd'], ['cm', 'guests', 'm/s', '%']],
    [['town,2030,,2031,', ',rate,count,rate,count', ',%,kg,%,kg'], years, ['%', 'kg', '%', 'kg']],
    [['town,2030,2031,2032,2033', ',t,t,t,t'], ['2030', '2031', '2032', '2033'], [...'tttt']],
    [
      ['town,a,size,,d', ',,in,out,'],
      ['a', 'size in', 'size out', 'd'],
    ],
    [
      ['Source,Census,,,', ',,,,(in thousands)', 'town,a (cm),b,c,d'],
      ['a (cm)', ...'bcd'],
      ['cm', '', '', ''],
    ],
  ]) {
    const table = await read(csv(...header, ...body));
    assert.deepEqual(
      [table.columns, table.units, table.names],
      [columns, units, ['Ash', 'Elm', 'Oak']],
      csv(...header),
    );
  }
  assert.deepEqual((await read('width,age\nmm,days\n1.5,3\n2.5,8\n')).units, ['mm', 'days']);
  const slip = await read('who,x,y\nKim,absent,away\nLee,1,2\nCho,3,5\nHan,4,1\n');
  assert.deepEqual([slip.columns, slip.dropped_rows], [['x', 'y'], 1]);
  const pandas = await read('0,1\n3.5,8.0\n4.25,9.5\n');
  assert.deepEqual(
    [pandas.columns, pandas.X.shape],
    [
      ['0', '1'],
      [2, 2],
    ],
  );
});

test('units in cells, durations and the dash of accountants', async () => {
  const { X, units } = await read(
    'who,span,load,fee,run\np,12 mm,3kg, $ -   ,26:30:00\nq,15.5 mm,4kg,-$2.25,01:15:00\n',
  );
  assert.deepEqual(
    [[...X.data], units],
    [
      [12, 3, 0, 26.5, 15.5, 4, -2.25, 1.25],
      ['mm', 'kg', '$', 'h'],
    ],
  );
  assert.deepEqual(await values('a,b\n170 cm,p\n1.8 m,q\n160 cm,r\n150 cm,s\n'), [
    [170],
    [160],
    [150],
  ]);
  assert.deepEqual(await values('a\n1.5k\n900\n2k\n3k\n'), [[1.5], [2], [3]]);
  assert.match((await read('a\n$1\n€2\n')).notes[0], /more than one currency/);
});

test('counters, dates and exported columns are no features unasked', async () => {
  const rows = Array.from({ length: 12 }, (_, i) => [
    `Jun ${i + 1} 2030`,
    20_300_301 + 2 * i,
    i / 7,
    500 + i,
    45_000 + 3 * i,
    1.8e9 + 977 * i,
    41_000 + 505 * i,
    ['May', 'June', 'April'][i % 3] + ' Lee'.repeat(i),
    i % 2,
    'member',
    i / 13,
  ]);
  const table = await read(csv('seen,paid,x,n,Joined,time,price,who,cluster,role,score', ...rows));
  assert.deepEqual(table.columns, ['x', 'price']);
  assert.deepEqual(
    table.file_columns.map(({ reason }) => reason),
    ['date', 'date', '', 'id', 'date', 'date', '', '', 'exported', 'exported', 'exported'],
  );
  assert.deepEqual([table.y, table.names[0]], [null, 'May']);
  for (const { name, role } of table.file_columns)
    assert.ok(role === 'feature' || table.notes.join().includes(`"${name}"`), name);
});

test('a label is taken only where it plainly is one', async () => {
  const rows = (more) =>
    Array.from({ length: 24 }, (_, i) => more(i, [((i * 7) % 11) + 0.5, ((i * 5) % 13) + 0.25]));
  const label = async (...lines) =>
    (await read(csv(...lines))).file_columns.find(({ role }) => role === 'label')?.name;
  const [sorted, mixed] = [(i) => 1 + (i >> 3), (i) => 1 + (i % 3)];
  assert.equal(await label(...rows((i, xy) => [...xy, mixed(i)])), 'x2');
  assert.equal(await label(...rows((i, xy) => [sorted(i), ...xy])), 'x0');
  assert.equal(await label('a,b,c', ...rows((i, xy) => [...xy, sorted(i)])), 'c');
  assert.equal(await label('a,b,rooms', ...rows((i, xy) => [...xy, mixed(i)])), undefined);
  assert.equal(await label(...rows((i) => [mixed(i), mixed(i >> 1), mixed(i >> 2)])), undefined);
  const genres = rows((i, xy) => [...xy, 'pq'[i % 2], 'rst'[i % 3]]);
  assert.equal(await label('a,b,Source,Creative Type', ...genres), undefined);
  assert.equal(await label('a,b,Class,Creative Type', ...genres), 'Class');
  const measured = await read(
    csv(
      "'a',votes_yes,votes_no,maker,target",
      ...Array.from({ length: 9 }, (_, i) => [i / 2, i % 4, i % 5, 'pq'[i % 2], i / 3]),
    ),
  );
  assert.deepEqual([measured.columns, measured.y], [['a', 'votes_yes', 'votes_no'], null]);
  const zones = await read(csv('zone,a,b', ...rows((i, xy) => [['NA', 'SA'][i % 2], ...xy])));
  assert.deepEqual(zones.y.slice(0, 2), ['NA', 'SA']);
});

test('with kilometres only the places count, whatever their columns are called', async () => {
  const rows = ['10.00,50.00,300', '10.01,50.01,5', '14.00,52.00,280', '14.01,52.01,20'];
  const named = await read(csv('lon,lat,bearing', ...rows), { kilometres: true });
  assert.deepEqual(
    [...new ml.DBSCAN({ eps: 5, min_samples: 2 }).fit(named.X).labels_],
    [0, 0, 1, 1],
  );
  assert.match(named.notes.join(), /"bearing", so that distances are kilometres/);
  const marked = await read(csv('x,y,bearing', ...rows), { kinds: { x: 'place', y: 'place' } });
  assert.deepEqual([marked.X.tolist(), marked.units], [named.X.tolist(), ['km', 'km']]);

  const features = rows
    .map((row) => row.split(',').map(Number))
    .map(([x, y, bearing], i) => ({
      type: 'Feature',
      properties: { bearing },
      geometry:
        i > 0
          ? { type: 'Point', coordinates: [x, y] }
          : {
              type: 'LineString',
              coordinates: [
                [9, 49],
                [11, 51],
              ],
            },
    }));
  const geo = await read(JSON.stringify({ type: 'FeatureCollection', features }), {
    kilometres: true,
  });
  assert.deepEqual(geo.X.tolist(), named.X.tolist());
  assert.deepEqual(fates(geo), [
    'bearing: number, ignored',
    'longitude: place, feature',
    'latitude: place, feature',
  ]);
});

test('the note on gaps names the column that has most', async () => {
  const { notes } = await read('a,b\n,1\n2,\n3,\n4,5\n6,7\n8,2\n');
  assert.match(
    notes[0],
    /3 rows with a missing value. Most gaps \(2\) are in "b", the first in data row 2/,
  );
});

test('a doubled tab and a stray quotation mark cost no row', async () => {
  assert.deepEqual(await values('1.5\t2.5\n3.5\t\t4.5\n5.5\t8.5\n'), [
    [1.5, 2.5],
    [3.5, 4.5],
    [5.5, 8.5],
  ]);
  for (const separator of '\t,') {
    const file = 'title|n\n"Jaws" 2|1\n"a|b"|2\n12" vinyl|4\n'.replaceAll('|', separator);
    assert.deepEqual((await read(file)).names, [
      '"Jaws" 2',
      separator === ',' ? 'a,b' : 'a b',
      '12" vinyl',
    ]);
  }
  assert.deepEqual((await read('title\tn\n"Open\t1\nshut\t2\n')).names, ['"Open', 'shut']);
});

/** A clean table, and a file of it with several kinds of untidiness at once. */
function dressed_table(random) {
  const chance = (share) => random.next() < share;
  const width = random.of([2, 4]);
  const scale = random.of([1, 100]);
  const groups = Array.from({ length: 2 + random.below(3) }, () =>
    Array.from({ length: 3 + random.below(6) }, () =>
      Array.from({ length: width }, () => 3000 + random.below(6000)),
    ),
  );
  const total = (rows) => ({
    cells: rows[0].map((_, j) => rows.reduce((all, row) => all + row[j], 0)),
  });
  const [subtotals, above] = [chance(0.4), chance(0.5)];
  const rows = groups.flatMap((group, kind) => {
    const own = group.map((cells) => ({ cells, kind }));
    return !subtotals ? own : above ? [total(group), ...own] : [...own, total(group)];
  });
  if (chance(0.6))
    rows.splice(
      subtotals ? random.of([0, rows.length]) : random.below(rows.length + 1),
      0,
      total(groups.flat()),
    );
  const gap = chance(0.5) && random.of(['-999', '', 'n/a', '999999']);
  if (gap !== false) rows.splice(1 + random.below(rows.length - 1), 0, { cells: [], kind: 0 });

  const is_workbook = chance(0.3);
  const comma = !is_workbook && chance(0.3);
  const [unit, unit_row] = [chance(0.3) ? ' kg' : '', chance(0.3)];
  const write = (x) => {
    if (x === undefined) return gap;
    if (is_workbook && !unit) return x / scale;
    return (x / scale).toLocaleString(comma ? 'de' : 'en', { useGrouping: scale > 1 }) + unit;
  };
  const stacked = width === 4 && chance(0.5);
  const columns = stacked
    ? ['2030 in', '2030 out', '2031 in', '2031 out']
    : [...'pqrs'].slice(0, width);
  const extras = [
    ['place', (i) => `${random.of(['Ort', '마을', 'Town'])} ${i}`],
    chance(0.4) && ['id', (i) => 100 + 3 * i],
    chance(0.4) && ['opened', (i) => 20_300_101 + (i % 28)],
  ].filter(Boolean);
  const results = chance(0.3) ? ['cluster', 'role', 'score'] : [];
  const line = (lead, middle, tail) => [...extras.map(lead), ...middle, ...results.map(tail)];
  const blank = () => '';
  const spans = random.of([
    [2030, 2030, 2031, 2031],
    [2030, '', 2031, ''],
  ]);
  const lines = [
    ...(chance(0.3) ? [['Yearly report']] : []),
    line(([title]) => title, stacked ? spans : columns, String),
    ...(stacked ? [line(blank, ['in', 'out', 'in', 'out'], blank)] : []),
    ...(unit_row
      ? [
          line(
            blank,
            columns.map(() => 'kg'),
            blank,
          ),
        ]
      : []),
    ...rows.map(({ cells, kind }, i) =>
      line(
        ([, cell], j) => (j === 0 || kind !== undefined ? cell(i) : ''),
        columns.map((_, j) => write(cells[j])),
        (_, j) => (kind === undefined ? ['', 'left out', ''] : [kind, 'member', i % 9])[j],
      ),
    ),
    ...(chance(0.3) ? [['Source: our own count']] : []),
  ];
  const separator = comma ? ';' : random.of([',', '\t']);
  const text = lines.map((cells) => cells.join(separator)).join('\r\n');
  const file = is_workbook ? workbook({ data: lines }) : text;
  return {
    file,
    text,
    columns,
    rows: rows.length,
    X: groups.flat().map((row) => row.map((x) => x / scale)),
    unit: unit || unit_row ? 'kg' : '',
  };
}

test('property: a clean table comes back however it is dressed, with every row accounted for', async () => {
  const random = seeded(14);
  for (let round = 0; round < 1000; round++) {
    const { file, text, columns, rows, X, unit } = dressed_table(random);
    const table = await read(file).catch((error) => assert.fail(`${error.message}\n${text}`));
    assert.deepEqual(
      [table.columns, table.units[0], table.X.tolist()],
      [columns, unit, X],
      `${text}\n${table.notes.join('\n')}\n${table.columns}`,
    );
    const all = [table.rows, ...Object.values(table.left_out)].flatMap((part) => [...part]);
    assert.deepEqual(
      all.sort((a, b) => a - b),
      [...Array(rows).keys()],
      text,
    );
  }
});
