// Rules for the TypeScript's imports, those of types included.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { test } from 'node:test';
import ts from 'typescript';
import { files_under, path_within, root } from '../../tools/shell.mjs';

// As in docs/architecture.md: a folder imports only from its own layer and those before it.
const LAYERS = [
  '. library worker tables',
  'scene',
  'jobs',
  'runtime',
  'storage homework',
  'services',
  'element',
  'iframe render scorm notebook',
];

const imports = new Map(
  files_under('web', /\.ts$/).map((path) => {
    const name = path_within(join(root, 'web'), path);
    const targets = ts
      .preProcessFile(readFileSync(path, 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => posix.join(dirname(name), fileName));
    return [name, targets];
  }),
);

test('imports follow the layers', () => {
  const layer = (name) =>
    LAYERS.findIndex((folders) => folders.split(' ').includes(dirname(name).split('/')[0]));
  assert.ok(imports.get('element/index.ts').includes('element/element.ts'));
  for (const [name, targets] of imports) {
    assert.notEqual(layer(name), -1, `${name} is in no layer`);
    for (const target of targets)
      assert.ok(layer(target) <= layer(name), `${name} imports ${target}`);
  }
});

test('no file imports itself, by any way round', () => {
  const sound = new Set();
  const visit = (name, way) => {
    assert.ok(!way.includes(name), [...way.slice(way.indexOf(name)), name].join(' -> '));
    if (!sound.has(name))
      for (const target of imports.get(name) ?? []) visit(target, [...way, name]);
    sound.add(name);
  };
  for (const name of imports.keys()) visit(name, []);
});
