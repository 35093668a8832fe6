// A page of embeds, printed to PDF by the browser.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { inflateSync } from 'node:zlib';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { eventually } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

const PAIRS = 'points="0,0 0,1 10,0 10,1" k="2" show="trails"';
const TAGS = [
  `${PAIRS} controls="tools algorithm k playback"`,
  `${PAIRS} controls="none" readonly theme="light"`,
  'algorithm="agglomerative" n-samples="20" panels="dendrogram" style="height: 400px"',
  'algorithm="dbscan" data="moons" style="width: 400px; height: 300px"',
  `${PAIRS} autoplay speed="0.01"`,
];
const html = TAGS.map((tag) => `<cluster-playground ${tag}></cluster-playground>`).join(
  '<p style="height: 1200px">Text</p>',
);
const { page, errors } = await site.open({ html, colorScheme: 'dark' });
const embeds = TAGS.map((_, index) => new Playground(page, errors, index));

/** Gives the PDF, and what each element put on paper: a picture's data URL, or a text. */
async function print() {
  await page.evaluate(() =>
    addEventListener('beforeprint', () => {
      window.sheets = [...document.querySelectorAll('cluster-playground')]
        .map((element) => element.shadowRoot.querySelector('.sheet'))
        .map((sheet) => sheet.toDataURL?.() ?? sheet.textContent);
    }),
  );
  const pdf = (await page.pdf({ format: 'A4' })).toString('latin1');
  return { pdf, sheets: await page.evaluate(() => window.sheets) };
}

/** How many levels of two pictures differ by more than a letter's smoothing does. */
const unlike = (...pictures) =>
  page.evaluate(async (pictures) => {
    const levels = async (address) => {
      const context = new OffscreenCanvas(2150, 1300).getContext('2d');
      context.drawImage(await createImageBitmap(await (await fetch(address)).blob()), 0, 0);
      return context.getImageData(0, 0, 2150, 1300).data;
    };
    const [first, second] = await Promise.all(pictures.map(levels));
    return first.reduce((count, level, at) => count + (Math.abs(level - second[at]) > 48), 0);
  }, pictures);

test('every embed prints sharp, light and without controls, though never scrolled to', async () => {
  for (const embed of embeds)
    await embed.widget('narration').getByText('clusters').waitFor({ state: 'attached' });
  const before = await embeds[0].picture();
  const { pdf, sheets } = await print();
  const sizes = [...pdf.matchAll(/\/Subtype \/Image\s+\/Width (\d+)\s+\/Height (\d+)/g)];
  assert.deepEqual(
    new Set(sizes.map(([, width, height]) => `${width / 2.5} × ${height / 2.5}`)),
    new Set(['860 × 520', '860 × 400', '400 × 300']),
  );
  const drawing = [...pdf.matchAll(/FlateDecode\s+\/Length \d+>> stream\n([^]*?)\nendstream/g)]
    .map(([, bytes]) => inflateSync(Buffer.from(bytes, 'latin1')).toString('latin1'))
    .find((commands) => commands.slice(0, 80).includes(' cm\n'));
  const [points_a_dot, dots_a_pixel] = drawing.match(/.* cm/g).map(parseFloat);
  assert.ok(Math.abs(points_a_dot * dots_a_pixel - 72 / 96) < 0.01, 'the page is not shrunk');
  assert.ok(sheets.every((sheet) => sheet.startsWith('data:image/png')));
  assert.equal(await unlike(sheets[0], sheets[1]), 0, 'controls and the dark theme leave no trace');
  assert.equal(await unlike(sheets[4], sheets[1]), 0, 'autoplay prints its result');
  assert.ok((await unlike(sheets[2], sheets[1])) > 1000);
  await embeds[0].ready();
  assert.ok((await embeds[0].picture()) === before, 'the screen is as it was');
});

test('on paper each picture keeps its proportions, within the page', async () => {
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await page.emulateMedia({ media: 'print' });
  await page.setViewportSize({ width: 700, height: 1000 });
  for (const { element } of embeds) {
    const box = await element.locator('.sheet').boundingBox();
    const shape = await element.locator('.sheet').evaluate(({ width, height }) => width / height);
    assert.ok(Math.abs(box.width / box.height - shape) < 0.01 && box.width <= 700);
    assert.ok(Math.abs((await element.boundingBox()).height - box.height) < 1);
  }
  await page.emulateMedia({ media: null });
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  assert.equal(await page.locator('.sheet').count(), 0);
});

test('autoplay still starts from the beginning when it is scrolled to', async () => {
  await embeds[4].element.scrollIntoViewIfNeeded();
  await embeds[4].widget('play').getByText('Pause').waitFor({ state: 'attached' });
  await eventually(
    () => embeds[4].position(),
    (position) => position.startsWith('0 /'),
  );
});

test('one that is not ready says so, and is ready the next time', async () => {
  await page.evaluate(() => {
    scrollTo(0, 0);
    document.body.append(document.createElement('cluster-playground'));
  });
  assert.match((await print()).sheets[5], /still loading/);
  await new Playground(page, errors, 5).widget('plot').waitFor({ state: 'attached' });
  await eventually(print, ({ sheets }) => sheets[5].startsWith('data:image/png'));
});

test('an iframe of another site prints too, though never scrolled to', async () => {
  const other = await start_host();
  const address = `${other.origin.replace('127.0.0.1', 'localhost')}/embed.html#data=moons`;
  const body = `<p style="height: 3000px">Text</p><iframe src="${address}" width="600" height="400" style="border: 0"></iframe>`;
  const { origin } = await start_host({ files: { '/page.html': page_of(body, null) } });
  await page.goto(`${origin}/page.html`);
  const framed = new Playground(page.frameLocator('iframe'));
  await eventually(
    () => framed.widget('narration').allTextContents(),
    ([text]) => /clusters/.test(text),
  );
  assert.match((await page.pdf()).toString('latin1'), /\/Width 1500\s+\/Height 1000/);
});
