// Times the library beside native scikit-learn. Arguments choose rows by the start of their id.
//
// Each file in rows/ exports a list of:
//   id, title
//   target   how many times faster we aim to be
//   data()   the variables that both sides get, such as { X }
//   ours(variables)   our call; returns what is compared
//   setup    Python that is not timed, such as imports
//   theirs   Python that sets `result`
//   agree(ours, theirs, variables)   throws unless the results agree; by default they must be equal
import { pathToFileURL } from 'node:url';
import { files_under } from '../../tools/shell.mjs';
import { start_browser } from '../support/browser.mjs';
import { FIRST_LOAD_LIMIT, first_load } from '../support/first_load.mjs';
import { same } from '../support/library.mjs';
import { time_page } from './page.mjs';
import { python, start_at_full_speed } from '../support/reference.mjs';

// The first call, in which V8 has not yet optimised the code, is printed apart from the median.
const RUNS = 1 + 7;
const ENOUGH_MS = 3000;

const TIMER = `
import time
scope = {"np": np, **variables}
exec(setup, scope)
times = []
while len(times) < ${RUNS} and sum(times) < ${ENOUGH_MS}:
    start = time.perf_counter()
    exec(theirs, scope)
    times.append(1000 * (time.perf_counter() - start))
result = {"times": times, "result": scope["result"]}
`;

function time_ours(row, variables) {
  const times = [];
  let result;
  while (times.length < RUNS && times.reduce((sum, time) => sum + time, 0) < ENOUGH_MS) {
    const start = performance.now();
    result = row.ours(variables);
    times.push(performance.now() - start);
  }
  return { times, result };
}

function median({ times }) {
  const later = times.length > 1 ? times.slice(1) : times;
  return later.toSorted((a, b) => a - b)[later.length >> 1];
}

const print = (title, ...cells) =>
  console.log(title.padEnd(58) + cells.map((cell) => cell.padStart(14)).join(''));

const wanted = process.argv.slice(2);
const files = files_under('tests/bench/rows', /\.mjs$/);
const rows = (await Promise.all(files.map((file) => import(pathToFileURL(file)))))
  .flatMap((module) => module.default)
  .filter(({ id }) => wanted.length === 0 || wanted.some((start) => id.startsWith(start)));

start_at_full_speed();
print('Workload', 'first call', 'ours', 'scikit-learn', 'ratio', 'target');
const ratios = [];
for (const row of rows) {
  const variables = await row.data();
  const ours = time_ours(row, variables);
  const ms = (side) => `${median(side).toFixed(1)} ms`;
  const first = `${ours.times[0].toFixed(1)} ms`;
  if (!row.theirs) {
    print(row.title, first, ms(ours), 'none');
    continue;
  }
  const theirs = await python(TIMER, { variables, setup: row.setup ?? '', theirs: row.theirs });
  if (row.agree) await row.agree(ours.result, theirs.result, variables);
  else same(ours.result, theirs.result, row.id);
  const ratio = median(theirs) / median(ours);
  if (row.target) ratios.push(ratio);
  print(
    row.title,
    first,
    ms(ours),
    ms(theirs),
    `${ratio.toFixed(1)}×`,
    row.target ? `${row.target}×` : '',
  );
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
if (ratios.length > 1)
  print('Geometric mean of the rows with a target', '', '', '', `${mean.toFixed(1)}×`, '10×');

if (wanted.length === 0 || wanted.includes('first-load')) {
  const { browser, close } = await start_browser();
  const { summary } = await first_load(browser).finally(close);
  console.log(`First load of an English embed: ${summary}; limit ${FIRST_LOAD_LIMIT / 1000} KB`);
}

if (wanted.length === 0 || wanted.includes('page')) {
  const browser = await start_browser();
  await time_page(browser, print).finally(browser.close);
}
