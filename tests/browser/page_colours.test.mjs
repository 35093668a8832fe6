// An element takes its scheme and colours from the page around it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { eventually } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

const guest = await site.open({
  colorScheme: 'dark',
  html: '<cluster-playground points="0,0 0,4 10,0 10,4" k="2" show="none"></cluster-playground>',
});
const [LIGHT, DARK] = ['255,255,255', '17,21,28'];

/** Waits for that colour at a position, without asking the element to draw. */
function shows(colour, [x, y]) {
  const read = (canvas, [x, y]) => {
    const box = canvas.getBoundingClientRect();
    const { data } = canvas.getContext('2d').getImageData(x - box.x, y - box.y, 1, 1);
    return data.slice(0, 3).join();
  };
  return eventually(
    () => guest.element.locator('canvas').first().evaluate(read, [x, y]),
    (now) => now === colour,
  );
}
const ground = await guest.at('narration', 0.005, 0.1);
const style = (css) => guest.page.evaluate((css) => (document.body.style.cssText = css), css);

test('auto follows the page’s color-scheme, then its meta tag, then the system', async () => {
  await shows(DARK, ground);
  await style('color-scheme: light');
  await shows(LIGHT, ground);
  await style('color-scheme: light dark');
  await shows(DARK, ground);
  await guest.page.emulateMedia({ colorScheme: 'light' });
  await shows(LIGHT, ground);
  await style('color-scheme: only dark');
  await shows(DARK, ground);
  await style('');
  await shows(LIGHT, ground);
  await guest.page.evaluate(() =>
    document.head.insertAdjacentHTML('beforeend', '<meta name="color-scheme" content="dark">'),
  );
  await shows(DARK, ground);
  await guest.set({ theme: 'light' });
  await shows(LIGHT, ground);
  await guest.set({ theme: null });
});

test('custom properties set the accent, background and palette, and a wrong one is ignored', async () => {
  const [button, point] = [await guest.at('step', 0.06), await guest.place(0, 0)];
  await style('--playground-background: #fdf6e3; --playground-accent: color(srgb 0 0.4 0.4)');
  await shows('253,246,227', ground);
  await shows('0,102,102', button);
  await style('--playground-background: #fdf6e3; --playground-palette: crimson, crimson');
  await shows('220,20,60', point);
  await style('--playground-background: #fdf6e3; --playground-palette: navy, navy');
  await shows('0,0,128', point);
  // Light text could not be read on it.
  await guest.set({ theme: 'dark' });
  await shows(DARK, ground);

  const styled = await guest.picture();
  await style('');
  await eventually(
    () => guest.picture(),
    (now) => now !== styled,
  );
  await guest.ready();
  const plain = await guest.picture();
  await style('--playground-background: 3px; --playground-accent: x; --playground-palette: y');
  await guest.ready();
  assert.ok((await guest.picture()) === plain);
});
