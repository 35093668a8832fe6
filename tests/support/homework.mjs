// The command's homework, a student who copies from the key, and an LMS made of scorm-again.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { renderer } from '../../tools/render.mjs';
import { root } from '../../tools/shell.mjs';
import { Playground } from './browser.mjs';
import { start_host } from './host.mjs';

/** A folder with these files, in which to run the command. */
export function workplace(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'homework-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return {
    folder,
    read: (name) => readFileSync(join(folder, name)),
    run: (...args) =>
      spawnSync(process.execPath, [join(root, 'tools/cli.mjs'), ...args], {
        cwd: folder,
        encoding: 'utf8',
      }),
  };
}

/** The answers on the printed key of a by-hand exercise, in order. */
export async function key_of(attributes) {
  const { sections } = await (
    await renderer()
  ).worksheet({
    attributes: { exercise: 'by-hand', ...attributes },
    language: 'en',
    width: 720,
    height: 440,
  });
  return sections.flatMap(({ items }) => items.map(({ answer }) => answer.split(' / ')[0]));
}

/**
 * For the question on show: a function from an answer in words to the moves that give it. Each is
 * a widget's id, and what to type there.
 */
export async function moves_for(playground) {
  const labels = (id) => playground.element.locator(`[data-id^="${id}."]`).allTextContents();
  const [options, parts] = [await labels('option'), await labels('part')];
  const place_of = (part) => parts.findIndex((each) => `{${each}}` === part || each === part);
  return (answer) => {
    if (options.length > 0) return [[`option.${options.indexOf(answer)}`]];
    if (parts.length > 0) return answer.split(' and ').map((part) => [`part.${place_of(part)}`]);
    const numbers = answer.match(/[-−]?[\d.]+/g).map((text, i) => [`answer.${i}.value`, text]);
    return [...numbers, ['answer.check']];
  };
}

export async function make_moves(playground, moves, press = (id) => playground.click(id)) {
  for (const [id, text] of moves) {
    await press(id);
    if (text) await playground.page.keyboard.type(text);
  }
}

/** Gives one of the key's answers, by the mouse. */
export async function give(playground, answer) {
  await playground.element.scrollIntoViewIfNeeded();
  await playground.widget('question').waitFor({ state: 'attached' });
  await make_moves(playground, (await moves_for(playground))(answer));
}

/**
 * Serves a package two frames below the window that has the API. As an LMS does, it begins each
 * launch from what was last committed for that student.
 */
export async function start_lms(browser, zip) {
  const files = Object.fromEntries(
    Object.entries(unzipSync(zip)).map(([name, bytes]) => [`/content/${name}`, bytes]),
  );
  files['/api.js'] = readFileSync(join(root, 'node_modules/scorm-again/dist/scorm12.min.js'));
  const host = await start_host({ files, base: '/nothing/' });
  const context = await browser.newContext({
    locale: 'en-GB',
    reducedMotion: 'reduce',
    viewport: { width: 1000, height: 1200 },
  });
  const lms = { records: {}, down: false, refused: [], outside: [], context, host };
  context.on('request', (request) => {
    if (!request.url().includes(host.origin) && !request.url().startsWith('data:'))
      lms.outside.push(request.url());
  });
  await context.route('**/commit/*', (route) => {
    if (lms.down) return route.fulfill({ status: 503, json: { result: 'false', errorCode: 101 } });
    lms.records[route.request().url().split('/').at(-1)] = route.request().postDataJSON().cmi;
    return route.fulfill({ json: { result: 'true', errorCode: 0 } });
  });
  const frame = (src) =>
    `<body style="margin: 0"><iframe src="${src}" style="width: 100%; height: 99vh; border: 0"></iframe>`;

  lms.launch = async (student, { path = 'index.html', core, ...rest } = {}) => {
    const { suspend_data = '', core: { score, lesson_status } = {} } = lms.records[student] ?? {};
    const cmi = {
      suspend_data,
      core: { student_id: student, score, lesson_status, ...core },
      ...rest,
    };
    files['/player.html'] = frame(`content/${path}`);
    files['/lms.html'] = `<!doctype html><script src="api.js"></script><script>
      window.API = new Scorm12API({ lmsCommitUrl: '/commit/${student}', logLevel: 5 });
      API.loadFromJSON(${JSON.stringify({ cmi })});
      window.refused = [];
      const set = API.LMSSetValue;
      API.LMSSetValue = (...given) => {
        const taken = set.apply(API, given);
        if (taken !== 'true') refused.push(given);
        return taken;
      };
      </script>${frame('player.html')}`;
    const page = await context.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(`${host.origin}/lms.html`);
    const content = page.frameLocator('iframe').frameLocator('iframe');
    return {
      page,
      content,
      exercise: (index) => Object.assign(new Playground(content, errors, index), { page }),
      /** Resolves to whether the package ended its session. */
      async leave() {
        await page.frames().at(-1).goto('about:blank');
        lms.refused.push(...(await page.evaluate(() => window.refused)));
        const ended = await page.evaluate(() => window.API.isTerminated());
        await page.close();
        return ended;
      },
    };
  };
  lms.close = () => (host.close(), context.close());
  return lms;
}
