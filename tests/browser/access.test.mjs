// Keyboards, screen readers, weak sight, phones and Korean.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../tools/shell.mjs';
import { PHONE, assert_axe_finds_nothing, swipe, tap } from '../support/access.mjs';
import { start_browser } from '../support/browser.mjs';

const PAIRS = '0,0 0,1 10,0 10,1';

const browser = await start_browser();
after(browser.close);
const site = await browser.open({ reducedMotion: 'reduce' });
const { keyboard } = site.page;

test('Tab reaches every control, shows a ring on it, and leaves again', async () => {
  const controls = await site.element
    .locator(':is(button, input, select, [tabindex="0"])[data-id]')
    .evaluateAll((all) => all.map((each) => each.dataset.id));
  assert.ok(controls.length > 20);
  const plain = await site.picture();
  await keyboard.press('Tab');
  await site.ready();
  assert.notEqual(await site.picture(), plain);
  const reached = [];
  for (let id; reached.length < 200 && (id = await site.focused()); await keyboard.press('Tab'))
    reached.push(id);
  assert.deepEqual(reached, controls);
});

test('the keyboard alone places, moves and erases points, sets parameters and steps', async () => {
  const press = async (id, ...keys) => {
    await site.widget(id).focus();
    for (const key of keys) {
      await keyboard.press(key);
      await site.ready();
    }
  };
  await press('n-clusters', 'Home');
  await press('others', 'Enter');
  await press('pick.clear', 'Enter');
  await press('plot', 'Enter', 'Shift+ArrowRight', 'Enter', 'Shift+ArrowUp', 'Enter');
  const [a, b, c] = await site.points();
  assert.ok(a[0] < b[0] && a[1] === b[1] && b[0] === c[0] && b[1] < c[1], `${[a, b, c]}`);
  assert.match(await site.text('plot.cursor'), /^\(.+, .+\)$/);

  await press('tool.move', 'Space');
  await press('plot', 'Enter', 'Shift+ArrowLeft', 'Enter');
  assert.ok((await site.points())[0][0] < a[0]);
  await press('tool.erase', 'Space');
  await press('plot', 'Shift+ArrowLeft', 'Enter');
  assert.deepEqual(await site.points(), [b, c]);
  await press('plot', 'Control+z');
  assert.equal((await site.points()).length, 3);

  await press('n-clusters', 'ArrowRight');
  assert.equal((await site.result()).cluster_centers_.length, 2);
  const last = await site.text('narration');
  await press('back', 'Enter');
  assert.notEqual(await site.text('narration'), last);
  assert.equal(await site.widget('narration').getAttribute('aria-live'), 'polite');
  await press('algorithm.dbscan', 'Enter');
  assert.ok('core_sample_indices_' in (await site.result()));
});

test('axe-core finds nothing', async () => {
  for (const attributes of [
    { algorithm: 'kmeans', points: PAIRS },
    { algorithm: 'agglomerative', theme: 'dark', speed: 'wrong' },
    { mode: 'compare' },
  ]) {
    await site.set(attributes);
    await assert_axe_finds_nothing(site);
  }
  await site.set({ algorithm: 'kmeans', theme: null, speed: null, mode: null });
  for (const dialog of ['script', 'export', 'scenes', 'share']) {
    await site.click(`open.${dialog}`);
    await assert_axe_finds_nothing(site);
    await keyboard.press('Escape');
    await site.ready();
  }
});

test('with reduced motion a step is drawn at once, and otherwise it is eased', async () => {
  const pictures_of_a_step = async (reducedMotion) => {
    await site.page.emulateMedia({ reducedMotion });
    return site.element.evaluate(async (element) => {
      await element.seek(1);
      const canvas = element.shadowRoot.querySelector('canvas');
      const context = canvas.getContext('2d');
      const pictures = new Set();
      context.putImageData = (image, ...at) => {
        const pixels = new Uint32Array(image.data.slice().buffer);
        const row = (y) => pixels.subarray(y * image.width + 300, y * image.width + 980);
        let sum = 0;
        for (let y = 150; y < 550; y++) for (const pixel of row(y)) sum += pixel;
        pictures.add(sum);
        CanvasRenderingContext2D.prototype.putImageData.call(context, image, ...at);
      };
      await element.seek(2);
      delete context.putImageData;
      return pictures.size;
    });
  };
  // At most the step before, and this one.
  assert.ok((await pictures_of_a_step('reduce')) <= 2);
  assert.ok((await pictures_of_a_step('no-preference')) > 2);
});

test('both themes have the contrast that WCAG 2.2 AA asks of text and of graphics', () => {
  const luminance = (hex) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => {
      const value = parseInt(hex.substr(2 * i, 2), 16) / 255;
      return sum + weight * (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    }, 0);
  const grounds = 'panel plot field button button_hover accent_soft';
  const pairs = [
    [4.5, 'text muted', grounds],
    [4.5, 'link', 'panel plot accent_soft'],
    [4.5, 'on_accent', 'accent accent_hover'],
    [4.5, 'warning_text muted', 'warning'],
    [3, 'accent edge', 'panel plot field'],
    [3, 'palette unassigned noise heat', 'plot'],
  ];
  // The colours are drawn on a canvas, where axe-core cannot see them.
  const source = readFileSync(join(root, 'src/ui/theme.cpp'), 'utf8');
  const themes = [...source.matchAll(/constexpr Theme (\w+)\{(.*?)\};/gs)];
  assert.equal(themes.length, 2);
  const weak = [];
  for (const [, theme, fields] of themes) {
    const colours = (names) =>
      names
        .split(' ')
        .flatMap((name) => fields.match(`\\.${name} = ([^.]*)`)[1].match(/(?<=0x)\w{6}/g));
    for (const [least, inks, grounds] of pairs) {
      for (const pair of colours(inks).flatMap((ink) => colours(grounds).map((on) => [ink, on]))) {
        const [dark, light] = pair.map(luminance).sort((a, b) => a - b);
        if ((light + 0.05) / (dark + 0.05) < least) weak.push(`${theme}: ${pair.join(' on ')}`);
      }
    }
  }
  assert.deepEqual(weak, []);
});

test('on a phone a finger scrolls past an embed, unless it was tapped and the finger holds a point', async () => {
  const phone = await browser.open({
    ...PHONE,
    html: `<cluster-playground points="${PAIRS}" k="2"></cluster-playground><p style="height: 3000px">`,
  });
  const scrolls = async () => {
    const [x, y] = await phone.place(...(await phone.points())[0]);
    await swipe(phone, [
      [x, y],
      [x, y - 50],
    ]);
    await phone.ready();
    return phone.page.evaluate(() => [scrollY > 0, scrollTo(0, 0)][0]);
  };
  assert.equal(await scrolls(), true);
  await tap(phone, 'back');
  assert.equal(await scrolls(), true);
  assert.equal((await phone.points()).length, 4);
  await tap(phone, 'plot');
  assert.equal((await phone.points()).length, 5);
  assert.equal(await scrolls(), false);
  await phone.page.touchscreen.tap(180, 700);
  assert.equal(await scrolls(), true);
  await tap(phone, 'plot');
  await swipe(phone, [
    [180, 600],
    [180, 700],
  ]);
  assert.equal(await scrolls(), true);
  await phone.page.close();
});

test('on a 360 px phone: pinch, tabs, sliders and the soft keyboard', async () => {
  const phone = await browser.open(PHONE);
  await phone.set({ points: PAIRS, k: '2' });
  const span = async () => (await phone.place(10, 0))[0] - (await phone.place(0, 0))[0];
  const before = await span();
  const [x, y] = await phone.at('plot');
  const outwards = (side) => [30, 60].map((away) => [x + side * away, y]);
  await swipe(phone, outwards(-1), outwards(1));
  await phone.ready();
  assert.ok(Math.abs((await span()) / before - 2) < 0.05);
  assert.equal((await phone.points()).length, 4);

  await tap(phone, 'tab.algorithm');
  await swipe(phone, [await phone.at('n-clusters', 0.5), await phone.at('n-clusters', 0.01)]);
  assert.equal((await phone.result()).cluster_centers_.length, 1);

  // A soft keyboard opens for a focused input, takes room, and inserts text without key events.
  await tap(phone, 'n-clusters.value');
  await phone.page.setViewportSize({ width: 360, height: 400 });
  await phone.ready();
  assert.equal(await phone.focused(), 'n-clusters.value');
  await phone.page.keyboard.insertText('3');
  await phone.page.keyboard.press('Enter');
  await phone.page.setViewportSize(PHONE.viewport);
  assert.equal((await phone.result()).cluster_centers_.length, 3);
  assert.equal(await phone.page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assert_axe_finds_nothing(phone);
  await phone.page.close();
});

test('the language follows lang, then the browser, and Hangul loads only when needed', async () => {
  const html = (lang) =>
    `<html ${lang}><cluster-playground points="${PAIRS}" k="2"></cluster-playground>`;
  const says = (guest, word) => guest.widget('play').getByText(word).waitFor({ state: 'attached' });
  const fonts = ({ page }) =>
    page.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .flatMap(({ name }) => name.match(/\w+(?=-regular)/) ?? []),
    );
  const korean = await browser.open({ html: html(''), locale: 'ko-KR' });
  await says(korean, '재생');
  assert.deepEqual(await fonts(korean), ['ko']);
  assert.equal(await korean.element.locator('.frame').getAttribute('lang'), 'ko');
  await korean.page.close();

  const guest = await browser.open({ html: html('lang="en"'), locale: 'ko-KR' });
  await guest.set({ names: 'Zoë José Åsa Ann' });
  await says(guest, 'Play');
  assert.deepEqual(await fonts(guest), ['en']);
  await guest.page.evaluate(() => (document.documentElement.lang = 'ko'));
  await says(guest, '재생');
  await guest.set({ lang: 'en-US' });
  await says(guest, 'Play');
  assert.deepEqual(await fonts(guest), ['en', 'ko']);

  // The complaint repeats what was typed, in letters that none of our texts have.
  const wanted = guest.page.waitForResponse(/all-regular/);
  await guest.type('n-clusters', '뷁');
  await wanted;
});
