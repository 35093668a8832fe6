// The site around the lessons: its links, and the ways into it and out of it.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { after, test } from 'node:test';
import { LESSONS } from '../../tools/lessons_sources.mjs';
import { files_under } from '../../tools/shell.mjs';
import { PHONE, assert_axe_finds_nothing, swipe, tap } from '../support/access.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { open_lesson, verdict } from '../support/lesson.mjs';

const site = await start_browser();
after(site.close);

const PICTURE = / src="data:image\/svg\+xml,[^"]*"/;
const without_pictures = (path) => readFileSync(path, 'latin1').split(PICTURE).join('');

test('every address is relative, so that any folder can hold the site, and leads to a file', () => {
  const pages = files_under('dist/lessons', /\.html$/);
  assert.equal(pages.length, 2 * (LESSONS.length + 1));
  for (const page of pages) {
    for (const address of without_pictures(page).match(/(?<= (href|src)=")[^"#]+/g)) {
      assert.match(address, /^[\w.][\w./-]*$/, basename(page));
      assert.ok(existsSync(join(dirname(page), address)), `${address} in ${page}`);
    }
  }
});

test('the course is a small part of what the package and `copy` carry', () => {
  const files = files_under('dist/lessons', /\.\w+$/);
  const bytes = files.reduce(
    (sum, path) => sum + Buffer.byteLength(without_pictures(path), 'latin1'),
    0,
  );
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
});

test('each lesson has its figures as pictures, within 200 KB gzipped', () => {
  for (const page of files_under('dist/lessons', /\d\d[^/]*\.html$/)) {
    const html = readFileSync(page, 'latin1');
    assert.match(html, PICTURE, page);
    assert.ok(gzipSync(html).length < 200e3, page);
  }
});

test('the header leads to the contents in the reader’s language, and they to every lesson', async () => {
  const playground = await site.open({ locale: 'ko-KR' });
  const { page } = playground;
  await page.mouse.click(...(await playground.at('lessons')));
  await page.waitForURL('**/lessons/ko/index.html');
  await assert_axe_finds_nothing({ page });
  await page.getByRole('link', { name: 'English' }).click();
  await page.waitForURL('**/lessons/en/index.html');
  const addresses = (selector) =>
    page.locator(selector).evaluateAll((links) => links.map((link) => link.getAttribute('href')));
  const files = LESSONS.map((name) => `${name}.html`);
  assert.deepEqual(await addresses('.contents a'), files);

  await page.locator('.contents a').first().click();
  await page.locator('[rel=next]').click();
  await page.waitForURL(`**/en/${files[1]}`);
  assert.deepEqual(await addresses('.neighbours a'), [files[0], files[2]]);
  assert.deepEqual(await addresses('.language'), [`../ko/${files[1]}`]);
  await page.close();
});

const PROGRESS = 'cluster-playground lessons';
const solved_in = (page) =>
  page.locator('[data-lesson]:visible').evaluateAll((all) => all.map((b) => b.dataset.lesson));

/** The contents, with that text as the stored progress. */
async function open_contents(t, stored) {
  const page = await site.browser.newPage({ reducedMotion: 'reduce' });
  t.after(() => page.close());
  await page.goto(`${site.address}lessons/en/index.html`);
  await page.evaluate((entry) => localStorage.setItem(...entry), [PROGRESS, stored]);
  await page.reload();
  return page;
}

async function solve_first_lesson(page) {
  await page.locator('.contents a').first().click();
  const figure = new Playground(page, [], -1);
  await figure.element.scrollIntoViewIfNeeded();
  await figure.ready();
  await (await import(`../lessons/${LESSONS[0]}.mjs`)).solve(figure);
  assert.match(await verdict(figure), /^(Solved|성공)!/);
  await page.goBack();
}

test('each lesson has a picture of its own, whose every stroke is in its frame and has a colour', async (t) => {
  const page = await open_contents(t, '{}');
  const pictures = await page.locator('.contents svg').evaluateAll((all) =>
    all.map((svg) => {
      const { x, y, width, height } = svg.getBBox();
      const inside = x > 0 && y > 0 && x + width < 168 && y + height < 112 && width > 60;
      const inked = [...svg.children].every((path) => getComputedStyle(path).stroke !== 'none');
      return inside && inked && !svg.innerHTML.includes('NaN') && svg.innerHTML;
    }),
  );
  assert.equal(new Set(pictures.filter(Boolean)).size, LESSONS.length);
});

test('the contents remember what was solved, in either language, until the reader starts again', async (t) => {
  const fixture = readFileSync(new URL('../fixtures/lessons-1.json', import.meta.url), 'utf8');
  const page = await open_contents(t, fixture);
  assert.deepEqual(await solved_in(page), ['03-choosing-k', '05-dbscan']);
  await solve_first_lesson(page);
  await page.getByText(`solved 3 of the ${LESSONS.length}`).waitFor();
  await assert_axe_finds_nothing({ page });
  await page.getByRole('link', { name: '한국어' }).click();
  await page.getByText('3개를 풀었습니다').waitFor();
  assert.deepEqual(await solved_in(page), ['01-k-means', '03-choosing-k', '05-dbscan']);

  for (const [answer, left] of Object.entries({ dismiss: 3, accept: 0 })) {
    page.once('dialog', (dialog) => dialog[answer]());
    await page.locator('.progress button').click();
    await page.reload();
    assert.equal((await solved_in(page)).length, left);
  }
  await page.goto(`${site.address}lessons/en/${LESSONS[0]}.html`);
  await page.locator('#challenge').scrollIntoViewIfNeeded();
  const { score } = await page.locator('#challenge').evaluate(async (element) => {
    // The reader's points are still as they left them.
    await element.ready;
    element.reset();
    return element.check();
  });
  assert.equal(score, 0, 'the challenge has forgotten too');
});

test('damaged progress is replaced, and that of a later release is left alone', async (t) => {
  const later = '{"format":2,"solved":["05-dbscan"]}';
  for (const [stored, after] of [
    ['{"format":1,"solv', '{"format":1,"solved":["01-k-means"]}'],
    [later, later],
  ]) {
    const page = await open_contents(t, stored);
    assert.deepEqual(await solved_in(page), []);
    await solve_first_lesson(page);
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), PROGRESS), after);
  }
});

test('where the text tells a story, the figures name their axes in its language', async () => {
  for (const [lesson, language, names, axis] of [
    ['01-k-means', 'en', ['groups', 'hand', 'em', 'challenge'], /^Visits a month,Spend/],
    ['10-anomalies', 'ko', ['novelty', 'challenge'], /온도,.*진동$/],
  ]) {
    const { page, shown } = await open_lesson(site, lesson, language);
    for (const name of names) {
      const { element } = await shown(name);
      assert.match(await element.evaluate(({ state }) => String(state.columns)), axis, name);
    }
    await page.close();
  }
});

test('an embed has no way to the lessons', async () => {
  const embed = await site.open({ path: 'embed.html#controls=all' });
  await embed.reach('language');
  assert.equal(await embed.widget('language').count(), 1);
  assert.equal(await embed.widget('lessons').count(), 0);
  await embed.page.close();
});

test('a solved challenge passes axe-core, and opens in the playground as it stands', async () => {
  const { page, shown } = await open_lesson(site, LESSONS[0], 'ko');
  const figure = await shown('challenge');
  const { solve } = await import(`../lessons/${LESSONS[0]}.mjs`);
  await solve(figure);
  assert.match(await verdict(figure), /^(Solved|성공)!/);
  await assert_axe_finds_nothing({ page });
  await figure.click('back');
  const [points, narration] = [await figure.points(), await figure.text('narration')];

  await page.locator('.challenge a.open').click();
  await page.waitForURL('**/index.html#*');
  const playground = new Playground(page);
  await playground.ready();
  assert.deepEqual(await playground.points(), points);
  assert.equal(await playground.text('narration'), narration);
  assert.equal(await playground.widget('lessons').count(), 1);
  await page.close();
});

test('a figure’s folds are open in the playground too', async () => {
  const { page, shown } = await open_lesson(site, LESSONS[0], 'en');
  await shown('em');
  await page.locator('#em + figcaption a.open').click();
  await page.waitForURL('**/index.html#*');
  const playground = new Playground(page);
  await playground.ready();
  await playground.widget('chart.em').waitFor({ state: 'attached' });
  await page.close();
});

test('on a phone a finger solves the first challenge, and then scrolls on', async () => {
  const { page, shown } = await open_lesson(site, LESSONS[0], 'en', PHONE);
  const figure = await shown('challenge');
  assert.ok(await page.locator('.challenge .touch').isVisible());
  await tap(figure, 'tool.move');
  await swipe(figure, [await figure.place(1.5, 2), await figure.place(2.3, 3.4)]);
  await tap(figure, 'goal.check');
  await figure.widget('goal.feedback').getByText('Solved!').waitFor({ state: 'attached' });

  const { x, y } = await page.locator('.challenge .touch').boundingBox();
  await swipe(figure, [
    [x + 20, y + 10],
    [x + 20, y + 40],
  ]);
  const before = await page.evaluate(() => scrollY);
  await swipe(figure, [await figure.at('plot', 0.1, 0.1), await figure.at('plot', 0.1, 0.8)]);
  await page.waitForFunction((top) => scrollY < top - 50, before);
  await page.close();
});
