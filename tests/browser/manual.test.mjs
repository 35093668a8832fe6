// The manual's snippets that need a browser, on a site that has the files in playground/.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { load as read_yaml } from 'js-yaml';
import { whole_element } from '../../tools/inline.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { snippets, with_checks } from '../support/manual.mjs';
import { set_state, state } from '../support/sharing.mjs';

const TAG = '<cluster-playground></cluster-playground>';
const SCRIPT = 'playground/cluster-playground.js';

const { browser, close } = await start_browser();
const files = Object.fromEntries(snippets('csv').map(({ file, code }) => [`/${file}`, code]));
files['/playground/cluster-playground.whole.js'] = Buffer.from(whole_element(), 'latin1');
const host = await start_host({ files, base: '/playground/' });
const context = await browser.newContext({ locale: 'en-GB', reducedMotion: 'reduce' });
after(async () => {
  await close();
  host.close();
});

/** Every element, in every frame, must draw and have nothing to complain of. */
async function assert_calm(page) {
  let elements = 0;
  for (const frame of page.frames()) {
    for (const element of await frame.locator('cluster-playground').all()) {
      await element.evaluate((each) => each.ready);
      assert.deepEqual(await element.getByRole('alert').allTextContents(), []);
      assert.equal(
        await element
          .locator('[data-id^="plot"], [data-id^="photo"], [data-id="board"]')
          .first()
          .count(),
        1,
      );
      elements++;
    }
  }
  assert.ok(elements > 0);
}

async function visit(t, path) {
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  page.on('request', (request) => {
    if (!request.url().includes(host.origin)) errors.push(request.url());
  });
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(host.origin + path);
  await assert_calm(page);
  return page;
}

/** A snippet may be only the tag, or only its script: the page has the other. */
function visit_html(t, html) {
  const body = /<cluster-playground|<iframe/.test(html) ? html : html + TAG;
  const script = /cluster-playground[\w.]*\.js|<iframe/.test(html) ? null : SCRIPT;
  files['/page.html'] = page_of(body.replaceAll('https://example.org', host.origin), script);
  return visit(t, '/page.html');
}

/** What a reader does with a snippet that has a script of its own, by the id of its element. */
const USES = {
  async moons(page) {
    await page.click('#wider');
    await page.locator('#found', { hasText: /^2 clusters$/ }).waitFor();
  },
  async framed(page) {
    await page.click('#widen');
    await page.locator('#said', { hasText: /2 clusters/ }).waitFor();
  },
  async irises(page) {
    const playground = new Playground(page);
    await playground.widget('rows.search').fill('setosa');
    await playground.ready();
    await playground.click('rows.select');
    await page.locator('#chosen', { hasText: /^50 flowers$/ }).waitFor();
  },
  async task(page) {
    await new Playground(page).click('show-me');
    await page.locator('#marks', { hasText: /^0 \/ \d+$/ }).waitFor();
  },
  async story(page) {
    await page.locator('[data-step="2"]').scrollIntoViewIfNeeded();
    await page.waitForFunction(() => document.querySelector('#story').state['start-step'] === '2');
    await new Playground(page).ready();
    assert.match(await new Playground(page).text('narration'), /centroid/i);
  },
};

for (const { code, place } of snippets('html')) {
  test(`the HTML at ${place} works`, async (t) => {
    const page = await visit_html(t, code);
    if (/<script[^>]*>\s*[^<\s]/.test(code))
      await USES[await page.locator('cluster-playground, iframe').getAttribute('id')](page);
  });
}

for (const { file, code, place } of snippets('csv')) {
  test(`the table at ${place} is read whole`, async (t) => {
    const page = await visit_html(t, TAG.replace('>', ` src="${file}">`));
    assert.equal((await new Playground(page).points()).length, code.trim().split('\n').length - 1);
  });
}

for (const { code, place } of snippets('browser-js')) {
  test(`the JavaScript at ${place} gives what it says`, async (t) => {
    const page = await visit_html(t, TAG);
    await page.evaluate(`(async () => { ${with_checks(code)} })()`);
    await assert_calm(page);
  });
}

for (const { code, place } of snippets('json')) {
  test(`the scene at ${place} opens whole`, async (t) => {
    const playground = new Playground(await visit_html(t, TAG));
    await set_state(playground, code);
    await assert_calm(playground.page);
    const opened = await state(playground);
    assert.deepEqual({ ...opened, ...JSON.parse(code) }, opened);
  });
}

for (const { code, place } of snippets('url')) {
  test(`the links at ${place} open their scenes`, async (t) => {
    for (const link of code.trim().split('\n')) {
      const playground = new Playground(await visit(t, `/playground/${link}`));
      const { controls, ...scene } = Object.fromEntries(new URLSearchParams(link.split('#')[1]));
      const opened = await state(playground);
      assert.deepEqual({ ...opened, ...scene }, opened);
      for (const id of controls?.split(' ') ?? [])
        assert.equal(await playground.widget(id).count(), 1);
    }
  });
}

// MkDocs is not among the tools, so this writes the script tags that it would.
for (const { code, place } of snippets('yaml')) {
  test(`the scripts that ${place} gives MkDocs define the element`, async (t) => {
    const tags = read_yaml(code).extra_javascript.map(
      ({ path, type }) => `<script type="${type}" src="${path}"></script>`,
    );
    await visit_html(t, tags.join(''));
  });
}
