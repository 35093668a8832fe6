// An exercise's grade event, check() and progress, in a page and through an iframe.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { Playground, start_browser } from '../support/browser.mjs';
import { give, key_of } from '../support/homework.mjs';
import { page_of, start_host } from '../support/host.mjs';
import { eventually, reload } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

const FIXTURE = new URL('../fixtures/progress-1.json', import.meta.url);
const tag = (more) => `<cluster-playground exercise="by-hand" ${more}></cluster-playground>`;
const LISTEN = `<script>grades = []; addEventListener('grade', ({ detail }) => grades.push(detail))</script>`;
const check = (playground) => playground.element.evaluate((element) => element.check());
const grades = (playground) => playground.page.evaluate(() => window.grades);
const key = await key_of({ algorithm: 'dbscan', student: 'a' });

async function open(t, options) {
  const playground = await site.open({ reducedMotion: 'reduce', ...options });
  t.after(() => playground.page.context().close());
  return playground;
}

test('answers are graded, survive a reload, and belong to one student', async (t) => {
  const page = await open(t, { html: LISTEN + tag('algorithm="dbscan" student="a"') });
  for (const answer of key.slice(0, 2)) await give(page, answer);
  assert.deepEqual(
    (await grades(page)).map(({ score, max, attempts, done }) => [score, max, attempts, done]),
    [1, 2].map((score) => [score, key.length, 1, false]),
  );
  await reload(page);
  assert.deepEqual(await grades(page), []);
  const grade = await check(page);
  assert.equal(grade.score, 2);
  assert.deepEqual(await grades(page), [grade]);
  assert.equal(await page.element.evaluate((element) => element.progress), grade.progress);

  await page.set({ student: 'b' });
  assert.equal((await check(page)).score, 0);
  await page.set({ student: 'a', hint: 'Count.' });
  assert.equal((await check(page)).score, 2);

  await page.element.evaluate(async (element) => {
    element.remove();
    await new Promise((resolve) => setTimeout(resolve, 20));
    document.body.append(element);
  });
  assert.equal((await check(page)).score, 2);
  await page.click('new-points');
  assert.equal((await check(page)).attempts, 2);
  await reload(page);
  const { score, attempts } = await check(page);
  assert.deepEqual([score, attempts], [0, 2]);
});

test('progress of format 1 opens, unless the page keeps its own', async (t) => {
  const { html, storage, score } = JSON.parse(readFileSync(FIXTURE));
  const page = await open(t, { html: '<cluster-playground></cluster-playground>' });
  const show = async (progress) => {
    await page.page.evaluate(
      ([html, storage, progress]) => {
        Object.assign(localStorage, storage);
        document.body.innerHTML = html;
        if (progress !== undefined) document.body.firstChild.progress = progress;
      },
      [html, storage, progress],
    );
    return (await check(page)).score;
  };
  assert.equal(await show(), score);
  assert.equal(await show(''), 0);
  assert.deepEqual(await page.page.evaluate(() => ({ ...localStorage })), storage);
  assert.equal(await show(JSON.parse(Object.values(storage)[0]).progress), score);
  assert.equal(await show('1h 0 nonsense'), 0);
});

test('the full playground keeps progress too', async (t) => {
  const page = await open(t, { path: '#exercise=by-hand&algorithm=dbscan&student=a' });
  await give(page, key[0]);
  await reload(page);
  assert.equal((await check(page)).score, 1);
});

test('check() rejects where there is nothing to grade', async (t) => {
  const page = await open(t, { html: '<cluster-playground></cluster-playground>' });
  await assert.rejects(check(page), /needs the attribute "exercise"/);
  await page.set({ exercise: 'by-hand', algorithm: 'spectral' });
  await assert.rejects(check(page), /cannot be set/);
});

test('an iframe sends grades, and takes check and progress', async (t) => {
  const frame = `<iframe src="${site.address}embed.html#exercise=by-hand&algorithm=dbscan&student=a" width="900" height="520"></iframe>
    <script>heard = []; addEventListener('message', ({ data }) => heard.push(data))</script>`;
  const host = await start_host({ files: { '/page.html': page_of(frame, null) } });
  const page = await site.browser.newPage({ reducedMotion: 'reduce', locale: 'en-GB' });
  t.after(() => (host.close(), page.close()));
  await page.goto(`${host.origin}/page.html`);
  const heard = (name, value) =>
    eventually(() =>
      page.evaluate(([n, v]) => window.heard.find((m) => m[n] === v), [name, value]),
    );
  const command = async (command, value) => {
    const message = { playground: 1, id: Math.random(), command, value };
    await page.evaluate((sent) => frames[0].postMessage(sent, '*'), message);
    return (await heard('id', message.id)).detail;
  };
  await command('ready');
  const { progress: fresh } = await command('progress');
  await give(Object.assign(new Playground(page.frameLocator('iframe')), { page }), key[0]);
  const { detail } = await heard('event', 'grade');
  assert.deepEqual([detail.score, detail.max], [1, key.length]);
  assert.deepEqual(await command('check'), detail);
  await command('progress', fresh);
  assert.equal((await command('check')).score, 0);
  assert.deepEqual(await command('progress', detail.progress), { progress: detail.progress });
  assert.equal((await command('check')).score, 1);
});
