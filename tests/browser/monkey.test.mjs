// Seeded random use of the whole playground. MONKEY_STEPS and MONKEY_SEED make a longer or another run.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { catalogue } from '../support/catalogue.mjs';
import { same } from '../support/library.mjs';
import { seeded_random } from '../support/random.mjs';

const browser = await start_browser();
after(browser.close);

const STEPS = Number(process.env.MONKEY_STEPS ?? 250);
const KEYS = [
  'Tab',
  'Enter',
  'Escape',
  'Space',
  'ArrowLeft',
  'ArrowUp',
  'Period',
  'Home',
  'Control+z',
  'Control+y',
  'Minus',
  '7',
];
const SIZES = [
  [1280, 720],
  [720, 600],
  [360, 700],
  [700, 330],
  [120, 90],
];
const ALGORITHMS = catalogue.estimators
  .filter(({ id, kind }) => id && /cluster|detect/.test(kind))
  .map(({ id }) => id);
const DATA = catalogue.functions.map(({ id }) => id).filter((id) => id && id !== 'digits');
const POINTS = [
  '',
  '1,1',
  '1 2 3 9',
  '0,0 0,0 0,0 5,5',
  '1,2,3 4,5,6 7,8,0 1,1,1',
  '1700000000,1 1700000001,2 1700000009,1',
  'x',
];

const random = seeded_random(Number(process.env.MONKEY_SEED ?? 1));
const pick = (items) => items[Math.floor(random() * items.length)];

test('random use breaks nothing, and ends at the result of a fresh fit', async () => {
  const playground = await browser.open({ reducedMotion: 'reduce' });
  const { page, element } = playground;
  page.on('filechooser', () => undefined);
  await element.evaluate((target) => {
    window.faults = [];
    target.addEventListener(
      'error',
      ({ detail }) => detail.code === 'internal' && window.faults.push(detail.message),
    );
  });
  const set = (name, value) =>
    element.evaluate((target, pair) => target.setAttribute(...pair), [name, value]);
  const anywhere = () => Object.values(page.viewportSize()).map((side) => random() * side);
  const on_widget = async () => {
    const places = await element.evaluate((target) =>
      [...target.shadowRoot.querySelectorAll('button, select, input, .plot')]
        // A huge data set would only make the run slow.
        .filter((widget) => !/n-samples|lessons/.test(widget.dataset.id))
        .map((widget) => widget.getBoundingClientRect().toJSON())
        .filter((box) => box.width > 0 && box.height > 0),
    );
    const box = pick(places);
    return box ? [box.x + random() * box.width, box.y + random() * box.height] : [0, 0];
  };
  const click = async () => page.mouse.click(...(await on_widget()));
  const drag = async () => {
    await page.mouse.move(...(await on_widget()));
    await page.mouse.down();
    await page.mouse.move(...anywhere(), { steps: 2 });
    await page.mouse.up();
  };
  const actions = [
    ...Array(7).fill(click),
    drag,
    drag,
    () => page.mouse.wheel(0, 400 * random() - 200),
    () => page.keyboard.press(pick(KEYS)),
    () => page.keyboard.press(pick(KEYS)),
    () => set('algorithm', pick(ALGORITHMS)),
    () => (random() < 0.6 ? set('data', pick(DATA)) : set('points', pick(POINTS))),
    () =>
      page.setViewportSize(
        Object.fromEntries(pick(SIZES).map((side, i) => [i ? 'height' : 'width', side])),
      ),
  ];
  for (let step = 0; step < STEPS; step++) {
    await pick(actions)();
    assert.deepEqual(playground.errors, [], `step ${step}`);
    if (step % 10 > 0) continue;
    const raw = (await element.locator('.mirror > *').allTextContents()).filter((text) =>
      /^[a-z-]+(\.[a-z_-]+)+$|\{\w+[!#@]?\}/.test(text),
    );
    assert.deepEqual(raw, [], 'a text is missing or unfilled');
  }
  assert.deepEqual(await page.evaluate(() => window.faults), []);

  for (const [name, value] of [
    ['mode', 'explore'],
    ['data', 'blobs'],
    ['algorithm', 'dbscan'],
  ])
    await set(name, value);
  const { labels_ } = await playground.result();
  const fresh = await browser.open();
  await fresh.element.evaluate(
    (target, scene) => (target.state = scene),
    await element.evaluate((target) => target.state),
  );
  same((await fresh.result()).labels_, labels_);
  assert.deepEqual(await fresh.points(), await playground.points());
});
