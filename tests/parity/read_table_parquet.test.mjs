// Parquet as other programs write it, sound and damaged. The fixtures hold one table of 60 rows. DuckDB
// 1.5 wrote one of them, and pyarrow 25 the rest, in both versions of pages and with every encoding.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { parquetMetadata } from 'hyparquet';
import { read, seeded } from '../support/read_table.mjs';

const FOLDER = new URL('../fixtures/parquet/', import.meta.url);
const FILES = Object.fromEntries(
  readdirSync(FOLDER).map((name) => [name.split('.')[0], readFileSync(new URL(name, FOLDER))]),
);

/** The rows that have no null. */
const ROWS = Array.from({ length: 60 }, (_, i) => i)
  .filter((i) => i % 7 !== 3)
  .map((i) => [((i * i) % 17) + 0.5, (3 * i) % 11, i ** 3, 4, i % 5, (i % 2) + 0.25, i % 3, i / 4]);

function changed(file, at, bytes) {
  const copy = Buffer.from(file);
  copy.set(bytes, at);
  return copy;
}

const outcome = (file) => read(file).catch((error) => error);

test('every compression, encoding and version of pages gives the same table', async () => {
  assert.equal(Object.keys(FILES).length, 9);
  for (const [name, file] of Object.entries(FILES))
    assert.deepEqual((await read(file)).X.tolist(), ROWS, name);
});

test('a file with damaged bytes gives a table or a clear error', async () => {
  const { below, of } = seeded(7);
  for (const [name, file] of Object.entries(FILES)) {
    let refused = 0;
    for (let trial = 0; trial < 60; trial++) {
      const at = 4 + below(file.length - 16);
      const noise = Array.from({ length: 1 + below(6) }, () => below(256));
      const bytes = of([[file[at] ^ (1 << below(8))], noise, noise.map(() => 255)]);
      const found = await outcome(changed(file, at, bytes));
      if (!(found instanceof Error)) continue;
      assert.match(found.code, /^(invalid_data|too_large)$/, `${name} at ${at}: ${found.message}`);
      if (/damaged/.test(found.message)) ++refused;
    }
    assert.ok(refused > 10, `${name}: ${refused}`);
  }
});

const column_of = (file, name) =>
  parquetMetadata(new Uint8Array(file).buffer).row_groups[0].columns.find(
    ({ meta_data }) => meta_data.path_in_schema[0] === name,
  ).meta_data;

test('counts that would keep the reader busy for good are refused', async () => {
  const { plain } = FILES;
  const page = Number(column_of(plain, 'x').data_page_offset);
  // The levels are one run of 60 ones, after their length.
  const run = plain.indexOf(Buffer.of(2, 0, 0, 0, 120, 1), page) + 4;
  for (const [at, bytes] of [
    [run, [0xfe, 0xff, 0xff, 0xff, 0x07]],
    [run, [0xff, 0xff, 0xff, 0xff, 0x0f]],
    // The page's header ends before its sizes.
    [page + 2, [0]],
  ])
    await assert.rejects(read(changed(plain, at, bytes)), /Column "x" of the Parquet file is dam/);
  // The struct "s" has −1 fields.
  const fields = plain.lastIndexOf(Buffer.from('\x18\x01s\x15\x04')) + 4;
  await assert.rejects(read(changed(plain, fields, [1])), /damaged/);
});

test('with checksums, no change to a page’s values goes unnoticed', async () => {
  const file = FILES.checksums;
  const end = Number(column_of(file, 'big').data_page_offset);
  for (let at = end - 100; at < end; at++)
    await assert.rejects(read(changed(file, at, [file[at] ^ 1])), /Column "big"/);
});
