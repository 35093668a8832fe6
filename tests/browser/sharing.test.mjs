// Links, embeds and scene files.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import { algorithms, catalogue } from '../support/catalogue.mjs';
import { react_page } from '../support/react.mjs';
import {
  eventually,
  follow,
  open_file,
  packed,
  set_state,
  shared_text,
  state,
} from '../support/sharing.mjs';
import { downloaded } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);

const calm = { reducedMotion: 'reduce' };
const author = await browser.open({ ...calm, permissions: ['clipboard-read', 'clipboard-write'] });
const reader = await browser.open({ ...calm, path: '#algorithm=dbscan&data=moons&eps=0.2' });
const fixture = (name) => readFileSync(new URL(`../fixtures/format-1/${name}`, import.meta.url));

const drawn = {
  algorithm: 'dbscan',
  points: [
    [0.1 + 0.2, 1e-9],
    [1 / 3, 0.2],
    [5, 5],
    [5.1, 5.2],
  ],
  names: ['"><img src=x onerror=alert(1)>', 'a, b & c', '군집', ''],
  labels: '1 1 ? 0',
  'min-samples': 2,
  'start-step': 2,
};

test('a link opens its scene, and follows the fragment', async () => {
  assert.equal(await reader.value('eps'), '0.2');
  await follow(reader, 'algorithm=KMeans&k=4&points=1+2+3+4+5&start_step=0');
  assert.deepEqual(await reader.points(), [[1], [2], [3], [4], [5]]);
  assert.match(await reader.position(), /^0 \//);
  await reader.page.goBack();
  await eventually(
    () => state(reader),
    ({ data }) => data === 'moons',
  );
});

test('a shared link has every parameter, the exact points and the step', async () => {
  await set_state(author, drawn);
  const eps = await author.value('eps');
  await author.click('open.share');
  const link = await shared_text(author, /packed=/);
  await author.click('share.copy');
  await eventually(
    () => author.page.evaluate(() => navigator.clipboard.readText()),
    (text) => text === link,
  );
  await author.click('dialog.close');

  const keys = new URLSearchParams(new URL(link).hash.slice(1));
  assert.deepEqual([keys.get('format'), keys.get('eps')], ['1', eps]);
  for (const { name } of catalogue.estimators.find(({ id }) => id === 'dbscan').parameters) {
    const key = name.replaceAll('_', '-');
    assert.ok(keys.has(key === 'algorithm' ? 'dbscan-algorithm' : key), key);
  }
  await follow(reader, new URL(link).hash);
  const { points, names, labels } = await state(reader);
  assert.deepEqual([points, names, labels], [drawn.points, drawn.names, drawn.labels]);
  assert.equal(await reader.position(), await author.position());
  assert.equal(await reader.text('narration'), await author.text('narration'));
});

test('the link of each algorithm and data set gives the same result', async () => {
  const datasets = catalogue.functions.filter(({ id }) => id && id !== 'digits');
  await author.click('open.share');
  for (const [i, { id }] of algorithms.entries()) {
    const data = datasets[i % datasets.length].id;
    await set_state(author, { algorithm: id, data, 'data-n-samples': 40, 'random-state': i });
    const link = await shared_text(
      author,
      new RegExp(`algorithm=${id}&(scale=\\w+&)?data=${data}&`),
    );
    await follow(reader, new URL(link).hash);
    assert.deepEqual(await reader.result(), await author.result(), link);
    assert.deepEqual(
      await reader.widget('notice').allTextContents(),
      await author.widget('notice').allTextContents(),
    );
  }
  await author.click('dialog.close');
});

test('the iframe, the tag and its JSX give readers what was ticked, and names stay text', async () => {
  await set_state(author, drawn);
  await author.click('open.share');
  for (const id of [
    'share.iframe',
    'share.tick.tools',
    'share.tick.min-samples',
    'share.tick.steps',
  ])
    await author.click(id);
  const iframe = await shared_text(author, /^<iframe.*panels=steps/);
  await author.click('share.tag');
  const tag = await shared_text(author, /^<script/);
  await author.click('share.jsx');
  const jsx = await shared_text(author, /^<>/);
  await author.click('share.picture');
  const pictured = await shared_text(author, /^<>.*<img/s);
  await author.click('share.picture');
  await author.click('dialog.close');

  const host = await browser.open({ ...calm, html: tag + iframe.replace('lazy', 'eager') });
  const framed = new Playground(host.page.frames()[1]);
  await eventually(() => framed.widget('plot').count());
  const rendered = [];
  for (const code of [jsx, pictured])
    rendered.push(await browser.open({ ...calm, html: react_page(code) }));
  const in_jsx = await browser.open({ ...calm, html: tag + react_page(iframe) });
  const frame = await in_jsx.page.locator('iframe').evaluate((f) => [f.src, f.clientLeft]);
  assert.deepEqual(frame, [host.page.frames()[1].url(), 0]);
  for (const embed of [host, framed, ...rendered]) {
    await embed.ready();
    const { points, names } = await state(embed);
    assert.deepEqual([points, names], [drawn.points, drawn.names]);
    assert.equal(await embed.position(), await author.position());
    const counts = ['eps', 'code.1', 'min-samples', 'tool.add', 'notice'].map((id) =>
      embed.widget(id).count(),
    );
    assert.deepEqual(await Promise.all(counts), [1, 1, 0, 0, 0]);
    assert.equal(await embed.page.locator('img:not([slot=picture])').count(), 0);
  }
  for (const { page } of [host, in_jsx, ...rendered]) await page.close();
});

test('a scene saves to a file and opens from it, and other files are refused', async () => {
  const file = await downloaded(author, 'scenes', 'scenes.save');
  await open_file(reader, file);
  assert.deepEqual(await state(reader), JSON.parse(file));
  assert.deepEqual(await reader.points(), drawn.points);
  for (const [text, message] of [
    ['{"name": "a package"}', /not a Cluster Playground scene/],
    ['{"format": 2}', /newer release/],
  ]) {
    await open_file(reader, Buffer.from(text));
    assert.match(await reader.text('notice'), message);
    assert.deepEqual(await reader.points(), drawn.points);
  }
});

test('a broken, hostile or huge link gets a message', async () => {
  const names = () => reader.element.evaluate((element) => element.getAttributeNames());
  const before = await names();
  for (const [fragment, message] of [
    [packed('{"points":[[1,2]]}').slice(0, -4), /damaged/],
    [packed(Buffer.alloc(50e6, ' ')), /holds more than/],
    ['format=9', /newer release/],
  ]) {
    await follow(reader, fragment);
    assert.match(await reader.text('notice'), message);
    assert.deepEqual(await reader.points(), drawn.points);
  }
  for (const [fragment, message] of [
    [`algorithm=<img src=x>${'x'.repeat(1e5)}`, /^algorithm .*<img src=x>x{1,60}…/],
    [packed('{"algorithm":{"a":[1]}}'), /wrong kind/],
    ['hidden&style=display:none&onclick=alert(1)&__proto__=1&epz=1', /no setting called "epz"/],
  ]) {
    await follow(reader, fragment);
    assert.match(await reader.text('notice'), message);
  }
  assert.deepEqual(await names(), before);
});

test('a shared link that was cut short gets a message, and no points', async () => {
  await set_state(author, drawn);
  await author.click('open.share');
  await author.click('share.link');
  const link = await shared_text(author, /^http.*packed=/);
  await author.click('dialog.close');
  for (const end of [link.indexOf('&packed='), link.indexOf('&eps=') + 6, link.indexOf('#') + 14]) {
    const cut = await browser.open({ ...calm, path: link.slice(browser.address.length, end) });
    assert.match(await cut.text('notice'), /cut short/);
    await cut.page.close();
  }
});

test('Share says when a tag needs the classic script, and still warns after Copy', async () => {
  const tab = await browser.open({ ...calm, permissions: ['clipboard-write'] });
  const notes = () => tab.element.locator('[data-id^="share.note"]').allTextContents();
  await tab.click('open.share');
  await shared_text(tab, /^http/);
  assert.doesNotMatch(String(await notes()), /classic/);
  await tab.click('share.tag');
  await shared_text(tab, /^<script/);
  await tab.click('share.copy');
  await tab.widget('copy.status').getByText('Copied.').waitFor({ state: 'attached' });
  assert.match(String(await notes()), /only on this computer.*CORS.*classic\.js/);
  await tab.page.close();
});

test('a scene too large for a link says so', async () => {
  await author.element.evaluate((element) => {
    element.state = { k: 1, 'n-init': 1 };
    element.points = { data: new Float64Array(3e5).map((_, i) => Math.sin(i)), shape: [1e4, 30] };
  });
  await author.click('open.share');
  await eventually(
    () => author.widget('share.note').allTextContents(),
    ([text]) => /too large/.test(text),
  );
  assert.equal(await author.widget('share.text').inputValue(), '');
  await author.click('dialog.close');
});

// These files are what the first release wrote. They are never written again.
test('links and scene files of format 1 still open', async () => {
  for (const { fragment, file, step, points, labels } of JSON.parse(fixture('expected.json'))) {
    await (file ? open_file(reader, fixture(file)) : follow(reader, fragment));
    const notices = await reader.widget('notice').allTextContents();
    assert.deepEqual(
      notices.filter((text) => !text.startsWith('The link is open')),
      [],
    );
    if (step) assert.match(await reader.position(), new RegExp(`^${step} /`));
    assert.deepEqual((await reader.points()).slice(0, 4), points);
    assert.equal((await reader.result()).labels_.join(' '), labels);
  }
});
