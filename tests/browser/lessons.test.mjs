// Each lesson as a reader meets it. tests/lessons has a file for each, with its facts and solution.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { LESSONS, markdown_of } from '../../tools/lessons_sources.mjs';
import { LANGUAGES } from '../../tools/texts.mjs';
import { PHONE, assert_axe_finds_nothing } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';
import { open_lesson, verdict } from '../support/lesson.mjs';
import { assert_printed, marked_numbers } from '../support/lesson_numbers.mjs';

const site = await start_browser();
after(site.close);

function assert_numbers(lesson, values) {
  const faults = [];
  for (const language of LANGUAGES) {
    const numbers = marked_numbers(markdown_of(lesson, language));
    for (const { printed, fact } of numbers) {
      try {
        assert_printed(printed, values[fact], `${fact} (${language})`);
      } catch (fault) {
        faults.push(fault.message);
      }
    }
    for (const name of Object.keys(values))
      if (!numbers.some(({ fact }) => fact === name)) faults.push(`${name} is not in ${language}`);
  }
  assert.deepEqual(faults, []);
}

for (const name of LESSONS) {
  test(name, async (t) => {
    const { facts, solve } = await import(`../lessons/${name}.mjs`);
    const lesson = await open_lesson(site, name, 'en');
    const { page, errors, figures, shown } = lesson;
    t.after(() => page.close());

    await t.test('every figure gives a result', async () => {
      for (const figure of Object.keys(figures).filter((each) => each !== 'exercise'))
        assert.notDeepEqual(await (await shown(figure)).result(), {}, figure);
    });

    await t.test('the challenge is unsolved until the reader solves it', async () => {
      const figure = await shown('challenge');
      assert.match(await verdict(figure), /^Not yet/);
      await solve(figure);
      assert.match(await verdict(figure), /^Solved! \S/);
      await figure.element.evaluate((element) => element.reset());
      assert.match(await verdict(figure), /^Not yet/);
    });

    if (figures.exercise) {
      await t.test('the exercise asks a question, and has marks to earn', async () => {
        const figure = await shown('exercise');
        const { score, max } = await figure.element.evaluate((element) => element.check());
        assert.ok(score === 0 && max > 0);
        assert.notEqual(await figure.text('question'), '');
      });
    }

    await t.test('every number is right', async () => assert_numbers(name, await facts(lesson)));

    await t.test('in Korean, on a phone, in the dark, it fits and passes axe-core', async (t) => {
      const korean = await open_lesson(site, name, 'ko', { ...PHONE, colorScheme: 'dark' });
      t.after(() => korean.page.close());
      await korean.shown(Object.keys(figures)[0]);
      const too_wide = await korean.page
        .locator('html, .formula')
        .evaluateAll((all) =>
          all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent),
        );
      assert.deepEqual(too_wide, []);
      // Markdown leaves these as they are where Korean letters touch punctuation.
      assert.doesNotMatch(await korean.page.locator('main').innerHTML(), /\*\*|\$/);
      await assert_axe_finds_nothing(korean);
      assert.deepEqual(korean.errors, []);
    });

    assert.deepEqual(errors, []);
  });
}
