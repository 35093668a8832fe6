// Nothing that a person does by accident destroys their work.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import {
  earlier,
  eventually,
  follow,
  reload,
  reopen,
  set_state,
  state,
} from '../support/sharing.mjs';

const browser = await start_browser();
after(browser.close);

const calm = { reducedMotion: 'reduce' };
const tab = await browser.open(calm);
const rows = (playground) => playground.element.evaluate((element) => element.points.shape[0]);
const draw = async (playground, across) =>
  playground.click(await playground.at('plot', across, 0.93));

test('a reload straight after an edit keeps it, with the step and the theme', async () => {
  await tab.click('theme');
  await draw(tab, 0.1);
  await tab.click('back');
  const before = await state(tab);
  await reload(tab);
  assert.deepEqual(await state(tab), before);
  assert.equal(await rows(tab), 401);
  await tab.reach('theme');
  assert.equal(await tab.text('theme'), 'Light theme');
  await tab.page.keyboard.press('Escape');
});

test('a link leaves the work to go back to, and its own edits survive a reload', async () => {
  await follow(tab, 'algorithm=dbscan&data=moons&n-samples=50');
  assert.match(await tab.text('notice'), /earlier work is kept/);
  await tab.page.goBack();
  await eventually(
    () => rows(tab),
    (count) => count === 401,
  );
  await follow(tab, 'algorithm=dbscan&data=moons&n-samples=60');
  await draw(tab, 0.1);
  assert.doesNotMatch(tab.page.url(), /#/);
  await reload(tab);
  assert.equal(await rows(tab), 61);
  await reopen(tab, /k-means, 401 points/);
  assert.equal(await rows(tab), 401);
});

test('a duplicated tab and its original do not overwrite each other', async () => {
  await draw(tab, 0.2);
  await earlier(tab, /401 points/);
  await tab.click('dialog.close');
  // A tab opened by a script gets a copy of the session storage, as a duplicate does.
  const opened = tab.page.context().waitForEvent('page');
  await tab.page.evaluate(() => void open(location.href));
  const twin = new Playground(await opened);
  await eventually(() => twin.widget('plot').count());
  await twin.ready();
  assert.equal(await rows(twin), 402);
  await draw(twin, 0.3);
  await earlier(twin, /402 points/);
  await twin.page.close();
  await reload(tab);
  assert.equal(await rows(tab), 402);
  await earlier(tab, /403 points/);
  await tab.click('dialog.close');
});

test('points that were cleared outlast the undo history, until they are removed', async () => {
  await draw(tab, 0.4);
  await draw(tab, 0.5);
  await earlier(tab, /403 points/);
  await tab.click('dialog.close');
  await tab.click('clear');
  await reload(tab);
  assert.equal(await rows(tab), 0);
  const titles = await earlier(tab, /404 points/);
  assert.match(titles[0], /404 points/);
  await tab.click('earlier.0.remove');
  await tab.click('earlier.0.remove');
  await eventually(
    () => tab.text('earlier.0'),
    (title) => title === titles[1],
  );
  await tab.click('dialog.close');
});

test('a scene too large for session storage survives a reload', async () => {
  await tab.element.evaluate((element) => {
    element.state = { k: 1, 'n-init': 1 };
    element.points = { data: new Float64Array(2e5).map((_, i) => Math.sin(i)), shape: [1e4, 20] };
  });
  await earlier(tab, /points/);
  await reload(tab);
  assert.equal(
    await tab.element.evaluate((element) => element.points.data.at(-1)),
    await tab.page.evaluate(() => Math.sin(2e5 - 1)),
  );
});

test('when storage is full the page says so, and asks before it is left', async () => {
  await tab.page.evaluate(() => {
    const refuse = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    IDBObjectStore.prototype.put = Storage.prototype.setItem = refuse;
  });
  await set_state(tab, { points: '1,1 2,2 3,3' });
  await draw(tab, 0.5);
  await tab.widget('notice').waitFor();
  assert.match(await tab.text('notice'), /blocked or full/);
  const asked = tab.page.waitForEvent('dialog');
  await tab.page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  assert.equal(await rows(tab), 4);
});

test('an embed keeps a reader’s edits, apart from its twin’s, until it is reset', async () => {
  const tag =
    '<cluster-playground algorithm="dbscan" data="moons" n-samples="50" eps="0.3"></cluster-playground>';
  const embed = await browser.open({ ...calm, html: tag + tag });
  const twin = new Playground(embed.page, embed.errors, 1);
  const take_out_and_put_back = async (eps) => {
    await embed.element.evaluate(async (element, value) => {
      element.remove();
      await new Promise((resolve) => setTimeout(resolve, 20));
      if (value) element.setAttribute('eps', value);
      document.body.prepend(element);
    }, eps);
    await embed.ready();
  };
  await take_out_and_put_back();
  assert.equal(await embed.widget('reset').count(), 0);
  await draw(embed, 0.1);
  await reload(embed);
  await twin.ready();
  assert.deepEqual([await rows(embed), await rows(twin)], [51, 50]);
  await take_out_and_put_back('0.4');
  assert.deepEqual([await rows(embed), await embed.value('eps')], [51, '0.4']);
  await embed.click('reset');
  assert.deepEqual([await rows(embed), await embed.value('eps')], [50, '0.4']);
  await reload(embed);
  assert.deepEqual([await rows(embed), await embed.value('eps')], [50, '0.3']);
});

test('embed.html keeps edits for each link', async () => {
  const embed = await browser.open({ ...calm, path: 'embed.html#data=moons&n-samples=50' });
  await draw(embed, 0.1);
  await follow(embed, 'data=moons&n-samples=70');
  assert.equal(await rows(embed), 70);
  await follow(embed, 'data=moons&n-samples=50');
  assert.equal(await rows(embed), 51);
});

test('what the first release saved by itself opens whole', async () => {
  const saved = String(
    readFileSync(new URL('../fixtures/format-1/autosave.json', import.meta.url)),
  );
  const later = await browser.open(calm);
  await later.page.evaluate(async (text) => {
    const { stores } = JSON.parse(text, (_, value) =>
      value?.Float64Array ? Float64Array.from(value.Float64Array) : value,
    );
    const done = (request) =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opening = indexedDB.open('cluster-playground', 1);
    opening.onupgradeneeded = () =>
      Object.keys(stores).forEach((name) => opening.result.createObjectStore(name));
    const database = await done(opening);
    for (const [name, records] of Object.entries(stores)) {
      for (const [key, record] of Object.entries(records))
        await done(database.transaction(name, 'readwrite').objectStore(name).put(record, key));
    }
  }, saved);
  await reopen(later, /DBSCAN, 6 points/);
  const expected = JSON.parse(saved);
  assert.deepEqual(await state(later), expected.state);
  assert.deepEqual((await later.result()).labels_, expected.labels);
});
