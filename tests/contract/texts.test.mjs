import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dist, files_under } from '../../tools/shell.mjs';
import { read_texts } from '../../tools/texts.mjs';

const [english, korean] = [read_texts('en'), read_texts('ko')];
const keys = (texts) =>
  Object.keys(texts)
    .filter((key) => !key.startsWith('doc.'))
    .sort();
const slots = (text) => [...new Set(text.match(/(?<=\{)\w+(?=[!#@]?\})/g))].sort();

test('every text has a Korean translation with the same values', () => {
  assert.deepEqual(keys(korean), keys(english));
  for (const key of keys(english)) assert.deepEqual(slots(korean[key]), slots(english[key]), key);
});

test('every key that the code spells out has a text', () => {
  const known = Object.keys(english);
  const groups = new Set(known.map((key) => key.split('.')[0]));
  // The interface's widgets have ids that look like keys, so there only look-ups count.
  const pattern = (file) =>
    /\/src\/(ui|features)\//.test(file)
      ? /(?<=(texts\[|plain\(\{|heading\()")[a-z-]+(\.[\w-]+)+(?=")/g
      : /(?<=")[a-z-]+(\.[\w-]+)+(?=")/g;
  const missing = files_under('src', /\.[ch]pp$/)
    .flatMap((file) => readFileSync(file, 'utf8').match(pattern(file)) ?? [])
    .filter((key) => groups.has(key.split('.')[0]))
    // A key may be completed at either end.
    .filter((key) => !known.some((whole) => whole.startsWith(key) || whole.endsWith(`.${key}`)));
  assert.deepEqual(missing, []);
});

test('all that the playground offers has its plain words', () => {
  const { estimators, functions } = JSON.parse(readFileSync(join(dist, 'catalogue.json'), 'utf8'));
  const offered = [...estimators, ...functions].filter(({ id }) => id);
  // Each entry lists the keys of which one will do.
  const wanted = offered.flatMap(({ id, idea, code_lines = 0, parameters, options }) => [
    [`${id}.title`],
    ...(idea ? [[`idea.${idea}`], [`${id}.suits`]] : []),
    ...Array.from({ length: code_lines }, (_, line) => [`${id}.next.${line + 1}`]),
    ...(parameters ?? options)
      .filter((parameter) => parameter.offered)
      .map(({ name }) => [`${id}.name.${name}`, `name.${name}`]),
  ]);
  assert.deepEqual(
    wanted.filter((either) => !either.some((key) => key in english)),
    [],
  );
  for (const { id, kind, idea, best_data } of offered) {
    if (kind !== 'cluster' && kind !== 'detect') continue;
    assert.ok(idea, id);
    assert.ok(
      functions.some((data) => data.id === best_data && best_data),
      id,
    );
  }
});
