// Tables that are too large to draw in one frame, or to save and share on the page's thread.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import {
  archived,
  copied_text,
  eventually,
  follow,
  reload,
  set_state,
  shared_text,
  state,
} from '../support/sharing.mjs';
import { says } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);

const ROWS = 300_000;
const LONERS = 30;

/** A heap at the origin, and loners in a line above it that are spread evenly among the rows. */
async function open_with_loners() {
  const app = await browser.open({ path: '#k=1&show=none', reducedMotion: 'reduce' });
  await app.element.evaluate(
    (element, [rows, loners]) => {
      const data = new Float64Array(2 * rows);
      for (let i = 0; i < loners; i++) data.set([i, 10], 2 * (((i + 1) * rows) / loners - 1));
      element.points = { data, shape: [rows, 2] };
    },
    [ROWS, LONERS],
  );
  await app.ready();
  return app;
}

/** How many loners have a pixel in the cluster's blue. */
const loners_on_show = (app) =>
  app.element.evaluate((element, loners) => {
    const context = element.shadowRoot.querySelector('canvas').getContext('2d');
    return Array.from({ length: loners }, (_, i) => element.screen_position(i, 10))
      .map(({ x, y }) => context.getImageData(Math.floor(x), Math.floor(y), 1, 1).data)
      .filter(([red, , blue]) => blue - red > 100).length;
  }, LONERS);

const shape_and_end = (app) =>
  app.element.evaluate(({ points }) => [...points.shape, ...points.data.slice(-2)]);

const app = await open_with_loners();

test('the settled picture shows every point, also after a pan and a zoom', async () => {
  assert.equal(await loners_on_show(app), LONERS);
  const before = await app.place(0, 10);
  await app.drag(await app.at('plot', 0.5, 0.1), await app.at('plot', 0.5, 0.2));
  await app.page.mouse.wheel(0, 100);
  await app.ready();
  assert.notDeepEqual(await app.place(0, 10), before);
  assert.equal(await loners_on_show(app), LONERS);
});

test(
  'the points are saved once, and outlast later settings, a removal and a reload',
  { timeout: 120_000 },
  async () => {
    const other = await app.page.context().newPage();
    await other.goto(`${browser.address}icon.svg`);
    /** From another tab: the saved `k` of each record, after clearing them all if asked. */
    const records = (clear) =>
      other.evaluate(async (clear) => {
        const done = (request) =>
          new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await done(indexedDB.open('cluster-playground'));
        const scenes = database.transaction('scenes', 'readwrite').objectStore('scenes');
        if (clear) scenes.clear();
        const all = await done(scenes.getAll());
        return all
          .flatMap(({ scene }) => (scene ? (scene['n-clusters'] ?? scene.points.shape[0]) : []))
          .join();
      }, clear);
    async function save(k) {
      await app.set({ k });
      while ((await records()) !== `${k},${ROWS}`) await app.page.waitForTimeout(100);
    }
    await save(2);
    await app.page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.puts = 0;
      IDBObjectStore.prototype.put = function (value, key) {
        if (value.scene?.points) ++window.puts;
        return put.call(this, value, key);
      };
    });
    await save(3);
    assert.equal(await app.page.evaluate(() => window.puts), 0);
    await records(true);
    await save(4);
    await other.close();
    await app.page.reload();
    await app.ready();
    assert.deepEqual(await shape_and_end(app), [ROWS, 2, LONERS - 1, 10]);
    assert.equal(await app.value('n-clusters'), '4');
  },
);

test('a large scene goes to a file and to a link, and comes back from each', async () => {
  await app.click('open.share');
  const link = await copied_text(app);
  await app.click('dialog.close');
  await app.click('open.scenes');
  const [file] = await Promise.all([app.page.waitForEvent('download'), app.click('scenes.save')]);

  const fresh = await browser.open();
  await fresh.click('open.scenes');
  const [chooser] = await Promise.all([
    fresh.page.waitForEvent('filechooser'),
    fresh.click('scenes.open'),
  ]);
  await chooser.setFiles(await file.path());
  await fresh.widget('dialog').waitFor({ state: 'detached' });
  const linked = await browser.open({ path: link.slice(link.indexOf('#')) });
  for (const each of [fresh, linked])
    assert.deepEqual(await shape_and_end(each), [ROWS, 2, LONERS - 1, 10]);
});

test('points that are half stored when the page is left are all stored at once', async () => {
  const stored = await app.element.evaluate(
    (element, rows) =>
      new Promise((resolve) => {
        const { put } = IDBObjectStore.prototype;
        let bytes = 0;
        const leave = () => {
          bytes = 0;
          dispatchEvent(new Event('pagehide'));
          resolve(bytes);
        };
        IDBObjectStore.prototype.put = function (value, key) {
          if (bytes === 0 && value.byteLength) queueMicrotask(leave);
          bytes += value.byteLength ?? 0;
          return put.call(this, value, key);
        };
        element.points = { data: new Float64Array(4 * rows).map((_, i) => i), shape: [rows, 4] };
      }),
    ROWS,
  );
  assert.equal(stored, 8 * 4 * ROWS);
  app.page.once('dialog', (asked) => asked.accept());
  await reload(app);
  assert.ok(await app.element.evaluate(({ points }) => points.data.every((x, i) => x === i)));
  assert.deepEqual(await shape_and_end(app), [ROWS, 4, 4 * ROWS - 2, 4 * ROWS - 1]);
});

test('points that go to the engine and to autosave in pieces arrive whole and in order', async () => {
  const [rows, columns] = [40_000, 80];
  const page = await browser.open({ path: '#k=1&n-init=1&view=columns&scale=none' });
  const centre = await page.element.evaluate(
    async (element, shape) => {
      const points = (sign) => ({
        data: new Float64Array(shape[0] * shape[1]).map((_, i) => sign * i),
        shape,
      });
      element.points = points(-1);
      // The first are on their way when the second take their place.
      await new Promise(requestAnimationFrame);
      element.points = points(1);
      return [...(await element.finish()).cluster_centers_.data];
    },
    [rows, columns],
  );
  assert.deepEqual(
    centre.map(Math.round),
    Array.from({ length: columns }, (_, j) => (columns * (rows - 1)) / 2 + j),
  );
  await eventually(
    () => archived(page),
    (entries) => entries.some((entry) => entry.rows === rows),
  );
  page.page.once('dialog', (asked) => asked.accept());
  await reload(page);
  assert.deepEqual(await shape_and_end(page), [rows, columns, 3_199_998, 3_199_999]);
  assert.ok(await page.element.evaluate(({ points }) => points.data.every((x, i) => x === i)));
});

test('an embed keeps the edits of a table that came in pieces, while it shows another', async () => {
  const rows = 140_000;
  const embed = await browser.open({ path: 'embed.html#data=moons', reducedMotion: 'reduce' });
  const cell = (i) => ((i * i) % 1009) + 0.5;
  const lines = Array.from({ length: rows }, (_, i) => [0, 1, 2, 3].map((j) => cell(4 * i + j)));
  await embed.page.route('**/tall.csv', (route) => route.fulfill({ body: lines.join('\n') }));
  const link = 'src=tall.csv&k=2&n-init=1&view=columns';
  await follow(embed, link);
  await embed.type('n-clusters', '3');
  await follow(embed, 'data=moons');
  await follow(embed, link);
  assert.equal(await embed.value('n-clusters'), '3');
  const points = await embed.element.evaluate(({ points }) => points.data.join());
  assert.ok(points === lines.join());
});

test('too many numbers for a link, a file or a script are not written out', async () => {
  const page = await browser.open({ path: '#k=1&n-init=1&view=columns&scale=none&closed=all' });
  await page.element.evaluate((element) => {
    element.points = {
      data: new Float64Array(10_000_100).fill(-1e-7 / 3, 100),
      shape: [100_001, 100],
    };
  });
  await page.click('open.share');
  await says(page, 'share.note', /too large for a link/);
  await page.click('dialog.close');
  await page.click('open.scenes');
  await page.click('scenes.save');
  await says(page, 'scenes.problem', /limit of 200 MB/);
  await page.click('dialog.close');
  await page.click('open.script');
  assert.match(await page.text('script.note.0'), /too many to list.*points\.npy/);
  const python = await page.widget('script.text').inputValue();
  assert.match(python, /^X = np\.array\(np\.load\("points\.npy"\)\.reshape\(-1, 100\), /m);
  await page.click('script.javascript');
  assert.match(await page.widget('script.text').inputValue(), /read_table\(\n.*"points\.npy"/);
  await page.page.close();
});

test('many names keep every letter, and a long link is whole when it is copied', async () => {
  const page = await browser.open();
  const points = Array.from({ length: 3000 }, (_, i) => [Math.sin(i), Math.cos(3 * i)]);
  for (const odd of ['a\0b', '\uFEFF점 😀', '']) {
    const names = points.map((_, i) => (i % 2999 === 0 ? odd : `point ${i}`));
    await set_state(page, { points, names });
    assert.deepEqual((await state(page)).names, names);
  }
  await page.click('open.share');
  const link = await copied_text(page);
  assert.equal(await shared_text(page, /…$/), `${link.slice(0, 20_000)}…`);
  assert.match(await page.text('share.cut'), /Only the start/);
  await page.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('Refused'));
  });
  await page.click('share.copy');
  assert.equal(await shared_text(page, /[^…]$/), link);
});

test('a long file keeps its cells through a reload, an export and a scene file', async () => {
  const page = await browser.open({ path: '#k=2' });
  const lines = Array.from(
    { length: 5000 },
    (_, i) => `${i % 7},${i % 11},${'가'.repeat(300)}${i}`,
  );
  await page.page.route('**/long.csv', (route) =>
    route.fulfill({ body: `a,b,note\n${lines.join('\n')}` }),
  );
  await page.set({ src: 'long.csv' });
  const { table } = await state(page);
  await page.click('open.scenes');
  await page.widget('scenes.note').waitFor({ state: 'attached' });
  page.page.once('dialog', (asked) => asked.accept());
  const saved = async (id) => {
    await eventually(
      () => page.widget(id).getAttribute('aria-disabled'),
      (off) => off === 'false',
    );
    const [file] = await Promise.all([page.page.waitForEvent('download'), page.click(id)]);
    return readFileSync(await file.path(), 'utf8');
  };
  assert.deepEqual(JSON.parse(await saved('scenes.save')).table, table);
  await reload(page);
  assert.deepEqual((await state(page)).table, table);
  await page.click('open.export');
  const rows = (await saved('export.csv')).split('\r\n').slice(1, -1);
  assert.deepEqual(
    rows.map((row) => row.split(',', 3).join()),
    lines,
  );
});

test('a table on its way from `src` says so until it is there', async () => {
  const embed = await browser.open({ html: '<cluster-playground k="2"></cluster-playground>' });
  const asked = new Promise((resolve) => embed.page.route('**/slow.csv', resolve));
  await embed.element.evaluate((element) => element.setAttribute('src', 'slow.csv'));
  await embed
    .widget('narration')
    .filter({ hasText: 'Reading slow.csv…' })
    .waitFor({ state: 'attached' });
  await (await asked).fulfill({ body: 'a,b\n1,2\n3,5\n8,13\n' });
  await embed.ready();
  assert.equal((await embed.points()).length, 3);
  assert.doesNotMatch(await embed.text('narration'), /Reading/);
});

test('undo goes back through generated points, which its history does not hold', async () => {
  const page = await browser.open({ path: '#data=blobs' });
  const seen = [];
  for (const change of [{ k: 2 }, { k: 4 }, { data: 'moons' }, { 'n-samples': 77 }, { k: 3 }]) {
    seen.push(await page.points());
    await page.set(change);
  }
  const last = await page.points();
  for (const points of seen.toReversed()) {
    await page.click('undo');
    assert.deepEqual(await page.points(), points);
  }
  for (const points of [...seen.slice(1), last]) {
    await page.click('redo');
    assert.deepEqual(await page.points(), points);
  }
});
