// Rules of the source tree that the compiler does not enforce.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { files_under, path_within, root } from '../../tools/shell.mjs';

const sources = files_under('src', /\.[ch]pp$/).map((path) => ({
  name: path_within(join(root, 'src'), path),
  text: readFileSync(path, 'utf8'),
}));

// The layers of docs/architecture.md: a folder includes only its own layer and those before it.
const LAYERS = {
  engine: [
    'core',
    'texts',
    'protocol',
    'parallel',
    'declaration',
    'linalg',
    'spatial',
    'data metrics cluster reduce classify anomaly',
    'calls',
    'pipeline',
    'analysis',
    'engine',
    'editions',
  ],
  page: ['core', 'texts', 'protocol', 'app', 'ui', 'features'],
};

test('includes follow the layers', () => {
  const folders = new Set(sources.map(({ name }) => name.split('/')[0]));
  const may_include = (from, to) =>
    Object.values(LAYERS).some((layers) => {
      const [upper, lower] = [from, to].map((folder) =>
        layers.findIndex((layer) => layer.split(' ').includes(folder)),
      );
      return lower >= 0 && lower <= upper;
    });
  const wrong = sources
    .filter(({ name }) => !name.startsWith('bindings/'))
    .flatMap(({ name, text }) =>
      (text.match(/(?<=#include ")\w+(?=\/)/g) ?? [])
        .filter((to) => folders.has(to) && !may_include(name.split('/')[0], to))
        .map((to) => `${name} includes ${to}`),
    );
  assert.deepEqual(wrong, []);
});

// A mistyped name would read as nothing, where a mistyped member does not compile.
test('declarations read their arguments through bound members', () => {
  const wrong = sources.filter(
    ({ name, text }) =>
      name.endsWith('declaration.cpp') && /(arguments|attributes)\["\w+"\]/.test(text),
  );
  assert.deepEqual(
    wrong.map(({ name }) => name),
    [],
  );
});
