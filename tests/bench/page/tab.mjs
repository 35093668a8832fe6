// A page under measurement: its tasks and its memory.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Playground, claim_cores } from '../../support/browser.mjs';
import { archived } from '../../support/sharing.mjs';
import { PROBE } from './probe.mjs';

/** Longer than the page waits after a change before it saves. */
const AUTOSAVE_MS = 500;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const ms = (time) => `${time.toFixed(0)} ms`;
export const mb = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;
export const counted = (number) => number.toLocaleString('en');

export class Tab extends Playground {
  /** Goes to an address in a browser profile of its own. `browser` is Playwright's. */
  static async visit(browser, address, cores) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, locale: 'en-GB' });
    page.setDefaultTimeout(60_000);
    await page.addInitScript(PROBE);
    if (cores) await page.addInitScript(claim_cores, cores);
    const tab = new Tab(page);
    page.on('pageerror', (error) => tab.errors.push(error));
    tab.browser = browser;
    tab.devtools = await page.context().newCDPSession(page);
    await page.goto(address);
    return tab;
  }

  /** The full playground, with these attributes in its link. */
  static async open({ browser, address }, attributes = {}, cores = undefined) {
    const tab = await Tab.visit(browser, `${address}#${new URLSearchParams(attributes)}`, cores);
    await tab.ready();
    return tab;
  }

  /** Waits until autosave has stored the last edit. */
  async saved() {
    await this.page.waitForTimeout(AUTOSAVE_MS);
    await archived(this);
  }

  close() {
    return this.page.close();
  }

  /**
   * Runs `action`. Gives its time, and the longest task on the page's thread meanwhile, both by
   * the clock and in the processor's time, which other programs do not inflate.
   */
  async watch(action) {
    const { devtools } = this;
    const events = [];
    const collect = ({ value }) => value.forEach((event) => events.push(event));
    devtools.on('Tracing.dataCollected', collect);
    const includedCategories = ['disabled-by-default-devtools.timeline'];
    await devtools.send('Tracing.start', { traceConfig: { includedCategories } });
    const start = performance.now();
    const value = await action();
    const time = performance.now() - start;
    const complete = new Promise((resolve) => devtools.once('Tracing.tracingComplete', resolve));
    await devtools.send('Tracing.end');
    await complete;
    devtools.off('Tracing.dataCollected', collect);
    const thread_of = ({ pid, tid }) => `${pid} ${tid}`;
    const own = new Set(
      events.filter(({ args }) => args?.name === 'CrRendererMain').map(thread_of),
    );
    const tasks = events.filter((event) => event.name === 'RunTask' && own.has(thread_of(event)));
    const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0);
    return { value, time, task: longest('dur') / 1000, cpu: longest('tdur') / 1000 };
  }

  /**
   * In bytes. WebAssembly's memory never shrinks, so `page` and `workers` are peaks. `resident` is
   * the whole of the tab's process, its workers included, before the garbage is collected, and
   * `peak` the most that it has been.
   */
  async memory() {
    const devtools = await this.browser.newBrowserCDPSession();
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    await devtools.detach();
    const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
    const sizes = String(execFileSync('ps', ['-o', 'rss=', '-p', ids.join()])).match(/\d+/g);
    const peak_of = (id) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1];
    const [resident, peak] = [sizes, ids.map(peak_of)].map((all) => 1024 * Math.max(...all));
    await this.devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await this.devtools.send('Runtime.getHeapUsage');
    const wasm = await this.page.evaluate(() => ({
      page: window.probe.memory.buffer.byteLength,
      workers: [...window.probe.workers.values()].reduce((sum, bytes) => sum + bytes, 0),
    }));
    return { ...wasm, heap: usedSize + backingStorageSize, resident, peak };
  }

  /** Presses a slider, and gives three places along it to move between. */
  async hold_slider(id) {
    await this.page.mouse.move(...(await this.at(id, 0.15)));
    await this.page.mouse.down();
    await this.ready();
    return Promise.all([0.3, 0.45, 0.6].map((share) => this.at(id, share)));
  }

  /** The same for the first point, with the Move tool. */
  async hold_point() {
    await this.click('tool.move');
    const point = await this.element.evaluate((element) => [...element.points.data.slice(0, 2)]);
    const [x, y] = await this.place(...point);
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.ready();
    return [12, 24, 36].map((by) => [x + by, y + by]);
  }

  /** Moves the pointer, and says how the time passed until the new result was all drawn. */
  async move_and_time(place) {
    await this.page.evaluate(() => {
      const { probe } = window;
      probe.frames = [];
      probe.picture = new Promise((resolve) => {
        probe.on_picture = (drawn) => resolve({ drawn, ...probe.fit, frames: [...probe.frames] });
      });
    });
    await this.page.mouse.move(...place);
    return this.page.evaluate(async () => {
      const { drawn, sent, began, ended, received, frames } = await window.probe.picture;
      return {
        total: drawn - window.probe.input,
        compute: ended - began,
        transfer: began - sent + (received - ended),
        drawing: frames.reduce((sum, { start, end }) => sum + end - start, 0),
      };
    });
  }
}
