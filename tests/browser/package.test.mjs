// The packed tarball, installed outside the checkout and used without any toolchain.
import assert from 'node:assert/strict';
import { execFileSync, execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build, createServer } from 'vite';
import { serve } from '../../tools/serve.mjs';
import { npm_command, root } from '../../tools/shell.mjs';
import { Playground, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { snippets } from '../support/manual.mjs';

// The manual's commands take the checkout to lie beside the user's project.
const folder = mkdtempSync(join(tmpdir(), 'package-'));
const [app, checkout] = ['app', 'cluster-playground'].map((name) => join(folder, name));
for (const each of [app, checkout]) mkdirSync(each);
const toolchain = join(app, 'toolchain');
const options = {
  cwd: app,
  encoding: 'utf8',
  env: {
    ...process.env,
    CLUSTER_PLAYGROUND_CACHE: toolchain,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_yes: 'false',
  },
};
const run = (program, ...args) => execFileSync(program, args, options);
const write = (name, text) => writeFileSync(join(app, name), text);
const command = join(app, 'node_modules/cluster-playground/tools/cli.mjs');

write('package.json', '{ "type": "module" }');
const pack = ['pack', '--silent', '--ignore-scripts', '--pack-destination', checkout, root];
execFileSync(...npm_command('npm', pack), options);
const commands = snippets('sh').flatMap(({ code }) =>
  code.replace(/ +#.*/g, '').trim().split('\n'),
);
const install = commands.find((line) => line.startsWith('npm install '));
execSync(`${install} --silent`, options);

const { browser, close } = await start_browser();
after(async () => {
  await close();
  rmSync(folder, { recursive: true });
});

async function assert_clusters(address) {
  const page = await browser.newPage();
  await page.goto(address);
  assert.ok((await new Playground(page).result()).inertia_ > 0);
  return page;
}

test('installing builds nothing, and the library runs in Node', () => {
  write(
    'fit.js',
    `import { load } from 'cluster-playground';
    const { KMeans } = await load();
    console.log((await new KMeans({ n_clusters: 2 }).fit_async([[0], [1], [10], [11]])).inertia_);`,
  );
  assert.equal(Number(run('node', 'fit.js')), 1);
  assert.equal(existsSync(toolchain), false);
});

test('the manual’s commands run, or name a script that builds and tests this checkout', () => {
  const { scripts } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  write('lesson.html', page_of('<cluster-playground></cluster-playground>'));
  write('homework.html', page_of('<cluster-playground exercise="by-hand"></cluster-playground>'));
  write('class.txt', '20271234\n20271235\n');
  for (const line of commands.filter((each) => each !== install)) {
    if (line.startsWith('npx cluster-playground ')) {
      execSync(line, options);
      assert.ok(existsSync(join(app, line.split(' ').at(-1))), line);
    } else {
      const [, name] = /^npm (?:run )?([\w-]+)( -- .*)?$/.exec(line) ?? [];
      assert.ok(scripts[name === 'pack' ? 'prepare' : name], line);
    }
  }
});

test('the command serves the playground at the port that it is given', async (t) => {
  const free = await start_host();
  free.close();
  const server = spawn('node', [command, '--port', new URL(free.origin).port], options);
  t.after(() => server.kill());
  assert.ok(String(await once(server.stdout, 'data')).includes(free.origin));
  await (await assert_clusters(free.origin)).close();
});

test('the command copies the playground into a site, and spares the site’s own index', async (t) => {
  execSync('npx --no cluster-playground copy site/playground', options);
  const { server, address } = await serve(join(app, 'site'), 0);
  t.after(() => server.close());
  await (await assert_clusters(`${address}playground/`)).close();

  write('site/index.html', 'mine');
  for (const [args, message] of [
    [['copy', 'site'], /would be overwritten/],
    [['copy'], /Usage/],
    [['--port', 'eighty'], /--port must be/],
    [['inline', 'site/index.html', 'one.html'], /has no <script>/],
  ]) {
    const { status, stderr } = spawnSync('node', [command, ...args], options);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
  assert.equal(readFileSync(join(app, 'site/index.html'), 'utf8'), 'mine');
});

write(
  'index.html',
  '<script type="module" src="main.ts"></script><cluster-playground></cluster-playground>',
);
write(
  'main.ts',
  `import { load } from 'cluster-playground';
  import 'cluster-playground/element';
  const element = document.querySelector('cluster-playground')!;
  const ml = await load();
  const { X } = ml.make_moons({ n_samples: 200, noise: 0.05, random_state: 0 });
  const labels: Int32Array = (await new ml.DBSCAN({ eps: 0.2 }).fit_async(X)).labels_;
  element.points = X;
  await element.seek(1);
  document.title = new Set(labels).size + ' of ' + element.points.shape[0];

  export function mistakes() {
    // @ts-expect-error
    new ml.DBSCAN({ epsilon: 1 });
    // @ts-expect-error
    element.seek('end');
  }`,
);

test('its types check, and catch mistakes', () => {
  const settings = '--noEmit --strict --target es2022 --module nodenext main.ts'.split(' ');
  const { status, stdout } = spawnSync(...npm_command('tsc', settings), options);
  assert.equal(status, 0, stdout);
});

test('the library and the element run in a Vite app, built and in development', async (t) => {
  const config = { root: app, logLevel: 'error' };
  await build({ ...config, base: './' });
  const built = await serve(app, 0);
  t.after(() => built.server.close());
  const live = await createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
  t.after(() => live.close());
  await live.listen();
  for (const address of [`${built.address}dist/`, live.resolvedUrls.local[0]]) {
    const page = await browser.newPage();
    await page.goto(address);
    await page.waitForFunction(() => document.title === '2 of 200');
    await page.close();
  }
});
