// The places where authors put the element.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { root } from '../../tools/shell.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { FIRST_LOAD_LIMIT, first_load } from '../support/first_load.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { react_page } from '../support/react.mjs';
import { snippets } from '../support/manual.mjs';

const POINTS = '0,0 0,1 10,0 10,1';
const TAG = `<cluster-playground points="${POINTS}" k="2"></cluster-playground>`;

const { browser, close } = await start_browser();
after(close);
const context = await browser.newContext({ locale: 'en-GB' });

/** Opens an address, and gives the first element in its innermost frame. */
async function visit(t, address) {
  const page = await context.newPage();
  t.after(() => page.close());
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(address);
  const guest = new Playground(page, errors);
  guest.element = page.frames().at(-1).locator('cluster-playground').first();
  return guest;
}

/** Serves `html` beside the built site, and opens it. */
async function visit_page(t, html, { files, ...options } = {}) {
  const host = await start_host({ files: { '/page.html': html, ...files }, ...options });
  return visit(t, `${host.origin}/page.html`);
}

/** A result, a click that changes it, and an algorithm of the engine that is loaded later. */
async function assert_works(guest) {
  assert.equal((await guest.result()).inertia_, 1);
  await guest.click('plot');
  assert.equal((await guest.result()).labels_.length, 5);
  await guest.set({ algorithm: 'mean-shift', bandwidth: '2' });
  assert.equal((await guest.result()).cluster_centers_.length, 3);
}

test('under a sub-path, with wrong MIME types for its files', async (t) => {
  const html = page_of(TAG, 'course/week%203/cluster-playground.js');
  const options = { base: '/course/week%203/', types: { '.wasm': 'text/plain' } };
  await assert_works(await visit_page(t, html, options));
});

test('from another origin: the module with CORS, and the classic script without', async (t) => {
  const cdn = await start_host({ headers: { 'Access-Control-Allow-Origin': '*' } });
  const html = page_of(TAG, `${cdn.origin}/cluster-playground.js`);
  await assert_works(await visit_page(t, html, { base: '/nothing/' }));

  const plain = await start_host();
  const classic = `<script src="${plain.origin}/cluster-playground.classic.js"></script>`;
  await assert_works(await visit_page(t, page_of(classic + TAG, null), { base: '/nothing/' }));
});

for (const sandbox of ['', 'sandbox="allow-scripts"']) {
  test(`embed.html in an <iframe ${sandbox}> without CORS`, async (t) => {
    const { origin } = await start_host();
    const address = `${origin}/embed.html#k=2&points=${encodeURIComponent(POINTS)}`;
    const html = page_of(
      `<iframe ${sandbox} src="${address}" width="800" height="520"></iframe>`,
      null,
    );
    await assert_works(await visit_page(t, html));
  });
}

test('under the manual’s strict policy, and on the page where workers are forbidden', async (t) => {
  assert.equal(snippets('http').length, 1);
  const policy = snippets('http')[0]
    .code.replace('Content-Security-Policy:', '')
    .replace(/\s+/g, ' ');
  const under = (policy) =>
    visit_page(t, page_of(TAG), { headers: { 'Content-Security-Policy': policy.trim() } });
  const strict = await under(policy);
  await assert_works(strict);
  assert.equal(strict.page.workers().length, 1);

  const guest = await under(policy.replace('worker-src blob:', "worker-src 'none'"));
  await assert_works(guest);
  assert.equal(guest.page.workers().length, 0);
  // The page's own timer gets its turn during a fit that would take minutes, and ends it.
  const inertia = await guest.element.evaluate(async (element) => {
    const { points } = element;
    element.points = { data: new Float64Array(100_000).map(Math.random), shape: [50_000, 2] };
    const settings = { algorithm: 'kmeans', k: 200, 'n-init': 1000 };
    for (const setting of Object.entries(settings)) element.setAttribute(...setting);
    for (let turn = 0; turn < 20; turn++) await new Promise((resolve) => setTimeout(resolve, 10));
    element.setAttribute('k', 5);
    element.points = points;
    return (await element.finish()).inertia_;
  });
  assert.equal(inertia, 0);
});

test('a policy that forbids WebAssembly, or a missing file, gets a message', async (t) => {
  const headers = { 'Content-Security-Policy': "default-src 'self'" };
  const forbidden = await visit_page(t, page_of(TAG), { headers });
  assert.match(
    await forbidden.page.getByRole('alert').textContent(),
    /not be loaded.*WebAssembly/s,
  );

  const files = {
    '/cluster-playground.js': readFileSync(join(root, 'dist/cluster-playground.js')),
  };
  const alone = await visit_page(t, page_of(TAG), { files, base: '/nothing/' });
  assert.match(await alone.page.getByRole('alert').textContent(), /not be loaded.*404/s);
});

const APPS = {
  React: `
    import { createElement as h, StrictMode, useState } from 'react';
    import { createRoot } from 'react-dom/client';
    function App() {
      const [[k, set_k], [inertia, set_inertia]] = [useState(2), useState()];
      const onresult = (event) => set_inertia(event.detail.inertia_);
      return h('div', null, h('button', { id: 'more', onClick: () => set_k(4) }, 'More'), h('output', null, inertia),
        h('cluster-playground', { points: POINTS, k, readonly: false, className: 'a', onresult }));
    }
    createRoot(document.querySelector('main')).render(h(StrictMode, null, h(App)));`,
  Vue: `
    import { createApp, h, ref } from 'vue';
    const [k, inertia] = [ref(2), ref()];
    const onResult = (event) => (inertia.value = event.detail.inertia_);
    createApp(() => [h('button', { id: 'more', onClick: () => (k.value = 4) }, 'More'), h('output', inertia.value),
      h('cluster-playground', { points: POINTS, k: k.value, readonly: false, class: 'a', onResult })]).mount('main');`,
};

for (const [name, contents] of Object.entries(APPS)) {
  test(`in ${name}, props go in and events come out`, async (t) => {
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir: root },
      define: { POINTS: '[[0,0],[0,1],[10,0],[10,1]]' },
      bundle: true,
      write: false,
    });
    const guest = await visit_page(
      t,
      `${page_of('')}<script type="module" src="app.js"></script>`,
      {
        files: { '/app.js': outputFiles[0].text },
      },
    );
    await guest.page.locator('output', { hasText: /^1$/ }).waitFor();
    await guest.page.click('#more');
    await guest.page.locator('output', { hasText: /^0$/ }).waitFor();
    await guest.click('plot');
    assert.equal((await guest.points()).length, 5);
    assert.equal(await guest.widget('notice').count(), 0);
  });
}

for (const { code, place } of snippets('jsx')) {
  test(`the JSX at ${place} works in React, at its height`, async (t) => {
    const guest = await visit_page(t, react_page(code), { base: '/playground/' });
    await guest.widget('plot').waitFor();
    assert.equal((await guest.result()).labels_.length, 400);
    assert.equal((await guest.element.boundingBox()).height, 400);
  });
}

test('a very low element still spreads its points over the plot', async (t) => {
  const tag = '<cluster-playground points="0,0 1,1" k="2" height="205"></cluster-playground>';
  const guest = await visit_page(t, page_of(tag));
  await guest.ready();
  const [[, low], [, high]] = [await guest.place(0, 0), await guest.place(1, 1)];
  const { height } = await guest.widget('plot').boundingBox();
  assert.ok(height < 50 && low - high > 10, `${low - high} of ${height} px`);
});

test('`height` holds before the element starts and with any controls, unless CSS says otherwise', async (t) => {
  const tags = [
    'height="300"',
    'height="20rem" controls="all"',
    'height="330" panels="steps"',
    'height="300" style="height: 350px"',
    'height="tall"',
  ].map((attributes) => `<cluster-playground ${attributes}></cluster-playground>`);
  const { page, element } = await visit_page(t, page_of(tags.join('')));
  const heights = () =>
    page.locator('cluster-playground').evaluateAll((all) => all.map((each) => each.offsetHeight));
  assert.deepEqual(await heights(), [300, 320, 330, 350, 520]);
  await element.evaluate((first) => first.removeAttribute('height'));
  assert.equal((await heights())[0], 520);
});

// What Quarto's `embed-resources` makes of each script, and of a tag with `src`.
test('a script that was copied into the page works if it is the whole one, or else says so', async (t) => {
  const built = (name) => readFileSync(join(root, 'dist', name), 'utf8');
  const module = `data:text/javascript,${encodeURIComponent(built('cluster-playground.js'))}`;
  for (const script of [
    `<script type="module" src="${module}"></script>`,
    `<script>${built('cluster-playground.classic.js')}</script>`,
  ]) {
    const { page } = await visit_page(t, page_of(script + TAG, null), { base: '/nothing/' });
    assert.match(await page.getByRole('alert').textContent(), /cluster-playground\.whole\.js/);
  }

  const folder = mkdtempSync(join(tmpdir(), 'whole-'));
  t.after(() => rmSync(folder, { recursive: true }));
  execFileSync(process.execPath, [join(root, 'tools/cli.mjs'), 'copy', folder]);
  const whole = readFileSync(join(folder, 'cluster-playground.whole.js'), 'utf8');
  const table = `data:text/csv,${encodeURIComponent(POINTS.replaceAll(' ', '\n'))}`;
  const tag = `<cluster-playground role="img" src="${table}" k="2" scale="none"></cluster-playground>`;
  const html = page_of(`<script>${whole}</script>${tag}`, null);
  const guest = await visit_page(t, html, { base: '/nothing/' });
  await assert_works(guest);
  assert.equal(await guest.element.getAttribute('role'), null);
});

test('a single file works from disk, and asks for nothing else', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'single-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const [source, single] = ['source.html', 'single.html'].map((name) => join(folder, name));
  writeFileSync(source, page_of(TAG));
  execFileSync(process.execPath, [join(root, 'tools/cli.mjs'), 'inline', source, single]);

  const requests = [];
  context.on('request', (request) => requests.push(request.url()));
  await context.setOffline(true);
  t.after(() => context.setOffline(false));
  const address = pathToFileURL(single).href;
  const guest = await visit(t, address);
  await assert_works(guest);
  await guest.set({ lang: 'ko' });
  await guest.widget('narration').getByText('군집').waitFor({ state: 'attached' });
  assert.deepEqual(
    requests.filter((url) => !url.startsWith('blob:')),
    [address],
  );
});

for (const path of ['/tag.html', '/embed.html']) {
  test(`the first load of ${path} is at most 750 KB gzipped`, async (t) => {
    const { total, summary } = await first_load(browser, path);
    t.diagnostic(summary);
    assert.ok(total <= FIRST_LOAD_LIMIT, summary);
  });
}
