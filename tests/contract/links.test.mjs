// The link parser, outside a browser: whatever it is given, it reads or refuses.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../tools/shell.mjs';
import { packed } from '../support/sharing.mjs';
import { seeded_random } from '../support/random.mjs';

const { outputFiles } = await build({
  stdin: {
    contents:
      "export * from './link.ts'; export * from './scene_form.ts'; export * from '../jobs/scenes.ts';",
    resolveDir: join(root, 'web/scene'),
  },
  bundle: true,
  write: false,
  format: 'esm',
});
const { SCENE_JOBS, read_fragment, write_fragment, to_state, Refusal } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

const random = seeded_random(1);
const any = (items) => items[Math.floor(random() * items.length)];
const read = (fragment) => read_fragment(fragment, SCENE_JOBS.read_packed);
const refused = (fragment, reason) => assert.rejects(read(fragment), { reason });

const scene = {
  format: 1,
  algorithm: 'kmeans',
  init: 'k-means++',
  controls: 'k tools',
  points: Array.from({ length: 50 }, () => [random() * 10 ** (random() * 400 - 300), -random()]),
  names: Array.from({ length: 50 }, () => any(['', 'a&b=c#d', '"<b>"', '군집 😀', '1'])),
  table: { columns: ['x', 'y'], cells: [['1', 'NA']] },
};

test('a link gives back every number and every letter', async () => {
  const fragment = await write_fragment(scene);
  assert.match(fragment, /^[\w%&=+.*-]+$/);
  assert.deepEqual(to_state(await read(fragment)), scene);
});

test('a link cut short anywhere is refused', async () => {
  for (const state of [scene, { format: 1, algorithm: 'dbscan', data: 'moons', eps: '0.25' }]) {
    const fragment = await write_fragment(state);
    for (let end = 1; end < fragment.length; end++)
      await refused(fragment.slice(0, end), 'broken_link');
  }
});

test('a link may be edited by hand, or end in a sentence’s punctuation', async () => {
  const fragment = await write_fragment({ format: 1, data: 'moons', eps: '0.25' });
  assert.deepEqual(await read(fragment.replace('0.25', '1')), { data: 'moons', eps: '1' });
  assert.deepEqual(await read(`${fragment}&k=2`), { data: 'moons', eps: '0.25', k: '2' });
  assert.deepEqual(await read(`${fragment}).`), { data: 'moons', eps: '0.25' });
  assert.deepEqual(await read('format=1&algorithm=dbscan'), { algorithm: 'dbscan' });
});

test('a link of the first release that has lost its points is refused', async () => {
  const { fragment } = JSON.parse(
    readFileSync(join(root, 'tests/fixtures/format-1/expected.json')),
  ).find((link) => link.fragment?.includes('packed='));
  assert.ok((await read(fragment)).points);
  for (let end = fragment.indexOf('labels=') + 7; end < fragment.length; end++)
    await refused(fragment.slice(0, end), 'broken_link');
  const photo = 'format=1&algorithm=kmeans&data=blobs&random-state=0&mode=photo&photo-k=8';
  await refused(photo, 'broken_link');
  assert.equal((await read(`${photo}&photo=palace`)).photo, 'palace');
});

test('huge, deep and newer links are refused', async () => {
  await refused(packed(Buffer.alloc(50e6, ' ')), 'huge_link');
  await refused(`eps=${'1'.repeat(2e6)}`, 'huge_link');
  await refused(packed(`{"points":${'['.repeat(1e5)}${']'.repeat(1e5)}}`), 'broken_link');
  await refused(Array.from({ length: 5000 }, (_, i) => `a${i}=1`).join('&'), 'broken_link');
  await refused(packed(JSON.stringify({ names: Array(1e6).fill({}) })), 'broken_link');
  await refused('format=2&eps=1', 'newer');
  await refused('format=x', 'broken_link');
});

test('mangled links are read or refused, and nothing else', async () => {
  const pieces = [...'%&=#[]{}",:-+\\\0', '%ff', 'null', '1e999', '"__proto__"', 'format', '[[['];
  const mangle = (text) => {
    for (let edits = 1 + Math.floor(random() * 3); edits > 0; edits--) {
      const at = Math.floor(random() * text.length);
      text = text.slice(0, at) + any([...pieces, '']) + text.slice(at + any([0, 1, 1, 20]));
    }
    return text;
  };
  const [fragment, json] = [await write_fragment(scene), JSON.stringify(scene)];
  const counts = { read: 0, refused: 0 };
  for (let trial = 0; trial < 900; trial++) {
    const given = [mangle(fragment), packed(mangle(json)), mangle('k=3&names=["a"]')][trial % 3];
    try {
      JSON.stringify(to_state(await read(given)));
      counts.read++;
    } catch (error) {
      assert.ok(error instanceof Refusal, `${error} from ${given}`);
      counts.refused++;
    }
  }
  assert.ok(counts.read > 100 && counts.refused > 100, JSON.stringify(counts));
  assert.deepEqual(Object.keys(Object.prototype), []);
});
