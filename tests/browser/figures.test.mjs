// What an author needs to replace a tutorial's figures: notes, large charts, presenting, pictures.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../tools/shell.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { shared_text, state } from '../support/sharing.mjs';

const browser = await start_browser();
after(browser.close);

const FIVE = 'points="1,1 1.5,2 4,5 5,7 3.5,5" init="1,1 5,7"';
const tag = (attributes) => `<cluster-playground ${attributes}></cluster-playground>`;
const notes = (...list) => `notes='${JSON.stringify(list)}'`;
const svg = (playground) => playground.element.evaluate((element) => element.svg());
const spoken = (playground) =>
  playground.element.locator('[data-id^="plot.note."]').allTextContents();

async function open(t, html, context) {
  const playground = await browser.open({ html, reducedMotion: 'reduce', ...context });
  t.after(() => playground.page.close());
  return playground;
}

test('notes keep to their steps, follow their points, and stay text', async (t) => {
  const list = notes(
    { at: 'B', text: '<b>**near**</b>', steps: '1-2' },
    { from: 'A', to: 'C', distance: true },
  );
  const post = await open(t, tag(`${FIVE} ${list} start-step="2" captions='{"2": "Mine <i>"}'`));
  assert.deepEqual(await spoken(post), [
    'Note at B. <b>**near**</b>',
    'The distance from A to C is 5.',
  ]);
  assert.equal(await post.text('narration'), 'Mine <i>');
  assert.match(await svg(post), /&#60;b&#62;\*\*near\*\*&#60;\/b&#62;/);
  await post.seek(3);
  assert.notEqual(await post.text('narration'), 'Mine <i>');
  await post.drag(await post.place(4, 5), await post.place(1, 4));
  const [[x, y], , [cx, cy]] = await post.points();
  const [, length] = /^The distance from A to C is (.+)\.$/.exec((await spoken(post)).at(-1));
  assert.ok(Math.abs(length - Math.hypot(cx - x, cy - y)) < 0.01 && length < 3.2, length);
});

test('a bad note gets a message, and the rest still show', async (t) => {
  for (const [bad, message] of [
    [{ at: 'Z' }, /Note 1 names the point "Z"/],
    [{ at: [1] }, /Note 1 needs "at"/],
    [{ at: 'A', radius: -1 }, /Note 1 has a wrong "radius"/],
    [{ at: 'A', steps: 'x' }, /steps are written as/],
  ]) {
    const post = await open(t, tag(`${FIVE} ${notes(bad, { at: [2, 3], radius: 1 })}`));
    assert.match(await post.text('notice'), message);
    assert.equal((await spoken(post)).length, 1);
  }
});

test('an author places a note with the tool, and Share carries it', async (t) => {
  const author = await open(t, tag(`${FIVE} controls="all"`));
  await author.click('tool.note');
  await author.click(await author.place(1.5, 2));
  await author.type('note.text', '여기 "보세요"');
  await author.drag(await author.place(5, 7), await author.place(4, 5));
  await author.type('note.caption', 'Done.');
  await author.click('note.window');
  const written = await state(author);
  assert.deepEqual(await spoken(author), ['Note at B. 여기 "보세요"', 'Arrow from D to C.']);
  await author.click('open.share');
  await author.click('share.tag');
  const reader = await open(
    t,
    /<cluster-playground.*/s.exec(await shared_text(author, /notes=/))[0],
  );
  assert.deepEqual(await spoken(reader), ['Note at B. 여기 "보세요"', 'Arrow from D to C.']);
  assert.deepEqual((await state(reader))['x-range'], written['x-range']);
  assert.ok(written['x-range']);
});

test('a fixed window stays, and a free one fits the marks', async (t) => {
  const post = await open(t, tag(`${FIVE} x-range="-20 20" y-range="0 8" readonly`));
  const plot = await post.widget('plot').boundingBox();
  const within = async (x, y) => {
    const [left, top] = await post.place(x, y);
    return (
      left > plot.x && left < plot.x + plot.width && top > plot.y && top < plot.y + plot.height
    );
  };
  const before = await post.place(0, 0);
  assert.ok((await within(-20, 0)) && (await within(20, 8)));
  await post.drag(await post.at('plot', 0.1, 0.1), await post.at('plot', 0.3, 0.3));
  assert.deepEqual(await post.place(0, 0), before);
  await post.set({
    'x-range': null,
    'y-range': null,
    init: null,
    algorithm: 'dbscan',
    eps: '4',
    'start-step': '1',
  });
  assert.ok(await within(1, -2.9));
});

test('a chart is the figure, with its line to drag, and any fold enlarges', async (t) => {
  const post = await open(
    t,
    tag('algorithm="dbscan" data="moons" figure="k-distance" controls="eps no-plot"'),
  );
  const chart = await post.widget('chart.k-distance').boundingBox();
  assert.ok(chart.width > 1000 && chart.height > 250, JSON.stringify(chart));
  assert.equal(await post.widget('plot').count(), 0);
  const eps = Number(await post.value('eps'));
  await post.drag(
    await post.at('chart.k-distance.guide.0'),
    await post.at('chart.k-distance', 0.5, 0.6),
  );
  assert.ok(Number(await post.value('eps')) < eps / 1.5);

  const page = await open(
    t,
    tag('algorithm="agglomerative" controls="all" panels="all" open="dendrogram"'),
  );
  await page.click('enlarge.dendrogram');
  assert.ok((await page.widget('chart.dendrogram').first().boundingBox()).width > 400);
  await page.click('figure.close');
  assert.equal((await state(page)).figure, undefined);
  await page.set({ figure: 'dendogram' });
  assert.match(await page.text('notice'), /dendogram/);
});

test('presenting doubles the text on a projector, and a clicker steps', async (t) => {
  const page = await browser.open({ first_visit: true, viewport: { width: 1920, height: 1080 } });
  t.after(() => page.page.close());
  const height = async () => (await page.widget('step').boundingBox()).height;
  const usual = await height();
  await page.click('present');
  await page.page.waitForFunction(() => document.fullscreenElement);
  await page.ready();
  assert.ok((await height()) >= 1.9 * usual);
  const start = parseInt(await page.position());
  for (const key of ['PageDown', 'ArrowRight', 'PageDown', 'PageUp']) {
    await page.page.keyboard.press(key);
    await page.ready();
  }
  assert.equal(parseInt(await page.position()), start + 2);
  await page.click('present.leave');
  await page.page.waitForFunction(() => !document.fullscreenElement);
  assert.equal(await height(), usual);
});

test('a picture has the names of the axes and the legend', async (t) => {
  const picture = await svg(await open(t, tag(`${FIVE} columns="Hours, Marks" start-step="2"`)));
  for (const words of ['Hours', 'Marks', 'centroid'])
    assert.ok(picture.includes(`>${words}<`), words);
});

test('render gives each tag a picture that shows without script, and names a tag that fails', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'render-'));
  const page = join(folder, 'post.html');
  writeFileSync(
    join(folder, 'cities.csv'),
    '도시,기온,강수량\n서울,12.8,1418\n東京,15,1500\n대구,14.5,1081\n',
  );
  const tags = [
    tag(`${FIVE} ${notes({ at: 'A', text: 'Start "here"' })}`),
    tag('lang="ko" src="cities.csv" k="2" style="height: 400px"'),
    tag('src="gone.csv"'),
  ];
  writeFileSync(page, `<meta charset="utf-8">\n${tags.join('\n')}`);
  const run = () =>
    spawnSync(process.execPath, [join(root, 'tools/cli.mjs'), 'render', page, page], {
      encoding: 'utf8',
    });
  const { status, stderr } = run();
  assert.deepEqual(
    [status, stderr.match(/line \d.*gone\.csv/g).map((line) => line[5])],
    [1, ['4']],
  );
  const html = readFileSync(page, 'utf8');
  run();
  assert.equal(readFileSync(page, 'utf8'), html);

  const still = await (await browser.browser.newContext({ javaScriptEnabled: false })).newPage();
  t.after(() => still.close());
  await still.setContent(html);
  const pictures = await still
    .locator('img')
    .evaluateAll((all) => all.map((img) => [img.naturalWidth > 0, img.height, img.alt]));
  assert.deepEqual(
    pictures.map((each) => each.slice(0, 2)),
    [
      [true, 520],
      [true, 400],
    ],
  );
  assert.match(pictures[0][2], /Start "here"/);
  assert.match(pictures[1][2], /[가-힣]/);
  const live = await open(t, html.split('\n')[1]);
  assert.equal(await live.page.locator('img').isVisible(), false);
  assert.equal((await live.element.boundingBox()).height, 520);
});

test('each figure of the gallery has its picture and its source, and starts without a message', async (t) => {
  const { page } = await browser.open({ path: 'gallery.html', reducedMotion: 'reduce' });
  t.after(() => page.close());
  const figures = await page.locator('section:has(cluster-playground > img):has(pre)').count();
  assert.equal(figures, await page.locator('cluster-playground').count());
  assert.ok(figures >= 14);
  for (let i = 0; i < figures; i++) {
    const figure = new Playground(page, [], i);
    await figure.element.scrollIntoViewIfNeeded();
    await figure.ready();
    assert.equal(await figure.widget('notice').count(), 0, `figure ${i}`);
  }
});
