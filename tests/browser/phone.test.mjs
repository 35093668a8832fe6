// A newcomer with a phone, who cannot hover.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { PHONE, swipe, tap } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';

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
