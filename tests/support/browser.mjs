// Chromium, with the built site served to it, and ways to use an element as a person does.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { serve } from '../../tools/serve.mjs';
import { dist, find_program } from '../../tools/shell.mjs';

/** Runs in the page. Chromium drops the eleventh download in a second, which only a test can reach. */
function pace_downloads() {
  const { click } = HTMLAnchorElement.prototype;
  let free_at = 0;
  HTMLAnchorElement.prototype.click = function () {
    if (!this.download) return click.call(this);
    const wait = Math.max(0, free_at - performance.now());
    free_at = performance.now() + wait + 150;
    return wait > 0 ? void setTimeout(() => click.call(this), wait) : click.call(this);
  };
}

/** Runs in a page, which then takes the machine to have that many cores. */
export const claim_cores = (value) =>
  void Object.defineProperty(navigator, 'hardwareConcurrency', { value });

/** `flags` are further switches for Chromium. */
export async function start_browser(flags = []) {
  const executablePath =
    process.env.CHROMIUM ?? find_program('chromium', 'chromium-browser', 'google-chrome');
  const browser = await chromium.launch({
    // On Windows and macOS, Chrome is not on the PATH, and Playwright knows where it is.
    ...(executablePath ? { executablePath } : { channel: 'chrome' }),
    args: ['--disable-gpu', '--disable-quic', ...flags],
  });
  const { server, address } = await serve(dist, 0);

  /**
   * Opens a file of the site, or with `html` a page of its own. `context` is Playwright's. Unless
   * it is a `first_visit`, the full page begins as a bare tag does, on the finished blobs.
   */
  async function open({ path = '', html, first_visit = false, ...context } = {}) {
    const page = await (
      await browser.newContext({
        viewport: { width: 1280, height: 720 },
        locale: 'en-GB',
        ...context,
      })
    ).newPage();
    if (!first_visit) {
      const body = readFileSync(join(dist, 'index.html'), 'utf8').replace(
        /data="shoppers"[^>]*/,
        '',
      );
      await page
        .context()
        .route(new RegExp(`^${address}(index.html)?([?#].*)?$`), (route) =>
          route.fulfill({ contentType: 'text/html', body }),
        );
    }
    await page.addInitScript(pace_downloads);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    if (html) {
      path = 'test.html';
      const body = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width"><script type="module" src="cluster-playground.js"></script>${html}`;
      await page.route(address + path, (route) =>
        route.fulfill({ contentType: 'text/html', body }),
      );
    }
    await page.goto(address + path);
    const playground = new Playground(page, errors);
    await playground.ready();
    return playground;
  }

  const close = async () => {
    await browser.close();
    server.close();
  };
  return { browser, address, open, close };
}

/** What has to be pressed to bring up a widget that the first screen lacks. */
const OPENERS = [
  [/^(theme|language|lessons|open\.(?!menu))/, ['open.menu']],
  [/^question\./, ['tab.steps']],
  [/^fold\./, ['tab.steps', ...['many', 'like', 'how', 'good'].map((each) => `question.${each}`)]],
  [
    /^(data-|data\.more|reseed|random-state|typed\.fold|scale|reduce|cluster-on|view$|[xyz]$)/,
    ['data.shape'],
  ],
  [/^show\./, ['algorithm.more']],
];

/** One element. Its widgets are found by the ids of their accessible mirrors. */
export class Playground {
  constructor(page, errors = [], index = 0) {
    this.page = page;
    this.errors = errors;
    this.element = page.locator('cluster-playground').nth(index);
  }

  widget(id) {
    return this.element.locator(`[data-id="${id}"]`);
  }

  async ready() {
    await this.element.evaluate((element) => element.ready);
    if (this.errors.length > 0) throw this.errors[0];
  }

  async set(attributes) {
    await this.element.evaluate((element, entries) => {
      for (const [name, value] of entries)
        value === null ? element.removeAttribute(name) : element.setAttribute(name, value);
    }, Object.entries(attributes));
    await this.ready();
  }

  /** Brings a widget on screen as a person would: by opening what it is in, and by the wheel. */
  async reach(id) {
    const openers = OPENERS.find(([pattern]) => pattern.test(id))?.[1] ?? [];
    for (const opener of openers) {
      if ((await this.widget(id).count()) > 0 || (await this.widget(opener).count()) === 0)
        continue;
      if ((await this.widget(opener).getAttribute('aria-pressed')) === 'true') continue;
      await this.click(opener);
      if (openers.length > 1 && (await this.widget(id).count()) === 0) await this.click(opener);
    }
    const frame = await this.element.boundingBox();
    for (let turns = 0; turns < 20; turns++) {
      const box = await this.widget(id).boundingBox();
      if (box.height > 0 || box.width === 0) return;
      const down = box.y > frame.y + 0.8 * frame.height ? 1 : -1;
      await this.page.mouse.move(box.x + 2, box.y - down * 20);
      await this.page.keyboard.down('Control');
      await this.page.mouse.wheel(0, down * 30);
      await this.page.keyboard.up('Control');
      await this.ready();
    }
  }

  /** The page position at some shares of a widget's width and height. */
  async at(id, across = 0.5, down = 0.5) {
    await this.reach(id);
    const box = await this.widget(id).boundingBox();
    return [box.x + box.width * across, box.y + box.height * down];
  }

  /** The page position of a place in the data. */
  place(x, y) {
    return this.element.evaluate(
      (element, place) => {
        const [at, box] = [element.screen_position(...place), element.getBoundingClientRect()];
        const scale = box.width / element.offsetWidth;
        return [box.x + at.x * scale, box.y + at.y * scale];
      },
      [x, y],
    );
  }

  /** `target` is a widget's id or a page position. */
  async click(target) {
    if (/^(tool\.|clear$|fit$|redo$)/.test(target) && (await this.widget(target).count()) === 0) {
      await this.click('others');
      return this.click(`pick.${target}`);
    }
    // With a user's table the data sets have no pictures.
    if (/^data\.(?!more|shape)/.test(target) && (await this.widget('tab.clusters').count()) > 0) {
      await this.click('data');
      return this.click(target.replace('data', 'pick'));
    }
    await this.page.mouse.click(...(typeof target === 'string' ? await this.at(target) : target));
    await this.ready();
  }

  /** `midway` is called at the end, while the button is still down. */
  async drag(from, to, midway) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 6 });
    await midway?.();
    await this.page.mouse.up();
    await this.ready();
  }

  async choose(menu, option) {
    await this.reach(menu);
    if ((await this.widget(menu).getAttribute('class')) === 'button') {
      await this.click(menu);
      const picture = this.widget('dialog').getByRole('button', { name: option, exact: true });
      return this.click(await picture.getAttribute('data-id'));
    }
    const index = (await this.widget(menu).locator('option').allTextContents()).indexOf(option);
    await this.click(menu);
    await this.click(`${menu}.option.${index}`);
  }

  async type(id, text) {
    await this.click(`${id}.value`);
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.type(text);
    await this.page.keyboard.press('Enter');
    await this.ready();
  }

  text(id) {
    return this.widget(id).textContent();
  }

  async value(id) {
    if (id.startsWith('data-')) await this.reach(`${id}.value`);
    return this.widget(`${id}.value`).inputValue();
  }

  /** A table's cells, row by row, as a screen reader finds them. */
  sheet(id) {
    return this.widget(id)
      .getByRole('row')
      .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
  }

  /** The id of the widget that has the focus. */
  focused() {
    return this.element.evaluate((element) => element.shadowRoot.activeElement?.dataset.id);
  }

  /** The timeline's text, such as "2 / 7". */
  position() {
    return this.widget('timeline').getAttribute('aria-valuetext');
  }

  seek(step) {
    return this.element.evaluate((element, index) => element.seek(index), step);
  }

  points() {
    return this.element.evaluate((element) => element.points.tolist());
  }

  /** The fitted attributes, as plain lists. It goes to the last step. */
  result() {
    return this.element.evaluate(async (element) => {
      const plain = (value) =>
        value?.tolist?.() ?? (ArrayBuffer.isView(value) ? [...value] : value);
      return Object.fromEntries(
        Object.entries(await element.finish()).map(([name, value]) => [name, plain(value)]),
      );
    });
  }

  /** The canvas as a PNG data URL, to compare pictures. */
  picture() {
    return this.element.locator('canvas').evaluate((canvas) => canvas.toDataURL());
  }
}
