// SCORM packages in scorm-again's runtime, and worksheets, from the command and the Share dialog.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { Playground, start_browser } from '../support/browser.mjs';
import { give, key_of, start_lms, workplace } from '../support/homework.mjs';
import { page_of } from '../support/host.mjs';
import { eventually, shared_text } from '../support/sharing.mjs';

const site = await start_browser();
after(site.close);

const tag = (more) => `<cluster-playground exercise="by-hand" ${more}></cluster-playground>`;
const TITLE = '<b>숙제</b> & "more"';
const PAGE = page_of(
  `<link rel="stylesheet" href="my style.css">${tag('algorithm="dbscan" student="author"')}${tag('task="rand"')}`,
).replace('<title>Host', `<title>${TITLE.replace('&', '&amp;')}`);

const place = workplace({ after }, { 'page.html': PAGE, 'my style.css': 'body { margin: 3px }' });
const packed = place.run('scorm', 'page.html', 'out.zip');
assert.equal(packed.status, 0, packed.stderr);

async function lms_with(t, zip) {
  const lms = await start_lms(site.browser, zip);
  t.after(async () => {
    await lms.close();
    assert.deepEqual([lms.refused, lms.outside], [[], []]);
  });
  return lms;
}

/** The titles in a manifest, which must be well formed and list just the files of its zip. */
async function titles_in(zip) {
  const { 'imsmanifest.xml': manifest, ...files } = unzipSync(zip);
  const page = await site.browser.newPage();
  const found = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, 'text/xml');
    const all = (selector, read) => [...xml.querySelectorAll(selector)].map(read);
    return {
      errors: all('parsererror', (each) => each.textContent),
      version: all('metadata > schemaversion', (each) => each.textContent),
      files: all('resource > file', (each) => decodeURIComponent(each.getAttribute('href'))),
      titles: all('item > title', (each) => each.textContent),
      loose: all('[identifierref]', (each) => each.getAttribute('identifierref')).filter(
        (id) => !xml.querySelector(`resource[identifier="${id}"]`),
      ),
    };
  }, strFromU8(manifest));
  await page.close();
  assert.deepEqual([found.errors, found.loose, found.version], [[], [], ['1.2']]);
  assert.deepEqual(found.files.sort(), Object.keys(files).sort());
  return found.titles;
}

const standing = ({ core }) => [core.lesson_status, core.score.raw];
const percent = (share) => String(Math.round(10_000 * share) / 100);

test('a package takes its student from the LMS, reports, resumes, and never lowers a score', async (t) => {
  assert.deepEqual(await titles_in(place.read('out.zip')), [TITLE]);
  assert.ok('my style.css' in unzipSync(place.read('out.zip')));
  const lms = await lms_with(t, place.read('out.zip'));
  const key = await key_of({ algorithm: 'dbscan', student: 's1' });
  let visit = await lms.launch('s1');
  await visit.exercise(0).ready();
  assert.deepEqual(standing(lms.records.s1), ['incomplete', '']);
  for (const answer of key.slice(0, 3)) await give(visit.exercise(0), answer);
  assert.equal(await visit.leave(), true);
  const partly = ['incomplete', percent(3 / key.length / 2)];
  assert.deepEqual(standing(lms.records.s1), partly);
  assert.equal(lms.records.s1.core.exit, 'suspend');

  visit = await lms.launch('s2');
  assert.equal((await visit.exercise(0).element.evaluate((each) => each.check())).score, 0);
  assert.equal(await visit.page.evaluate(() => localStorage.length), 0);
  await visit.leave();

  visit = await lms.launch('s1', { student_data: { mastery_score: '80' } });
  await visit.exercise(0).ready();
  assert.deepEqual(standing(lms.records.s1), partly);
  for (const answer of key.slice(3)) await give(visit.exercise(0), answer);
  assert.deepEqual(standing(lms.records.s1), ['incomplete', '50']);
  for (const answer of await key_of({ task: 'rand', student: 's1' }))
    await give(visit.exercise(1), answer);
  assert.deepEqual(standing(lms.records.s1), ['passed', '100']);
  await visit.exercise(0).click('new-points');
  await visit.exercise(0).click('show-me');
  await visit.leave();
  assert.deepEqual(standing(lms.records.s1), ['passed', '100']);

  lms.records.s1.suspend_data = 'damaged';
  await (await lms.launch('s1')).leave();
  assert.deepEqual(standing(lms.records.s1), ['passed', '100']);
});

test('a failed save is shown and tried again, and a page that records nothing says so', async (t) => {
  const lms = await lms_with(t, place.read('out.zip'));
  const key = await key_of({ algorithm: 'dbscan', student: 's1' });
  let visit = await lms.launch('s1');
  await visit.exercise(0).ready();
  lms.down = true;
  await give(visit.exercise(0), key[0]);
  const banner = visit.content.locator('body > [role=alert]');
  assert.match(await banner.textContent(), /has not been saved/);
  assert.equal(lms.records.s1.core.score.raw, '');
  lms.down = false;
  await banner.waitFor({ state: 'detached' });
  assert.equal(lms.records.s1.core.score.raw, percent(1 / key.length / 2));
  await visit.leave();

  const before = standing(lms.records.s1);
  visit = await lms.launch('s1', { core: { lesson_mode: 'review' } });
  await give(visit.exercise(0), key[1]);
  assert.match(await visit.content.locator('body > [role=alert]').textContent(), /for review/);
  await visit.leave();
  assert.deepEqual(standing(lms.records.s1), before);

  const alone = await lms.context.newPage();
  await alone.goto(`${lms.host.origin}/content/index.html`);
  assert.match(await alone.locator('body > [role=alert]').textContent(), /not connected/);
});

test('the course packs with an item for each lesson', async (t) => {
  assert.equal(place.run('scorm', '--lessons', '--lang', 'ko', 'course.zip').status, 0);
  const titles = await titles_in(place.read('course.zip'));
  assert.equal(titles.length, 12);
  assert.match(titles[0], /^1\. .*[가-힣]/);
  const lms = await lms_with(t, place.read('course.zip'));
  const visit = await lms.launch('s1', { path: 'lessons/ko/01-k-means.html' });
  const exercise = visit.content.locator('cluster-playground[exercise]').first();
  assert.equal(await exercise.getAttribute('student'), 's1');
  assert.ok((await exercise.evaluate((each) => each.check())).max > 0);
  assert.equal(await visit.content.locator('a[href]:not([target], [href^="#"])').count(), 0);
  await visit.leave();
  assert.equal(lms.records.s1.core.lesson_status, 'incomplete');
});

/** The student, the kind and the answer cells of each page. */
async function pages_of(html) {
  const page = await site.browser.newPage();
  await page.setContent(String(html));
  const pages = await page.locator('article').evaluateAll((all) =>
    all.map((article) => ({
      student: article.querySelector('header b')?.textContent,
      kind: article.className,
      answers: [...article.querySelectorAll('th + td')].map((cell) => cell.textContent),
      pictures: [...article.querySelectorAll('img')].filter((img) => img.naturalWidth).length,
    })),
  );
  await page.close();
  return pages;
}

async function assert_sheets(html, students, attributes) {
  const keys = await Promise.all(students.map((student) => key_of({ ...attributes, student })));
  assert.notDeepEqual(keys[0], keys[1]);
  assert.deepEqual(await pages_of(html), [
    ...students.map((student, i) => ({
      student,
      kind: 'sheet',
      answers: keys[i].map(() => ''),
      pictures: 1,
    })),
    ...students.map((student, i) => ({ student, kind: 'key', answers: keys[i], pictures: 0 })),
  ]);
}

test('worksheets are blank, their key follows, and names stay text', async (t) => {
  const { run, read } = workplace(t, {
    'page.html': page_of(tag('algorithm="kmeans"')),
    'class.txt': '\ufeff김민수\r\n\r\n <img src=x> & co \r\n김민수\r\n',
  });
  assert.equal(run('worksheet', 'page.html', 'out.html', '7', '--students', 'class.txt').status, 0);
  await assert_sheets(read('out.html'), ['7', '김민수', '<img src=x> & co'], {
    algorithm: 'kmeans',
  });
  assert.match(run('render', 'page.html', 'drawn.html').stdout, /with 0 pictures/);
});

test('a goal has a sheet without a key, and its score reaches the LMS', async (t) => {
  const goal = `<cluster-playground exercise="goal" goal="ari>=0.99" prompt="Part <i>them</i>." algorithm="dbscan"
    points="0,0 0,1 1,0 9,9 9,8 8,9" labels="0 0 0 1 1 1" min-samples="2" eps="0.1" controls="eps"></cluster-playground>`;
  const { run, read } = workplace(t, { 'page.html': page_of(goal) });
  assert.equal(run('worksheet', 'page.html', 'out.html', 's1').stderr, '');
  assert.match(String(read('out.html')), /Part &lt;i&gt;them/);
  assert.deepEqual(await pages_of(read('out.html')), [
    { student: 's1', kind: 'sheet', answers: [], pictures: 1 },
  ]);
  run('scorm', 'page.html', 'out.zip');
  const lms = await lms_with(t, read('out.zip'));
  const visit = await lms.launch('s1');
  await visit.exercise(0).ready();
  await visit.exercise(0).type('eps', '2');
  await visit.exercise(0).click('goal.check');
  await visit.leave();
  assert.deepEqual(standing(lms.records.s1), ['completed', '100']);
});

test('the commands name what is wrong', (t) => {
  const { run } = workplace(t, {
    'plain.html': page_of('<cluster-playground></cluster-playground>'),
    'many.html': page_of(tag('').repeat(21)),
    'spectral.html': page_of(tag('algorithm="spectral"')),
    'old.txt': Buffer.from([0xb1, 0xe8]),
  });
  for (const [line, message] of [
    ['scorm plain.html out.zip', /no tag with an "exercise"/],
    ['scorm many.html out.zip', /21 exercises.* 20/],
    ['scorm many.html many.html', /must end in \.zip/],
    ['scorm --lessons --lang fr out.zip', /--lang must be/],
    ['worksheet plain.html out.html', /no tag with an "exercise"/],
    ['inline many.html ./many.html', /would be overwritten/],
    ['worksheet many.html many.html', /would be overwritten/],
    ['worksheet many.html out.html --students old.txt', /not UTF-8/],
    ['worksheet spectral.html out.html', /line 1 has no worksheet: \w/],
  ]) {
    const { status, stderr } = run(...line.split(' '));
    assert.equal(status, 1, line);
    assert.match(stderr, message);
  }
});

test('the Share dialog makes an exercise, its package and its worksheets', async (t) => {
  const teacher = await site.open({
    path: '#algorithm=dbscan&data=moons',
    reducedMotion: 'reduce',
  });
  t.after(() => teacher.page.context().close());
  const saved = async (id) => {
    const download = teacher.page.waitForEvent('download');
    await teacher.click(id);
    const bytes = readFileSync(await (await download).path());
    await eventually(() => teacher.widget(id).isEnabled());
    return bytes;
  };
  await teacher.click('open.share');
  assert.equal(await teacher.widget('share.scorm').count(), 0);
  await teacher.click('share.by_hand');
  const link = await shared_text(teacher, /exercise=by-hand/);
  assert.match(link, /embed\.html#format=1&begin&algorithm=dbscan&exercise=by-hand&end$/);
  await teacher.click('share.students');
  await teacher.page.keyboard.type('s1, 지영');
  await assert_sheets(await saved('share.worksheets'), ['s1', '지영'], { algorithm: 'dbscan' });

  const zip = await saved('share.scorm');
  assert.deepEqual(await titles_in(zip), ['DBSCAN']);
  const lms = await lms_with(t, zip);
  const visit = await lms.launch('s1');
  const key = await key_of({ algorithm: 'dbscan', student: 's1' });
  await give(visit.exercise(0), key[0]);
  await visit.leave();
  assert.deepEqual(standing(lms.records.s1), ['incomplete', percent(1 / key.length)]);

  const own = await site.open({ path: '#points=0,0+0,1+5,0+6,1&k=2&init=0,0+0,1' });
  t.after(() => own.page.context().close());
  await own.click('open.share');
  await own.click('share.by_hand');
  await own.page.goto(await shared_text(own, /exercise=by-hand/));
  const student = new Playground(own.page);
  await student.ready();
  assert.deepEqual((await student.points()).flat(), [0, 0, 0, 1, 5, 0, 6, 1]);
  assert.equal(await student.widget('question').count(), 1);
});
