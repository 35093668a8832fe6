// embed.html, commanded by the page that frames it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { drop, use_table } from '../support/table_dialog.mjs';

const site = await start_browser();
after(site.close);

const other = await start_host();
const FRAMES = `<iframe src="${other.origin}/embed.html#points=0,0+0,1+10,0+10,1&k=2&controls=all" width="1200" height="680"></iframe>
  <iframe name="sibling" srcdoc="<p>Advertisement"></iframe>`;
const host = await start_host({ files: { '/page.html': page_of(FRAMES, null) } });

const page = await site.browser.newPage({ reducedMotion: 'reduce', locale: 'en-GB' });
await page.addInitScript(() => {
  window.heard = [];
  addEventListener('message', ({ data }) => window.heard.push(data));
});
await page.goto(`${host.origin}/page.html`);
const guest = Object.assign(new Playground(page.frameLocator('iframe >> nth=0')), { page });
await guest.ready();

/** Resolves to the reply. */
const command = (command, value) =>
  page.evaluate(
    ([command, value]) =>
      new Promise((resolve) => {
        const id = Math.random();
        addEventListener('message', ({ data }) => data.id === id && resolve(data));
        frames[0].postMessage({ playground: 1, id, command, value }, '*');
      }),
    [command, value],
  );
const heard = () => page.evaluate(() => window.heard.splice(0));

test('it is silent until its parent speaks, and ignores any other frame', async () => {
  const sibling = page.frame('sibling');
  await sibling.evaluate(() =>
    parent.frames[0].postMessage({ playground: 1, command: 'set', value: { k: 1 } }, '*'),
  );
  await guest.click('back');
  assert.deepEqual(await heard(), []);
  assert.equal((await command('finish')).detail.inertia_, 1);
  assert.deepEqual(await sibling.evaluate(() => window.heard), []);
});

test('its parent sets attributes, steps, and hears the events', async () => {
  await heard();
  await command('set', { k: 1, theme: 'dark' });
  const result = (await heard()).find(({ event }) => event === 'result');
  assert.deepEqual([result.detail.inertia_, result.detail.cluster_centers_.shape], [101, [1, 2]]);
  await command('seek', 0);
  await command('step');
  const step = (await heard()).findLast(({ event }) => event === 'step').detail;
  assert.deepEqual([step.index, step.message], [1, await guest.text('narration')]);
});

test('a bad command is refused, and changes nothing', async () => {
  for (const [name, value, message] of [
    ['remove', undefined, /no command "remove"/],
    ['seek', 'last', /whole number/],
    ['set', 'k=2', /an object/],
    ...['onclick', 'style', 'page', 'table', 'TABLE'].map((key) => [
      'set',
      { k: 2, [key]: '' },
      /not a setting/,
    ]),
  ])
    assert.match((await command(name, value)).error.message, message);
  assert.equal((await command('finish')).detail.inertia_, 101);
});

test('nothing of a reader’s table goes out, even after a reload', async () => {
  await heard();
  await drop(
    guest,
    'pay.csv',
    'name,pay,age\nKim,7001,31\nLee,7002,32\nPark,9001,51\nCho,9002,52\n',
  );
  await use_table(guest);
  for (const reloaded of [false, true]) {
    if (reloaded) await page.reload();
    await guest.ready();
    await command('set', { k: 4, names: 'a b c d', labels: '0 0 1 1', columns: 'x y' });
    await command('seek', 1);
    assert.deepEqual((await command('finish')).detail, { withheld: true });
    const details = (await heard()).map(({ detail }) => detail);
    assert.ok(details.some(({ index }) => index === 1));
    for (const name of details.flatMap(Object.keys))
      assert.match(name, /^(index|total|line|panel|withheld|code)$/);
  }
});
