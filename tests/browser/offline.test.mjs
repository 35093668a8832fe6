// `cluster-playground inline`, and the file that it writes.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../tools/shell.mjs';
import { Playground, claim_cores, start_browser } from '../support/browser.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { eventually, shared_text } from '../support/sharing.mjs';
import { says } from '../support/table_dialog.mjs';

const { browser, close } = await start_browser();
after(close);

const TABLE = 'a,b\n1,2\n2,1\n8,9\n9,8\n';
const tag = (src) => `<cluster-playground k="2" controls="all" src="${src}"></cluster-playground>`;

/** Runs the command on `page.html` among `files`, which are gone by the time that it returns. */
function inline(t, files) {
  const folder = mkdtempSync(join(tmpdir(), 'offline-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const [source, out] = [join(folder, 'source'), join(folder, 'single.html')];
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(source, name)), { recursive: true });
    writeFileSync(join(source, name), content);
  }
  const args = [join(root, 'tools/cli.mjs'), 'inline', join(source, 'page.html'), out];
  const run = spawnSync(process.execPath, args, { encoding: 'utf8' });
  rmSync(source, { recursive: true });
  const open = async () => {
    const page = await browser.newPage({ offline: true, locale: 'en-GB' });
    t.after(() => page.close());
    await page.goto(pathToFileURL(out).href);
    const guest = new Playground(page);
    await guest.ready();
    return guest;
  };
  return { ...run, open };
}

test('it carries the tables and pictures that the tags name, and Share invents no address', async (t) => {
  const { status, stdout, stderr, open } = inline(t, {
    'page.html': page_of(`${tag('data/도시 R&amp;D.csv?v=2')}
      <CLUSTER-PLAYGROUND k=1 SRC=/two%20rows.tsv></CLUSTER-PLAYGROUND>
      <img alt="" src='icon.svg'><img alt="" srcset="shot.png 1x, shot.png 2x">
      <!-- ${tag('old.csv')} --><textarea>${tag('example.csv')}</textarea>`),
    'data/도시 R&D.csv': TABLE,
    'two rows.tsv': 'a\tb\n1\t2\n3\t4\n',
    'icon.svg': readFileSync(join(root, 'web/site/icon.svg')),
    'shot.png': readFileSync(join(root, 'tests/fixtures/picture.png')),
  });
  assert.deepEqual([status, stderr], [0, '']);
  assert.match(stdout, /도시 R&D\.csv.*two%20rows\.tsv.*icon\.svg.*shot\.png/s);
  const guest = await open();
  assert.equal((await guest.result()).inertia_, 2);
  assert.equal((await new Playground(guest.page, [], 1).result()).inertia_, 4);
  const drawn = (images) => images.map((image) => image.naturalWidth > 0);
  assert.deepEqual(await guest.page.$$eval('img', drawn), [true, true]);

  await guest.click('open.share');
  for (const kind of ['link', 'iframe']) {
    await guest.click(`share.${kind}`);
    await says(guest, 'share.note', 'no published playground');
    assert.equal(await guest.widget('share.text').inputValue(), '');
  }
  await guest.click('share.tag');
  assert.match(await shared_text(guest, /^<script/), /src="cluster-playground\.js"/);
  await says(guest, 'share.note', 'address of your copy');
});

test('it says what it could not carry, and fails if a table or picture is missing', async (t) => {
  const { origin, sent } = await start_host();
  const others = `${tag(`${origin}/far.csv`)}<link rel="stylesheet" href="look.css">`;
  const warned = inline(t, { 'page.html': page_of(others), 'look.css': '' });
  assert.equal(warned.status, 0);
  assert.match(warned.stderr, /far\.csv: it is on another host.*look\.css: only tables and/s);
  assert.deepEqual(sent, []);

  const failed = inline(t, { 'page.html': page_of(`${tag('gone.csv')}<img src="gone.png">`) });
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /gone\.csv: there is no such file.*gone\.png: there is no such/s);
});

test('a page in EUC-KR keeps its letters, and Share links to the copy that it named', async (t) => {
  const { origin } = await start_host();
  // 도시
  const city = Buffer.from('b5b5bdc3', 'hex').toString('latin1');
  const html = page_of(
    `<h1>${city}</h1>${tag(`${city}.csv`)}`,
    `${origin}/a/cluster-playground.js`,
  );
  const { open } = inline(t, {
    'page.html': Buffer.from(html.replace('utf-8', 'euc-kr'), 'latin1'),
    '도시.csv': TABLE,
  });
  const guest = await open();
  assert.equal(await guest.page.textContent('h1'), '도시');
  assert.equal((await guest.result()).inertia_, 2);
  await guest.click('open.share');
  assert.ok((await shared_text(guest, /packed/)).startsWith(`${origin}/a/index.html#`));
});

test('a long fit has helpers there too', async (t) => {
  const guest = await inline(t, {
    'page.html': page_of('<cluster-playground data="blobs" scale="standard"></cluster-playground>'),
  }).open();
  await guest.page.evaluate(claim_cores, 2);
  await guest.element.evaluate((element) => {
    element.setAttribute('n-samples', '5000');
    element.setAttribute('n-init', '100000');
  });
  await eventually(() => guest.page.workers().length === 2);
  await guest.set({ 'n-init': '1' });
  assert.equal((await guest.result()).labels_.length, 5000);
});
