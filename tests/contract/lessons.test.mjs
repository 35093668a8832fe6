// The course's sources. tests/browser/lessons.test.mjs checks the values of their numbers.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { LESSONS, course, figures_of, markdown_of } from '../../tools/lessons_sources.mjs';
import { LANGUAGES } from '../../tools/texts.mjs';
import { assert_printed, marked_numbers, unmarked_numbers } from '../support/lesson_numbers.mjs';

test('every page is in both languages', () => {
  const pages = [...LESSONS, 'index'].map((name) => `${name}.md`);
  for (const language of LANGUAGES) assert.deepEqual(readdirSync(join(course, language)), pages);
});

for (const lesson of LESSONS) {
  const texts = LANGUAGES.map((language) => markdown_of(lesson, language));

  test(`${lesson}: every number names its fact, and both languages state the same facts`, () => {
    assert.deepEqual(texts.flatMap(unmarked_numbers), []);
    const [en, ko] = texts.map((text) => new Set(marked_numbers(text).map(({ fact }) => fact)));
    assert.deepEqual(ko, en);
  });

  test(`${lesson}: both languages show its two to four figures, and then its challenge`, async () => {
    const names = Object.keys(await figures_of(lesson));
    const shown = names.filter((name) => name !== 'exercise');
    assert.ok(shown.length >= 3 && shown.length <= 5);
    for (const text of texts)
      assert.deepEqual(text.match(/(?<=\{% figure ")[\w-]+|(?<=\{% )(exercise|challenge)/g), names);
  });
}

test('a number without a mark is found, wherever it is', () => {
  for (const text of ['of 12 points', '| 0.5 |', '$x = 2.5$', '$3x$', '점 7개', 'Seven', 'it{#a}'])
    assert.equal(unmarked_numbers(text).length, 1, text);
  assert.equal(unmarked_numbers('[lesson 2](03-k.html)').length, 1);
  assert.deepEqual(unmarked_numbers('1. $x^2$, (1, −2.5){#a}, [3강](03-k.html), 세{#b} 개'), []);
});

test('a number must match to its last printed digit', () => {
  for (const [printed, right, wrong] of [
    ['1,149.6', 1149.618, 1149.66],
    ['−0.50', -0.504, 0.5],
    ['20%', 0.204, 20],
    ['(1, 2.5)', [1, 2.5], [1, 2.5, 3]],
    ['일곱', 7, 7.2],
    ['0', 0, undefined],
  ]) {
    assert.deepEqual(marked_numbers(`a ${printed}{#b}`), [{ printed, fact: 'b' }]);
    assert_printed(printed, right, 'right');
    assert.throws(() => assert_printed(printed, wrong, 'wrong'), /the text says/);
  }
});
