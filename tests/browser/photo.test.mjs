import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { decode, encode } from 'fast-png';
import { start_browser } from '../support/browser.mjs';
import { copied_text } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

/** The colours on the canvas inside a widget. */
async function colours_in(playground, id) {
  const box = await playground.widget(id).boundingBox();
  return playground.element.locator('canvas').evaluate((canvas, { x, y, width, height }) => {
    const { left, top } = canvas.getBoundingClientRect();
    const image = canvas.getContext('2d').getImageData(x - left, y - top, width, height);
    return [...new Set(new Uint32Array(image.data.buffer))].sort();
  }, box);
}

/** A file: shades of red in the left half and of blue in the right, and a hole if it can have one. */
async function make_picture(page, width, height, mimeType) {
  const text = await page.evaluate(
    ([width, height, type]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = canvas.getContext('2d');
      context.fillStyle = context.createLinearGradient(0, 0, width, 0);
      for (const stop of [
        [0, '#f00'],
        [0.5, '#c40'],
        [0.5, '#04c'],
        [1, '#00f'],
      ])
        context.fillStyle.addColorStop(...stop);
      context.fillRect(0, 0, width, height);
      if (type === 'image/png') context.clearRect(0, 0, 10, 10);
      return canvas.toDataURL(type).split(',')[1];
    },
    [width, height, mimeType],
  );
  return { name: 'mine.pic', mimeType, buffer: Buffer.from(text, 'base64') };
}

async function open_file(playground, file) {
  const chooser = playground.page.waitForEvent('filechooser');
  await playground.click('photo.open');
  await (await chooser).setFiles(file);
}

async function opened(playground) {
  await playground.widget('photo.built_in').waitFor();
  await playground.ready();
}

async function download(playground) {
  const saved = playground.page.waitForEvent('download', { timeout: 90_000 });
  await playground.click('photo.save');
  return playground.page.evaluate(
    async (text) => {
      const image = await createImageBitmap(await (await fetch(`data:;base64,${text}`)).blob());
      const { width, height } = image;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      const pixels = new Uint32Array(data.buffer);
      const runs = pixels.filter((pixel, i) => pixel !== pixels[i - 1] && pixel !== 0);
      return {
        size: [width, height],
        colours: new Set(runs).size,
        clear: pixels.filter((pixel) => pixel === 0).length,
        top_right: [...data.subarray(4 * width - 4, 4 * width)],
        bottom_left: [...data.subarray(-4 * width).subarray(0, 4)],
      };
    },
    readFileSync(await (await saved).path()).toString('base64'),
  );
}

test('the built-in photo gets exactly k colours, and the points wait', async () => {
  const playground = await site.open();
  await playground.click(await playground.at('plot', 0.1, 0.1));
  const [points, result] = [await playground.points(), await playground.result()];
  await playground.click('mode.photo');
  assert.match(await playground.text('photo.credit'), /CC BY 2\.0/);
  assert.ok((await colours_in(playground, 'photo.original')).length > 10_000);
  await playground.type('photo-k', '5');
  for (const algorithm of ['gaussian-mixture', 'mini-batch-kmeans', 'kmeans']) {
    await playground.set({ 'photo-algorithm': algorithm });
    assert.equal((await colours_in(playground, 'photo.result')).length, 5, algorithm);
  }
  assert.deepEqual((await download(playground)).colours, 5);
  // The press that leaves a field acts on what was typed in it.
  await playground.click('photo-k.value');
  await playground.page.keyboard.type('6');
  assert.deepEqual((await download(playground)).colours, 6);

  let before = [];
  await playground.element.evaluate((element) => element.seek(0));
  for (let step = 1; step <= 3; ++step) {
    await playground.click('step');
    const colours = await colours_in(playground, 'photo.result');
    assert.equal(colours.length, step);
    assert.ok(before.every((colour) => colours.includes(colour)));
    before = colours;
  }
  await playground.set({ 'photo-algorithm': 'mean-shift', 'photo-position': '0.3' });
  const modes = (await playground.result()).cluster_centers_;
  assert.equal(modes[0].length, 5);
  assert.equal((await colours_in(playground, 'photo.result')).length, modes.length);

  await playground.click('mode.explore');
  assert.deepEqual(await playground.points(), points);
  assert.deepEqual(await playground.result(), result);
  await playground.page.close();
});

test('a dropped picture keeps its transparency, and travels in a link', async () => {
  const playground = await site.open();
  const { page } = playground;
  const { buffer } = await make_picture(page, 300, 200, 'image/png');
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'mine.png', { type: 'image/png' }));
      return transfer;
    },
    [...buffer],
  );
  await playground.element.locator('canvas').dispatchEvent('drop', { dataTransfer });
  await opened(playground);
  await playground.type('photo-k', '3');
  const { size, colours, clear } = await download(playground);
  assert.deepEqual({ size, colours, clear }, { size: [300, 200], colours: 3, clear: 100 });

  await open_file(playground, { name: 'a.png', mimeType: 'image/png', buffer: Buffer.from('no') });
  await playground.widget('notice').getByText('cannot read that file').waitFor();
  const result = await playground.result();
  await playground.click('open.share');
  const link = await copied_text(playground);
  const reader = await site.open({ path: link.slice(link.indexOf('#')) });
  assert.deepEqual(await reader.result(), result);
  await Promise.all([page.close(), reader.page.close()]);
});

test('soft transparency costs no colours, and no canvas is as large as the picture', async () => {
  const playground = await site.open({ path: '#mode=photo&photo-k=3' });
  const [width, height] = [1500, 1000];
  const alpha = (i) => 1 + (Math.floor(i / width) % 255);
  const data = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set([(i % width) / 6, 90, 200, alpha(i)], 4 * i);
  await playground.page.evaluate(() => {
    window.largest_canvas = 0;
    window.OffscreenCanvas = class extends OffscreenCanvas {
      constructor(width, height) {
        super(width, height);
        window.largest_canvas = Math.max(window.largest_canvas, width * height);
      }
    };
  });
  const buffer = Buffer.from(encode({ width, height, data }));
  await open_file(playground, { name: 'soft.png', mimeType: 'image/png', buffer });
  await opened(playground);
  const saved = playground.page.waitForEvent('download', { timeout: 90_000 });
  await playground.click('photo.save');
  const image = decode(readFileSync(await (await saved).path()), { checkCrc: true });
  const pixels = new Uint32Array(Uint8Array.from(image.data).buffer);
  assert.deepEqual([image.width, image.height], [width, height]);
  assert.equal(new Set(pixels.map((pixel) => pixel & 0xffffff)).size, 3);
  assert.ok(pixels.every((pixel, i) => pixel >>> 24 === alpha(i)));
  assert.ok((await playground.page.evaluate(() => window.largest_canvas)) < 1_100_000);
  await playground.page.close();
});

test('a 12-megapixel photo comes out upright and at full size, in an embed', async () => {
  const playground = await site.open({
    html: '<cluster-playground mode="photo" k="2"></cluster-playground>',
  });
  const file = await make_picture(playground.page, 4000, 3000, 'image/jpeg');
  // An Exif block that says: turn a quarter clockwise.
  const exif = 'ffe100224578696600004d4d002a00000008000101120003000000010006000000000000';
  const parts = [file.buffer.subarray(0, 2), Buffer.from(exif, 'hex'), file.buffer.subarray(2)];
  await open_file(playground, { ...file, buffer: Buffer.concat(parts) });
  await opened(playground);
  assert.match(await playground.text('photo.sizes'), /reduced to 480×640.*3000×4000/);
  const { size, colours, top_right, bottom_left } = await download(playground);
  assert.deepEqual({ size, colours }, { size: [3000, 4000], colours: 2 });
  assert.ok(top_right[0] > 200 && bottom_left[2] > 200);
});

test('the full picture outlasts a reload, and goes when its scene is removed', async () => {
  const playground = await site.open({ path: '#mode=photo&photo-k=2' });
  await open_file(playground, await make_picture(playground.page, 1500, 900, 'image/png'));
  await opened(playground);
  await playground.page.reload();
  await opened(playground);
  const { size, clear } = await download(playground);
  assert.deepEqual({ size, clear }, { size: [1500, 900], clear: 100 });

  const pictures = () =>
    playground.page.evaluate(async () => {
      const result = (request) =>
        new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await result(indexedDB.open('cluster-playground'));
      const keys = await result(database.transaction('scenes').objectStore('scenes').getAllKeys());
      return keys.filter(Array.isArray).length;
    });
  assert.equal(await pictures(), 1);
  await playground.click('open.scenes');
  await playground.click('scenes.new');
  await playground.widget('dialog').waitFor({ state: 'detached' });
  await playground.click('open.scenes');
  await playground.click('earlier.0.remove');
  await playground.click('earlier.0.remove');
  await playground.widget('earlier.0').waitFor({ state: 'detached' });
  assert.equal(await pictures(), 0);
  await playground.page.close();
});

test("Share offers Photo's own controls, and an embed has those that were ticked", async () => {
  const playground = await site.open({ path: '#mode=photo' });
  await playground.click('open.share');
  await playground.click('share.tag');
  assert.deepEqual(await playground.element.locator('[data-id^="share.tick."]').allTextContents(), [
    'Playback',
    'Open another picture',
    'Algorithm menu',
    'k',
    'position',
  ]);
  await playground.click('share.tick.tools');
  let tag = '';
  while (!tag.includes('readonly')) tag = await playground.widget('share.text').inputValue();
  const embed = await site.open({ html: tag.slice(tag.indexOf('<cluster-playground')) });
  const ids = ['photo-k', 'photo-position', 'photo-algorithm', 'photo.open'];
  assert.deepEqual(await Promise.all(ids.map((id) => embed.widget(id).count())), [1, 0, 0, 0]);
  await Promise.all([playground.page.close(), embed.page.close()]);
});
