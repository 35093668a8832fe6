// A newcomer with a phone, who cannot hover.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, swipe, tap } from '../support/access.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';

const browser = await start_browser();
after(browser.close);

const SHORT_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

test('the first screen says what clustering is, and leads to the lessons', async () => {
  const phone = await browser.open({ ...SHORT_PHONE, first_visit: true });
  assert.match(await phone.text('invitation'), /Clustering finds groups/);
  await phone.page.touchscreen.tap(...(await phone.at('invitation.lessons')));
  await phone.page.waitForURL('**/lessons/en/index.html');
});

test('a link opens on its parameters, and a tap explains a name or a tool', async () => {
  const phone = await browser.open({ ...SHORT_PHONE, path: '#algorithm=dbscan&data=moons' });
  await phone.page.touchscreen.tap(...(await phone.at('eps', 0.03, -0.5)));
  await phone.ready();
  assert.match(await phone.text('tip'), /neighbourhood reaches/);
  await tap(phone, 'others');
  assert.equal(await phone.widget('tip').count(), 0);
  assert.match(await phone.text('pick.tool.erase.about'), /remove them/);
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

  await tap(phone, 'others');
  await tap(phone, 'pick.tool.spray');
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

test('at 360 × 640 the main slider is wholly on the screen', async () => {
  const phone = await browser.open({ ...SHORT_PHONE, path: '#data=moons' });
  for (const lang of ['en', 'ko']) {
    for (const [algorithm, slider] of [
      ['kmeans', 'n-clusters'],
      ['dbscan', 'eps'],
    ]) {
      await phone.set({ lang, algorithm });
      const { y, height } = await phone.widget(slider).boundingBox();
      assert.ok(height >= 34 && y + height <= 640, `${algorithm} in ${lang}: ${y} + ${height}`);
    }
  }
  await phone.page.close();
});

test('an iframe with a panel keeps a plot of 200 px, and its sliders and chart can be reached', async () => {
  const phone = await browser.open({
    ...PHONE,
    path: 'embed.html#algorithm=dbscan&data=moons&eps=0.1&panels=k-distance',
  });
  const box = (id) => phone.widget(id).boundingBox();
  for (const height of [680, 520]) {
    await phone.page.setViewportSize({ width: 328, height });
    await phone.ready();
    assert.ok((await box('plot')).height >= 200, `at ${height} px`);
  }
  await phone.page.touchscreen.tap(...(await phone.at('eps', 0.95)));
  await phone.ready();
  assert.ok(Number(await phone.value('eps')) > 0.3);
  await tap(phone, 'narration');
  await swipe(phone, [
    [6, 510],
    [6, 300],
  ]);
  await phone.ready();
  assert.ok((await box('chart.k-distance')).height > 100);
  await phone.page.close();
});
