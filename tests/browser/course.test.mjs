// The site around the lessons: its links, and the ways into it and out of it.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { LESSONS } from '../../tools/lessons_sources.mjs';
import { files_under } from '../../tools/shell.mjs';
import { PHONE, assert_axe_finds_nothing } from '../support/access.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { open_lesson } from '../support/lesson.mjs';

const site = await start_browser();
after(site.close);

test('every address is relative, so that any folder can hold the site, and leads to a file', () => {
  const pages = files_under('dist/lessons', /\.html$/);
  assert.equal(pages.length, 2 * (LESSONS.length + 1));
  for (const page of pages) {
    for (const address of readFileSync(page, 'utf8').match(/(?<= (href|src)=")[^"#]+/g)) {
      assert.match(address, /^[\w.][\w./-]*$/, basename(page));
      assert.ok(existsSync(join(dirname(page), address)), `${address} in ${page}`);
    }
  }
});

test('the course is a small part of what the package and `copy` carry', () => {
  const files = files_under('dist/lessons', /\.\w+$/);
  const bytes = files.reduce((sum, path) => sum + statSync(path).size, 0);
  assert.ok(bytes < 1.5e6, `${bytes} bytes`);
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

test('an embed has no way to the lessons', async () => {
  const embed = await site.open({ path: 'embed.html#controls=all' });
  assert.equal(await embed.widget('language').count(), 1);
  assert.equal(await embed.widget('lessons').count(), 0);
  await embed.page.close();
});

test('a solved challenge passes axe-core, and opens in the playground as it stands', async () => {
  const { page, shown } = await open_lesson(site, LESSONS[0], 'ko');
  const figure = await shown('challenge');
  const { solve } = await import(`../lessons/${LESSONS[0]}.mjs`);
  await solve(figure);
  await page.locator('[data-verdict=solved]').waitFor();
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

test('a finger scrolls past a figure, also after stepping through it', async () => {
  const { page, shown } = await open_lesson(site, LESSONS[0], 'en', PHONE);
  const figure = await shown('hand');
  await page.touchscreen.tap(...(await figure.at('step')));
  await figure.ready();
  const session = await page.context().newCDPSession(page);
  const before = await page.evaluate(() => scrollY);
  const [x, y] = await figure.at('plot', 0.5, 0.9);
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  for (let moved = 20; moved <= 140; moved += 20) await touch('touchMove', { x, y: y - moved });
  await touch('touchEnd');
  await page.waitForFunction((top) => scrollY > top + 50, before);
  await page.close();
});
