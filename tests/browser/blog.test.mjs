// A Korean blog post: small named data, few controls, and a narrow column.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';
import { shared_text } from '../support/sharing.mjs';
import { downloaded } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);

const CITIES =
  '서울 인천 수원 춘천 강릉 대관령 대전 청주 광주 목포 대구 부산 제주 서귀포 울산 포항 전주'.split(
    ' ',
  );
const tag = (attributes) => `<cluster-playground ${attributes}></cluster-playground>`;
const named = (points) => `lang="ko" names="${CITIES.join(' ')}" points="${points.join(' ')}"`;

async function open(t, html, context) {
  const playground = await browser.open({ html, reducedMotion: 'reduce', ...context });
  t.after(() => playground.page.close());
  return playground;
}

const present = (playground, ...ids) => Promise.all(ids.map((id) => playground.widget(id).count()));

test('the playback bar can stand alone or be left out, and then no sentence names it', async (t) => {
  const post = await open(t, tag('algorithm="dbscan" start-step="0" controls="playback"'));
  assert.deepEqual(await present(post, 'play', 'eps'), [1, 0]);
  assert.match(await post.text('narration'), /Press the coloured button/);
  for (const [controls, sliders] of Object.entries({ 'eps no-playback': 1, none: 0 })) {
    await post.set({ controls });
    assert.deepEqual(await present(post, 'play', 'eps'), [0, sliders]);
    assert.equal(await post.text('narration'), 'Nothing has happened yet.');
  }
});

test('Share can leave the playback bar out, and gives panels a taller iframe', async (t) => {
  const author = await open(t, tag('algorithm="dbscan" controls="all"'));
  await author.click('open.share');
  await author.click('share.iframe');
  for (const word of ['playback', 'tools', 'min-samples']) await author.click(`share.tick.${word}`);
  await shared_text(author, /controls=eps\+no-playback&.*height="520"/);
  await author.click('share.tick.steps');
  await shared_text(author, /panels=steps.*height="680"/);
});

test('panels make a narrow element taller, unless its author has set a height', async (t) => {
  const { page } = await open(
    t,
    `${tag('panels="elbow"')}<div style="width: 680px">
      ${['panels="elbow"', '', 'panels="none"', 'panels="all" controls="all"'].map(tag).join('')}
      ${tag('panels="elbow" style="height: 300px"')}</div>`,
  );
  const heights = (elements) => elements.map((each) => [each.offsetHeight, each.scrollHeight]);
  assert.deepEqual(
    await page.locator('cluster-playground').evaluateAll(heights),
    [520, 760, 520, 520, 680, 300].map((height) => [height, height]),
  );
});

test('a dendrogram spells out its leaves’ names, beside the plot and on a phone', async (t) => {
  const points = CITIES.map((_, i) => [i * i, i % 3]);
  for (const context of [{}, PHONE]) {
    const html = tag(`${named(points)} algorithm="agglomerative" panels="dendrogram"`);
    const post = await open(t, html, context);
    const leaves = await post.text('chart.dendrogram.leaves');
    assert.deepEqual(leaves.split(', ').sort(), CITIES.toSorted());
  }
});

/** Where the exported plot has the names, of points on a grid with this pitch between two far ones. */
async function name_boxes(t, pitch) {
  const points = CITIES.map((_, i) =>
    i < 2 ? [20 * i, 20 * i] : [(i % 5) * pitch, 8 + (i * pitch) / 6],
  );
  const post = await open(t, tag(`${named(points)} controls="all"`));
  const svg = String(await downloaded(post, 'export', 'export.svg'));
  return [...svg.matchAll(/<text x='(.+?)' y='(.+?)'[^>]*textLength='(.+?)'[^>]*>(.+?)</g)]
    .filter((match) => CITIES.includes(match[4]))
    .map(([, x, y, width, name]) => ({ name, left: +x, right: +x + +width, y: +y }));
}

test('names never run into each other, and are left out only where there is no room', async (t) => {
  const [close, crowded] = [await name_boxes(t, 1.6), await name_boxes(t, 0)];
  assert.equal(close.length, CITIES.length);
  assert.ok(crowded.length > 5 && crowded.length < CITIES.length, `${crowded.length}`);
  for (const boxes of [close, crowded]) {
    for (const [i, a] of boxes.entries()) {
      for (const b of boxes.slice(0, i)) {
        const apart = a.right <= b.left || b.right <= a.left || Math.abs(a.y - b.y) >= 13;
        assert.ok(apart, `${a.name} and ${b.name}`);
      }
    }
  }
});
