// Seeded random use of the whole playground. MONKEY_STEPS and MONKEY_SEED make a longer or another run.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { algorithms, catalogue } from '../support/catalogue.mjs';
import { seeded_random } from '../support/random.mjs';
import { state } from '../support/sharing.mjs';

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
const ALGORITHMS = algorithms.map(({ id }) => id);
const DATA = [
  ...catalogue.functions.map(({ id }) => id).filter((id) => id && id !== 'digits'),
  // These bring up the cards, the verdict and the rows.
  ...Array(5).fill('penguins'),
];
const POINTS = [
  '',
  '1,1',
  '1 2 3 9',
  '0,0 0,0 0,0 5,5',
  '1,2,3 4,5,6 7,8,0 1,1,1',
  '1700000000,1 1700000001,2 1700000009,1',
  'x',
];

/** Attributes that must leave the points alone. Some values are wrong on purpose. */
const SETTINGS = {
  algorithm: ALGORITHMS,
  k: ['1', '2', '7', '0'],
  eps: ['0.05', '1', 'wide'],
  'kmeans-n-init': ['1', '300'],
  scale: ['none', 'standard', 'robust'],
  reduce: ['none', 'pca', 'umap'],
  rows: ['true', 'false'],
  'rows-search': ['', '1', 'Dream'],
  selection: ['', '0-4 7', '9999'],
  mode: ['explore', 'explore', 'compare'],
  'start-step': ['0', '3'],
  theme: ['light', 'dark'],
  lang: ['en', 'ko'],
};
const STEPS_BETWEEN_CHECKS = 50;

const random = seeded_random(Number(process.env.MONKEY_SEED ?? 1));
const pick = (items) => items[Math.floor(random() * items.length)];

/** The fitted attributes, or why there are none. */
const outcome_of = (playground) =>
  playground.result().catch(({ message }) => /Error: (.*)/.exec(message)?.[1] ?? message);

async function assert_like_a_fresh_fit(playground, fresh, step) {
  const outcome = await outcome_of(playground);
  const shown = await state(playground);
  const lang = (await playground.element.getAttribute('lang')) ?? 'en';
  await fresh.page.evaluate(
    ([state, lang]) => {
      document.body.innerHTML = `<cluster-playground lang="${lang}"></cluster-playground>`;
      document.body.firstChild.state = state;
    },
    [shown, lang],
  );
  const where = `step ${step}, ${JSON.stringify(shown).slice(0, 3000)}`;
  assert.deepEqual(outcome, await outcome_of(fresh), where);
  // A data set is generated once it is shown, and Photo does not show it.
  if (shown.mode === 'photo' && shown.data) return;
  assert.deepEqual(await playground.points(), await fresh.points(), where);
}

function monkey_of(playground) {
  const { page, element } = playground;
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
  const press = () => page.keyboard.press(pick(KEYS));
  const set_any = () => {
    const [name, values] = pick(Object.entries(SETTINGS));
    return set(name, pick(values));
  };
  const set_algorithm = () => set('algorithm', pick(ALGORITHMS));
  const set_data = () => (random() < 0.6 ? set('data', pick(DATA)) : set('points', pick(POINTS)));
  const resize = () => {
    const [width, height] = pick(SIZES);
    return page.setViewportSize({ width, height });
  };
  const kill_worker = async () => {
    const crash = () =>
      void setTimeout(() => {
        throw new Error('crash');
      });
    // The worker may be replaced meanwhile.
    await pick(page.workers())
      ?.evaluate(crash)
      .catch(() => undefined);
    // Three crashes in a row would rightly end in an error.
    await outcome_of(playground);
  };
  const data = async () => {
    await playground.ready();
    return (await state(playground)).data ?? playground.points();
  };
  const keeping_points = (action) => async () => {
    const before = await data();
    await action();
    assert.deepEqual(await data(), before, 'points were lost');
  };
  const in_mid_run = (action) => async () => {
    await set('kmeans-n-init', '1000');
    await set('algorithm', 'kmeans');
    await action();
  };
  const actions = [
    ...Array(12).fill(click),
    ...[drag, drag, drag, press, press, press, set_any, set_algorithm, set_data, set_data, resize],
    () => page.mouse.wheel(0, 400 * random() - 200),
    () => keeping_points(pick([set_any, set_algorithm, resize]))(),
    () => in_mid_run(pick([set_algorithm, set_data, kill_worker]))(),
    keeping_points(kill_worker),
  ];
  return () => pick(actions)();
}

test('random use breaks nothing, loses no points, and shows the result of a fresh fit', async () => {
  const playground = await browser.open({ reducedMotion: 'reduce' });
  const fresh = await browser.open({ html: '<cluster-playground></cluster-playground>' });
  const { page, element } = playground;
  page.on('filechooser', () => undefined);
  // With no content to go to, the browser stays on the page.
  await page.route('**/lessons/**', (route) => route.fulfill({ status: 204 }));
  await element.evaluate((target) => {
    window.faults = [];
    target.addEventListener(
      'error',
      ({ detail }) => detail.code === 'internal' && window.faults.push(detail.message),
    );
  });
  const act = monkey_of(playground);
  for (let step = 1; step <= STEPS; step++) {
    await act();
    const errors = playground.errors.filter(({ message }) => message !== 'crash');
    assert.deepEqual(errors, [], `step ${step}`);
    if (step % 10 > 0) continue;
    const raw = (await element.locator('.mirror > *').allTextContents()).filter((text) =>
      /^[a-z-]+(\.[a-z_-]+)+$|\{\w+[!#@]?\}/.test(text),
    );
    assert.deepEqual(raw, [], 'a text is missing or unfilled');
    assert.deepEqual(await page.evaluate(() => window.faults), [], `step ${step}`);
    if (step % STEPS_BETWEEN_CHECKS === 0) await assert_like_a_fresh_fit(playground, fresh, step);
  }
});
