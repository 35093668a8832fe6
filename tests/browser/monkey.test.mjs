// Seeded random use of the whole playground. MONKEY_STEPS and MONKEY_SEED make a longer or another run.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { start_browser } from '../support/browser.mjs';
import { algorithms, catalogue } from '../support/catalogue.mjs';
import { csv_of, customers } from '../support/customers.mjs';
import { seeded_random } from '../support/random.mjs';
import { set_state, state } from '../support/sharing.mjs';
import { drop, use_table } from '../support/table_dialog.mjs';

const browser = await start_browser();
after(browser.close);
const fresh = await browser.open({ html: '<cluster-playground></cluster-playground>' });

const STEPS = Number(process.env.MONKEY_STEPS ?? 200);
/** The short run of the features waits for each step's picture, so that it is the same every time. */
const IS_LONG = 'MONKEY_STEPS' in process.env;
const STEPS_IN_FEATURE = IS_LONG ? 40 : 4;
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

const TYPED = ['', '0', '2', '-1', '1e300', '0,5', 'Plus', '<b>"큰" 손님</b>', 'long '.repeat(60)];
const TABLE = csv_of(customers(90, 1));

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

/** Each test begins it anew. */
let random;
const pick = (items) => items[Math.floor(random() * items.length)];

/** The fitted attributes, or why there are none. */
const outcome_of = (playground) =>
  playground.result().catch(({ message }) => /Error: (.*)/.exec(message)?.[1] ?? message);

async function assert_like_a_fresh_fit(playground, when) {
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
  const where = `${when}, ${JSON.stringify(shown).slice(0, 3000)}`;
  assert.deepEqual(outcome, await outcome_of(fresh), where);
  // A data set is generated once it is shown, and Photo does not show it.
  if (shown.mode === 'photo' && shown.data) return;
  assert.deepEqual(await playground.points(), await fresh.points(), where);
}

function monkeys_of(playground) {
  const { page, element } = playground;
  const set = (name, value) =>
    element.evaluate((target, pair) => target.setAttribute(...pair), [name, value]);
  const anywhere = () => Object.values(page.viewportSize()).map((side) => random() * side);
  const on_widget = async (kinds = 'button, select, input, .plot') => {
    const places = await element.evaluate(
      (target, kinds) =>
        [...target.shadowRoot.querySelectorAll(kinds)]
          // A huge data set would only make the run slow.
          .filter((widget) => !/n-samples|lessons/.test(widget.dataset.id))
          .map((widget) => widget.getBoundingClientRect().toJSON())
          .filter((box) => box.width > 0 && box.height > 0),
      kinds,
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
  const lasso = async () => {
    await page.mouse.move(...anywhere());
    await page.mouse.down();
    for (let corner = 0; corner < 3; corner++) {
      await page.mouse.move(...anywhere());
      // Not `ready`, which waits for as long as Spray is held down.
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    await page.mouse.up();
  };
  const type = async () => {
    await page.mouse.click(...(await on_widget('input:not([type=range]), textarea')));
    await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.insertText(pick(TYPED));
    await page.keyboard.press(pick(['Enter', 'Enter', 'Tab', 'Escape']));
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
  const by_hand = [...Array(8).fill(click), drag, lasso, type, type, press];
  const anything = () => pick(actions)();
  return { anything, in_feature: () => pick(IS_LONG ? [...by_hand, anything] : by_hand)() };
}

const drop_table = (playground) => drop(playground, 'customers.csv', String(TABLE));

const with_table = (then) => async (playground) => {
  await drop_table(playground);
  await use_table(playground);
  await playground.click('tab.clusters');
  await then(playground);
};

/** What random clicks would seldom reach: the way in from a new element, and a widget that it shows. */
const FEATURES = [
  ['table.use', drop_table],
  ['rows.search', with_table((app) => app.click('tool.select'))],
  ['card.0.typical.0', with_table((app) => app.widget('card.0').press('Enter'))],
  ['heat', with_table((app) => app.click('cards.compare'))],
  ['caption.verdict.gap', with_table((app) => app.click('verdict.evidence'))],
  [
    'apply.csv',
    with_table(async (app) => {
      await app.click('cards.apply');
      await drop_table(app);
    }),
  ],
  [
    'note.text.value',
    async (app) => {
      await app.click('tool.note');
      await app.click('plot');
    },
  ],
  [
    'question',
    (app) =>
      app.set({
        exercise: 'by-hand',
        algorithm: pick(['kmeans', 'dbscan', 'agglomerative', 'mean-shift', 'gaussian-mixture']),
      }),
  ],
  ['goal.check', (app) => app.set({ exercise: 'goal', goal: 'clusters=5; silhouette>0.3' })],
  ['reduce-n-neighbors.value', (app) => set_state(app, { data: 'iris', reduce: 'umap' })],
  [
    'share.scorm',
    async (app) => {
      await app.click('open.share');
      await app.click('share.by_hand');
    },
  ],
];

/** A new page, and `step`, which takes an action in it and looks for faults. */
async function watched_page() {
  random = seeded_random(Number(process.env.MONKEY_SEED ?? 1));
  const playground = await browser.open({ reducedMotion: 'reduce' });
  const { page, element } = playground;
  // With no content to go to, the browser stays on the page.
  await page.route('**/lessons/**', (route) => route.fulfill({ status: 204 }));
  await page.evaluate(() => {
    window.faults = [];
    const note = ({ detail }) => detail?.code === 'internal' && window.faults.push(detail.message);
    document.addEventListener('error', note, { capture: true });
  });
  const step = async (act, where, thorough) => {
    await act();
    const errors = playground.errors.filter(({ message }) => message !== 'crash');
    assert.deepEqual(errors, [], where);
    if (!thorough) return;
    const raw = (await element.locator('.mirror > *').allTextContents()).filter((text) =>
      /^[a-z-]+(\.[a-z_-]+)+$|\{[a-z]\w*[!#@]?\}/.test(text.replace(/^customers\.csv$/, '')),
    );
    assert.deepEqual(raw, [], `${where}: a text is missing or unfilled`);
    assert.deepEqual(await page.evaluate(() => window.faults), [], where);
  };
  return { playground, step, ...monkeys_of(playground) };
}

test('random use breaks nothing, loses no points, and shows the result of a fresh fit', async () => {
  const { playground, step, anything } = await watched_page();
  playground.page.on('filechooser', () => undefined);
  for (let count = 1; count <= STEPS; count++) {
    await step(anything, `step ${count}`, count % 10 === 0);
    if (count % STEPS_BETWEEN_CHECKS === 0)
      await assert_like_a_fresh_fit(playground, `step ${count}`);
  }
  await playground.page.context().close();
});

test('so does random use that begins inside each feature', async () => {
  const visits = Math.max(FEATURES.length, IS_LONG ? STEPS / STEPS_IN_FEATURE : 0);
  const { playground, step, in_feature } = await watched_page();
  const { page, element } = playground;
  const file = { name: 'customers.csv', mimeType: 'text/csv', buffer: TABLE };
  // Its element may be gone before it has the file.
  page.on('filechooser', (chooser) => chooser.setFiles(file).catch(() => undefined));
  const [tag, size] = [await element.evaluate((target) => target.outerHTML), page.viewportSize()];
  for (let visit = 0; visit < visits; visit++) {
    const [sign, enter] = FEATURES[visit % FEATURES.length];
    await element.evaluate((target, html) => void (target.outerHTML = html), tag);
    await page.setViewportSize(size);
    await playground.ready();
    await playground.set({ lang: 'en' });
    await set_state(playground, { data: 'blobs' });
    await enter(playground);
    await playground.widget(sign).waitFor({ state: 'attached' });
    for (let count = 1; count <= STEPS_IN_FEATURE; count++) {
      if (!IS_LONG || random() < 0.5) await playground.ready();
      await step(in_feature, `visit ${visit}, at ${sign}, step ${count}`, true);
    }
    await assert_like_a_fresh_fit(playground, `visit ${visit}, at ${sign}`);
  }
});
