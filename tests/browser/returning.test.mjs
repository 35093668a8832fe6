// Coming back to the page: by a reload, from the lessons, or on another day.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { earlier, eventually, reload, reopen, set_state, state } from '../support/sharing.mjs';
import { choose_file, drop, says, use_table } from '../support/table_dialog.mjs';

const site = await start_browser();
after(site.close);

const calm = { reducedMotion: 'reduce' };
const PAIRS = '0,0 0,1 10,0 10,1';
const draw = async (playground) => playground.click(await playground.at('plot', 0.5, 0.8));

const in_korean = ({ element }) => element.locator('.frame[lang=ko]').waitFor();

async function start_afresh(playground) {
  await playground.click('open.scenes');
  await playground.click('scenes.new');
  await playground.widget('dialog').waitFor({ state: 'detached' });
}

test('twins keep their own edits, in iframes and in shadow roots', async () => {
  const scene = `k=2&points=${encodeURIComponent(PAIRS)}`;
  const other = await start_host();
  const iframe = (more = '') =>
    `<iframe src="${other.origin}/embed.html#${scene}${more}" width="600" height="420"></iframe>`;
  const shadowed = `<div><template shadowrootmode="open"><cluster-playground k="2" points="${PAIRS}" style="height: 400px"></cluster-playground></template></div>`;
  const body = iframe() + iframe() + iframe('&readonly') + shadowed + shadowed;
  const { origin } = await start_host({ files: { '/page.html': page_of(body) } });
  const page = await site.browser.newPage({ viewport: { width: 1280, height: 1800 }, ...calm });
  await page.goto(`${origin}/page.html`);
  const twins = [0, 1, 2].map((i) => new Playground(page.frameLocator(`iframe >> nth=${i}`)));
  for (const twin of twins) twin.page = page;
  twins.push(new Playground(page, [], 0), new Playground(page, [], 1));
  for (const twin of [twins[0], twins[4]]) {
    await twin.ready();
    await draw(twin);
  }
  await page.reload();
  const rows = [];
  for (const twin of twins)
    rows.push(await twin.ready().then(async () => (await twin.points()).length));
  assert.deepEqual(rows, [5, 4, 4, 4, 5]);
  await page.close();
});

test('a drawing is still there after the lessons, and a new tab says where it is', async () => {
  const tab = await site.open({ ...calm, first_visit: true });
  const { page } = tab;
  await set_state(tab, { points: PAIRS });
  await draw(tab);
  const points = await tab.points();
  await page.mouse.click(...(await tab.at('lessons')));
  await page.getByRole('link', { name: '한국어' }).click();
  await page.getByRole('link', { name: '플레이그라운드' }).click();
  await page.waitForURL(/(?<!lessons\/\w+)\/index\.html/);
  await tab.ready();
  assert.deepEqual(await tab.points(), points);
  await in_korean(tab);
  assert.equal(await tab.widget('notice').count(), 0);

  const later = new Playground(await page.context().newPage());
  await later.page.goto(site.address);
  await says(later, 'notice', 'Earlier work');
  await reopen(later, /5 points/);
  assert.deepEqual(await later.points(), points);
  assert.equal(await later.widget('notice').count(), 0);
  await page.context().close();
});

for (const path of ['', '#data=moons&lang=en', 'embed.html#data=moons&controls=all']) {
  test(`theme, language and layers survive a reload of /${path} without an edit`, async () => {
    const tab = await site.open({ ...calm, path, first_visit: true });
    await tab.set({ show: 'trails' });
    for (const id of ['theme', 'language']) await tab.click(id);
    await in_korean(tab);
    const before = await state(tab);
    for (let times = 0; times < 2; times++) {
      await reload(tab);
      await in_korean(tab);
      assert.equal(await tab.element.locator('.frame.dark').count(), 1);
      assert.deepEqual(await state(tab), before);
    }
    await tab.page.close();
  });
}

test('earlier work names its file or photo, and removing it can be undone', async () => {
  const tab = await site.open(calm);
  await drop(tab, '꽃.csv', 'a,b\n1,2\n2,1\n8,9\n9,8\n');
  await use_table(tab);
  const table = await state(tab);
  await start_afresh(tab);
  await tab.click('mode.photo');
  const picture = readFileSync(new URL('../fixtures/picture.png', import.meta.url));
  await choose_file(tab, 'photo.open', 'garden.png', picture);
  await tab.widget('photo.built_in').waitFor();
  await start_afresh(tab);
  const titles = await earlier(tab, /garden/);
  assert.match(titles[0], /^Photo, garden\.png/);
  assert.match(titles[1], /^k-means, 꽃\.csv \(4 rows\)/);

  const listed = () => tab.element.locator('.text[data-id^="earlier."]').allTextContents();
  for (const name of ['garden.png', '꽃.csv']) {
    for (let presses = 0; presses < 2; presses++) await tab.click('earlier.0.remove');
    await says(tab, 'scenes.note', name);
  }
  assert.deepEqual(await listed(), []);
  for (const count of [1, 2]) {
    await tab.click('scenes.undo');
    await eventually(listed, (now) => now.length === count);
  }
  assert.deepEqual(await listed(), titles);
  await reload(tab);
  await reopen(tab, /꽃/);
  assert.deepEqual(await state(tab), table);
  await reopen(tab, /garden/);
  // The picture's own size is known only from its file, which is kept beside the scene.
  await says(tab, 'photo.sizes', String(picture.readUInt32BE(16)));
  await tab.page.close();
});
