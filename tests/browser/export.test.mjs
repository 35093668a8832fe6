// Dialogs, and the files that Export makes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { python } from '../support/reference.mjs';

const browser = await start_browser();
after(browser.close);

const page = await browser.open({
  html: '<cluster-playground controls="all" data="blobs"></cluster-playground>',
  reducedMotion: 'reduce',
});

async function press(key) {
  await page.page.keyboard.press(key);
  await page.ready();
}

async function save(format) {
  await page.click('open.export');
  const [file] = await Promise.all([
    page.page.waitForEvent('download'),
    page.click(`export.${format}`),
  ]);
  await press('Escape');
  assert.ok(file.suggestedFilename().endsWith(`.${format}`));
  return readFileSync(await file.path());
}

/** A picture's size, and its colours from 0 to 255 when shrunk to 96 × 54. */
function decode(bytes, type) {
  return page.page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const whole = new OffscreenCanvas(960, 540);
      whole.getContext('2d').drawImage(image, 0, 0, 960, 540);
      const context = new OffscreenCanvas(96, 54).getContext('2d');
      context.imageSmoothingQuality = 'high';
      context.drawImage(whole, 0, 0, 96, 54);
      // The sentence is left out, because an SVG has the reader's font.
      return {
        size: [image.width, image.height],
        colours: [...context.getImageData(0, 0, 96, 45).data],
      };
    },
    `data:${type};base64,${bytes.toString('base64')}`,
  );
}

test('a dialog takes the keys, closes in three ways, and gives the focus back', async () => {
  await page.widget('open.export').focus();
  await press('Enter');
  assert.equal(await page.focused(), 'dialog');
  assert.equal(await page.widget('plot').evaluate((element) => element.inert), true);
  await press('Shift+Tab');
  assert.equal(await page.focused(), 'export.gif');
  await press('Tab');
  assert.equal(await page.focused(), 'dialog.close');
  await press('Escape');
  assert.equal(await page.focused(), 'open.export');

  const points = await page.points();
  for (const target of ['dialog.close', await page.at('plot', 0.02, 0.02)]) {
    await page.click('open.export');
    await page.click(target);
    assert.equal(await page.widget('dialog').count(), 0);
  }
  assert.deepEqual(await page.points(), points);
});

test('where the clipboard is refused, the dialog says so and the page hears nothing', async () => {
  await page.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new Error('refused'));
    addEventListener('request-copy', () => (globalThis.heard = true));
  });
  await page.click('open.script');
  await page.click('script.copy');
  await page.widget('copy.status').getByText('by hand').waitFor({ state: 'attached' });
  await page.click('script.text');
  await press('ControlOrMeta+A');
  const selected = await page
    .widget('script.text')
    .evaluate((box) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.match(selected, /^import numpy[^]*plt\.show\(\)\n$/);
  await press('Escape');
  assert.equal(await page.page.evaluate(() => globalThis.heard), undefined);
});

test('the PNG and the SVG show the same picture', async () => {
  for (const algorithm of ['kmeans', 'dbscan', 'kernel-density']) {
    await page.set({ algorithm });
    const png = await decode(await save('png'), 'image/png');
    const svg = await decode(await save('svg'), 'image/svg+xml');
    assert.deepEqual(
      [png.size, svg.size],
      [
        [1920, 1080],
        [960, 540],
      ],
    );
    assert.ok(new Set(png.colours).size > 40, algorithm);
    const worst = Math.max(...png.colours.map((value, i) => Math.abs(value - svg.colours[i])));
    assert.ok(worst < 40, `${algorithm} differs by ${worst}`);
  }
});

test('the GIF plays the run, and leaves the playground at its step', async () => {
  await page.set({
    algorithm: 'kmeans',
    points: '0,0 1,0 0,1 8,8 9,8 8,9',
    k: '2',
    'start-step': '1',
  });
  const before = await page.position();
  const frames = await page.page.evaluate(
    async (bytes) => {
      const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: 'image/gif' });
      await decoder.tracks.ready;
      const context = new OffscreenCanvas(960, 540).getContext('2d');
      const held = [];
      for (let frameIndex = 0; frameIndex < decoder.tracks[0].frameCount; frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        context.drawImage(image, 0, 0);
        if (image.duration > 1e6)
          held.push(context.getImageData(0, 0, 960, 540).data.reduce((a, b) => a + b));
        image.close();
      }
      return held;
    },
    [...(await save('gif'))],
  );
  assert.equal(new Set(frames).size, Number(before.split(' / ')[1]) + 1);
  assert.equal(await page.position(), before);
});

test('the CSV has the final labels, and no cell of it is a formula', async () => {
  const names = ['=1+1', '@SUM(A1)', '-2+3\n"x"', '-$1+A1', '-$12.50', '<&>똠방'];
  const points = [
    [-1.5, 0],
    [1, 0],
    [0, 1],
    [8, 8],
    [9, 8],
    [8, 1 / 3],
  ];
  await page.element.evaluate(
    (element, state) => (element.state = { ...element.state, ...state }),
    { points, names },
  );
  await page.ready();
  const bytes = await save('csv');
  assert.deepEqual([...bytes.subarray(0, 3)], [0xef, 0xbb, 0xbf]);
  const [header, ...rows] = await python(
    `
    import csv, io
    result = list(csv.reader(io.StringIO(text, newline='')))`,
    { text: bytes.subarray(3).toString() },
  );
  const { labels_ } = await page.result();
  assert.deepEqual(header, ['name', 'x0', 'x1', 'label']);
  assert.deepEqual(
    rows,
    names.map((name, i) => [i < 4 ? `'${name}` : name, ...points[i], labels_[i]].map(String)),
  );
  // Markup in a name would make the file undecodable.
  await decode(await save('svg'), 'image/svg+xml');
});
