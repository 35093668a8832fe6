// A failure that has passed leaves no trace.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { earlier, eventually } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

const TAG = '<cluster-playground points="0,0 0,1 10,0 10,1" k="2"></cluster-playground>';
const host = await start_host({
  files: {
    '/page.html': page_of(TAG),
    '/compare.html': page_of(TAG.replace('k=', 'mode="compare" k=')),
  },
});

/** A page whose `file` fails to load until `mend` is called. */
async function without(t, file, path = '/page.html') {
  const page = await site.browser.newPage();
  t.after(() => page.close());
  await page.route(`**/${file}`, (route) => route.abort());
  await page.goto(host.origin + path);
  await page.getByRole('alert').getByText('could not be loaded').waitFor({ state: 'attached' });
  return { guest: new Playground(page), mend: () => page.unroute(`**/${file}`) };
}

test('an element whose download failed starts by itself once it can', async (t) => {
  const { guest, mend } = await without(t, 'ui.wasm');
  await mend();
  await guest.widget('plot').waitFor({ state: 'attached' });
  assert.equal(await guest.page.getByText('could not be loaded').count(), 0);
  assert.equal((await guest.result()).inertia_, 1);
});

test('a script may try again at once, and what it set meanwhile is kept', async (t) => {
  const { guest, mend } = await without(t, 'offer.bin');
  await assert.rejects(guest.ready());
  await guest.element.evaluate((element) => (element.points = '0,0 0,2 10,0 10,2'));
  await mend();
  assert.equal((await guest.result()).inertia_, 4);
});

test('a mode whose code failed to load says so, and shows once it has come', async (t) => {
  const { guest, mend } = await without(t, 'ui-rest.wasm', '/compare.html');
  await assert.rejects(guest.ready());
  await mend();
  await guest.ready();
  await guest.widget('plot.1').waitFor({ state: 'attached' });
  assert.equal(await guest.page.getByText('could not be loaded').count(), 0);
});

for (const [how, close] of Object.entries({
  'has closed its connection': (page) => page.evaluate(() => window.connection.close()),
  'was deleted': (page) =>
    page.evaluate(
      () =>
        new Promise((resolve, reject) =>
          Object.assign(indexedDB.deleteDatabase('cluster-playground'), {
            onsuccess: () => resolve(),
            onblocked: () => reject(new Error('blocked')),
          }),
        ),
    ),
})) {
  test(`autosave goes on after IndexedDB ${how}`, async () => {
    const tab = await site.open({ reducedMotion: 'reduce' });
    await tab.page.evaluate(() => {
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...args) {
        return transaction.apply((window.connection = this), args);
      };
    });
    await tab.set({ points: '1,1 2,2 5,5 '.repeat(2) });
    await eventually(() => tab.page.evaluate(() => 'connection' in window));
    await close(tab.page);
    await tab.click(await tab.at('plot', 0.1, 0.9));
    await tab.click('open.scenes');
    await tab.click('scenes.new');
    await tab.widget('dialog').waitFor({ state: 'detached' });
    await earlier(tab, /7 points/);
    assert.equal(await tab.widget('notice').getByText('storage').count(), 0);
    await tab.page.close();
  });
}
