// Exercises by hand, as a learner does them. Whether the questions are right is tested without a browser.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, assert_axe_finds_nothing, tap } from '../support/access.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { make_moves, moves_for } from '../support/homework.mjs';

const browser = await start_browser();
after(browser.close);

// F is 4.24 from centroid 0, and 2.24 from centroid 1.
const SIX = 'points="4,5 1,1 2,2 4,2 6,5 7,4" names="F A B C D E" init="1,2 6,4"';
const KINDS = [
  'algorithm="kmeans"',
  'algorithm="dbscan"',
  'algorithm="agglomerative" linkage="average"',
  'algorithm="mean-shift"',
  'algorithm="gaussian-mixture"',
  'task="silhouette"',
  'task="inertia"',
  'task="rand"',
];

async function open(t, attributes, context) {
  const html = `<html lang="en"><title>Homework</title><main><h1 style="font-size: 1em; margin: 0">Homework</h1><cluster-playground exercise="by-hand" ${attributes}></cluster-playground></main>`;
  const learner = await browser.open({ html, reducedMotion: 'reduce', ...context });
  t.after(() => learner.page.close());
  return learner;
}

const board = (learner) => learner.widget('board').getAttribute('aria-label');

async function grade(learner) {
  const { score, max, attempts } = await learner.element.evaluate((element) => element.check());
  return { score, max, attempts };
}

/** Gives up every question, and notes the moves that give each answer that is shown. */
async function answers_shown(learner) {
  const answers = [];
  while ((await learner.widget('show-me').count()) > 0) {
    const moves = await moves_for(learner);
    await learner.click('show-me');
    answers.push(moves(/^The answer is (.+?)\. /.exec(await learner.text('feedback'))[1]));
    await learner.click('next');
  }
  return answers;
}

/** By Tab and Enter alone. */
async function key_to(learner, id) {
  for (let tabs = 0; (await learner.focused()) !== id; tabs++) {
    assert.ok(tabs < 30, id);
    await learner.page.keyboard.press('Tab');
  }
  if (!id.endsWith('.value')) await learner.page.keyboard.press('Enter');
  await learner.ready();
}

for (const [i, kind] of KINDS.entries()) {
  test(`${kind} is solved on a phone and by keyboard, in both languages`, async (t) => {
    const shown = await open(t, `${kind} student="s${i}"`);
    const answers = await answers_shown(shown);
    const max = answers.length;
    assert.deepEqual(await grade(shown), { score: 0, max, attempts: 1 });
    for (const lang of ['en', 'ko']) {
      const by_finger = (lang === 'en') === (i % 2 === 0);
      const learner = await open(
        t,
        `${kind} student="s${i}" lang="${lang}"`,
        by_finger ? PHONE : {},
      );
      assert.equal(/[가-힣]/.test(await learner.text('question')), lang === 'ko');
      await make_moves(learner, answers.flat(), (id) => (by_finger ? tap : key_to)(learner, id));
      assert.deepEqual(await grade(learner), { score: max, max, attempts: 1 });
    }
  });
}

test('the points of src are awaited in words, and are asked about in their own units', async (t) => {
  const learner = await open(t, 'k="2"');
  const held = new Promise((resolve) => learner.page.route('**/people.csv', resolve));
  await learner.element.evaluate((element) => element.setAttribute('src', 'people.csv'));
  await learner.widget('narration').getByText('Reading people.csv').waitFor({ state: 'attached' });
  const body =
    'name,age,income\nAnn,23,902100\nBob,25,902401\nCy,47,906100\nDee,52,905803\nEd,,0\n';
  await (await held).fulfill({ body });
  await learner.ready();
  assert.match(await learner.text('question'), /nearest to Ann \(23, 902100\)/);
  const answers = await answers_shown(learner);
  await learner.click('new-points');
  await make_moves(learner, answers.flat());
  const max = answers.length;
  assert.deepEqual(await grade(learner), { score: max, max, attempts: 2 });

  await learner.page.route('**/lost.csv', (route) => route.fulfill({ status: 404 }));
  await learner.set({ src: 'lost.csv' });
  assert.equal(await learner.element.getByText('HTTP 404').count(), 1);
  const [said, notice] = await Promise.all(
    ['narration', 'notice'].map((id) => learner.widget(id).boundingBox()),
  );
  assert.ok(notice.y >= said.y + said.height);
});

test('a wrong answer is explained with the numbers, and earns no mark after a retry or a reload', async (t) => {
  const learner = await open(t, `${SIX} hint="Use <Pythagoras>"`);
  assert.doesNotMatch(await board(learner), /cluster/);
  assert.equal(await learner.element.locator('[data-id=plot], [data-id=narration]').count(), 0);
  await learner.click(await learner.place(1, 2));
  assert.match(
    await learner.text('feedback'),
    /F is 4\.24\d* from centroid 0, but only 2\.2\d* from centroid 1/,
  );
  assert.equal(await learner.text('hint'), 'Use <Pythagoras>');
  await assert_axe_finds_nothing(learner);
  await learner.click('retry');
  await learner.click(await learner.place(6, 4));
  await learner.click('option.0');
  await learner.click('option.1');
  await learner.page.reload();
  const again = new Playground(learner.page);
  await again.ready();
  assert.equal((await grade(again)).score, 1);
  assert.match(await again.text('question'), /nearest to C/);
});

test('a mean is tapped or typed, and what is no number costs no mark', async (t) => {
  const learner = await open(t, SIX);
  for (const centroid of [1, 0, 0, 1, 1, 1]) await learner.click(`option.${centroid}`);
  await learner.click('answer.check');
  assert.match(await learner.text('answer.rule'), /Fill in/);
  await learner.type('answer.0', 'two');
  assert.match(await learner.text('answer.rule'), /"two" is no number/);
  await learner.click(await learner.place(1.6, 1.4));
  await learner.click('answer.check');
  assert.equal((await grade(learner)).score, 7);
  await learner.type('answer.0', '5,5');
  await learner.type('answer.1', '4');
  await learner.click('answer.check');
  assert.match(await learner.text('feedback'), /^Not quite\. The answer is \(5\.25, 4\)/);
  assert.equal((await grade(learner)).score, 7);
});

test('progress in format 1 opens, and that of other points does not', async (t) => {
  const learner = await open(t, SIX);
  const restore = async (text) => {
    await learner.element.evaluate((element, given) => void (element.progress = given), text);
    await learner.ready();
    return grade(learner);
  };
  for (const text of [
    '1h 0 1 rrr',
    '1h 0 24443 rxr',
    '1h -1 24443 r',
    `1h 0 24443 ${'r'.repeat(99)}`,
    '2',
  ])
    assert.equal((await restore(text)).score, 0, text);
  const { score, attempts } = await restore('1h 2 24443 rwr');
  assert.deepEqual([score, attempts], [2, 3]);
  assert.match(await learner.text('question'), /nearest to C/);
});

test('a student always gets the same points, and New points gives others', async (t) => {
  const learner = await open(t, 'student="민수"');
  const first = await board(learner);
  await learner.set({ student: '지영' });
  assert.notEqual(await board(learner), first);
  await learner.set({ student: '민수' });
  assert.equal(await board(learner), first);
  await learner.click('new-points');
  assert.notEqual(await board(learner), first);
  assert.equal((await grade(learner)).attempts, 2);
  await learner.set({ algorithm: 'spectral' });
  assert.match(await learner.text('problem'), /has no by-hand exercise/);
});

test('a tap on a centroid’s old place is wrong, however little it moves', async (t) => {
  const learner = await open(t, 'points="0,0 1,0 12,0 12,2" init="0.2,0 12,1"');
  for (const centroid of [0, 0, 1, 1]) await learner.click(`option.${centroid}`);
  await learner.click(await learner.place(0.2, 0));
  await learner.click('answer.check');
  assert.match(await learner.text('feedback'), /^Not quite/);
});

test('another mode does not take the place of the exercise', async (t) => {
  const learner = await open(t, `${SIX} mode="photo" controls="all"`);
  assert.equal(await learner.widget('question').count(), 1);
  assert.equal(await learner.widget('mode.explore').getAttribute('aria-pressed'), 'true');
  assert.equal(await learner.widget('mode.photo').count(), 0);
});
