// A newcomer with a phone, who cannot hover.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, swipe, tap } from '../support/access.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';

const browser = await start_browser();
after(browser.close);

const SHORT_PHONE = { ...PHONE, viewport: { width: 360, height: 700 } };

test('the first screen says what clustering is, and leads to the lessons', async () => {
  const phone = await browser.open(SHORT_PHONE);
  assert.match(await phone.text('welcome'), /^Clustering finds groups/);
  await phone.page.touchscreen.tap(...(await phone.at('welcome.lessons')));
  await phone.page.waitForURL('**/lessons/en/index.html');
});

test('a link opens on its parameters, and a tap explains a name or a tool', async () => {
  const phone = await browser.open({ ...SHORT_PHONE, path: '#algorithm=dbscan&data=moons' });
  await phone.page.touchscreen.tap(...(await phone.at('eps', 0.03, -0.5)));
  await phone.ready();
  assert.match(await phone.text('tip'), /neighbourhood reaches/);
  await tap(phone, 'tool');
  assert.equal(await phone.widget('tip').count(), 0);
  await tap(phone, 'tool.option.3');
  assert.match(await phone.text('tip'), /remove them/);
});

test('a tap on a slider’s track moves it, in a column that scrolls too', async () => {
  const phone = await browser.open({
    ...SHORT_PHONE,
    path: '#algorithm=dbscan&data=moons&eps=0.1',
  });
  await phone.page.touchscreen.tap(...(await phone.at('eps', 0.95)));
  await phone.ready();
  assert.ok(Number(await phone.value('eps')) > 0.5);
  await phone.page.close();
});

test('a tap that slips still adds a point, where it began', async () => {
  const phone = await browser.open({ ...SHORT_PHONE, path: '#points=0,0+0,1+10,0+10,1&k=2' });
  const [x, y] = await phone.place(5, 2);
  await swipe(phone, [
    [x, y],
    [x + 5, y + 6],
  ]);
  await phone.ready();
  const points = await phone.points();
  assert.equal(points.length, 5);
  assert.ok(Math.hypot(points[4][0] - 5, points[4][1] - 2) < 0.1, String(points[4]));
  await phone.page.close();
});

/** Swipes 120 px up from a place, and says whether the page followed. It is then put back. */
async function scrolls_page(phone, [x, y]) {
  await swipe(phone, [
    [x, y],
    [x, y - 120],
  ]);
  await phone.ready();
  return phone.page.evaluate(() => [scrollY > 50, scrollTo(0, 0)][0]);
}

test('a tapped iframe leaves the page its scrolling, but for a pinch or a spray', async () => {
  const other = await start_host();
  const body = `<iframe src="${other.origin}/embed.html#points=0,0+0,1+10,0+10,1&k=2" width="100%" height="640"></iframe><p style="height: 3000px">`;
  const { origin } = await start_host({ files: { '/page.html': page_of(body, null) } });
  const page = await browser.browser.newPage(SHORT_PHONE);
  await page.goto(`${origin}/page.html`);
  const phone = Object.assign(new Playground(page.frameLocator('iframe')), { page });
  await phone.ready();
  await tap(phone, 'plot');
  assert.equal(await scrolls_page(phone, await phone.at('plot', 0.3, 0.9)), true);
  assert.equal((await phone.points()).length, 5);

  const span = async () => (await phone.place(10, 0))[0] - (await phone.place(0, 0))[0];
  const [before, [x, y]] = [await span(), await phone.at('plot')];
  await swipe(phone, ...[-1, 1].map((side) => [40, 80].map((away) => [x, y + side * away])));
  await phone.ready();
  assert.ok((await span()) > 1.5 * before);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);

  await tap(phone, 'tool');
  await tap(phone, 'tool.option.1');
  assert.equal(await scrolls_page(phone, await phone.at('plot', 0.3, 0.9)), false);
  assert.ok((await phone.points()).length > 8);
  assert.equal(await scrolls_page(phone, await phone.at('narration')), true);
  await page.close();
});

test('the panel of a tall embed scrolls to its end, and then the page does', async () => {
  const phone = await browser.open({
    ...SHORT_PHONE,
    html: '<cluster-playground panels="steps result elbow" readonly style="height: 640px"></cluster-playground><p style="height: 3000px">',
  });
  await tap(phone, 'plot');
  const scrolled = [];
  while (scrolled.length < 10 && !scrolled.at(-1))
    scrolled.push(await scrolls_page(phone, [20, 620]));
  assert.deepEqual([scrolled[0], scrolled.at(-1)], [false, true]);
  await phone.page.close();
});
