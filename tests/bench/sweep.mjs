// Looks for cliffs: times every public class and function at three sizes, in five widths and on four
// shapes of data.
//
//   node tests/bench/sweep.mjs [--all] [--cap=ms] [names] [tables]
//
// Names choose by their start, in any case. Tables are paths, and replace the generated data.
// `--all` prints every timing, and `--cap` is the longest that one call may take.
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { subjects } from './sweep/subjects.mjs';
import { SHAPES } from './sweep/tables.mjs';
import { Timer } from './sweep/timer.mjs';

const CAP_MS = 2000;
/** Columns, and the share of the usual rows that so wide a table gets. */
const WIDTHS = [
  [1, 1],
  [2, 1],
  [3, 1],
  [10, 0.5],
  [100, 0.2],
];
// A call is suspect if it can be felt, and is this much slower than on other shapes or on a tenth
// of the rows. Growth by 100 is quadratic, which many methods need in wide tables.
const FELT_MS = 30;
const SUSPECT_RATIO = 5;
const SUSPECT_GROWTH = 150;
const SUSPECTS_SHOWN = 6;

function sources_for({ usual, flat }) {
  return (flat ? [[2, 1]] : WIDTHS).flatMap(([columns, share]) => {
    const rows = Math.max(100, usual * share);
    return (flat ? SHAPES.slice(0, 1) : SHAPES).flatMap((shape) =>
      [...new Set([100, rows, 10 * rows])].map((size) => ({ rows: size, columns, shape })),
    );
  });
}

const median = (values) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];
const where = ({ call, path, rows, columns, shape }) =>
  `${call}, ${path ? basename(path) : `${rows} × ${columns} ${shape}`}`;
const duration = ({ ms, capped }) => `${capped ? 'over ' : ''}${ms.toFixed(ms < 10 ? 1 : 0)} ms`;

/** Adds how much slower each timing is than on a tenth of the rows, and than on the other shapes. */
function compared(timings) {
  return timings.map((timing) => {
    if (timing.path) return timing;
    const alike = timings.filter((t) => t.call === timing.call && t.columns === timing.columns);
    const tenth = alike.find((t) => t.shape === timing.shape && t.rows * 10 === timing.rows);
    const others = alike.filter((t) => t.shape !== timing.shape && t.rows === timing.rows);
    const typical = median(others.map(({ ms }) => ms));
    return { ...timing, growth: timing.ms / tenth?.ms, ratio: timing.ms / typical };
  });
}

function summary(name, timings, refusals) {
  const refused = refusals > 0 ? `; ${refusals} refused` : '';
  if (timings.length === 0) return `${name.padEnd(42)} nothing timed${refused}`;
  const main = timings.filter(({ call }) => call === timings[0].call);
  const worst = timings.reduce((a, b) => (b.ms > a.ms ? b : a));
  const growth = median(main.map((timing) => timing.growth).filter(Number.isFinite));
  const typical = duration({ ms: median(main.map(({ ms }) => ms)) });
  return (
    `${name.padEnd(42)}${typical.padStart(9)}${(growth ? `${growth.toFixed(0)}×` : '').padStart(8)}` +
    `  ${duration(worst)} (${where(worst)})${refused}`
  );
}

/** The slowest suspect call on each table, slowest first. */
function suspects_among(name, timings) {
  const table = (timing) => where({ ...timing, call: '' });
  return timings
    .filter(
      (t) => t.capped || (t.ms > FELT_MS && (t.ratio > SUSPECT_RATIO || t.growth > SUSPECT_GROWTH)),
    )
    .sort((a, b) => b.ms - a.ms)
    .filter((timing, i, all) => all.findIndex((other) => table(other) === table(timing)) === i)
    .slice(0, SUSPECTS_SHOWN)
    .map((timing) => {
      const ratio = timing.ratio ? `, ${timing.ratio.toFixed(0)}× the other shapes` : '';
      const growth = timing.growth ? `, ${timing.growth.toFixed(0)}× a tenth of the rows` : '';
      return `${name}: ${where(timing)}: ${duration(timing)}${ratio}${growth}`;
    });
}

/** Takes the arguments of the command, prints as it goes, and resolves to the suspected cliffs. */
export async function sweep(args = []) {
  const { values, positionals } = parseArgs({
    args,
    options: { all: { type: 'boolean' }, cap: { type: 'string', default: `${CAP_MS}` } },
    allowPositionals: true,
  });
  const paths = positionals.filter((word) => word.includes('.'));
  const starts = positionals.filter((word) => !word.includes('.'));
  const is_wanted = ({ name }) =>
    starts.length === 0 ||
    starts.some((start) => name.toLowerCase().startsWith(start.toLowerCase()));
  const chosen = subjects.filter(is_wanted);
  if (chosen.length === 0)
    throw new Error(`No class or function starts with ${starts.join(', ')}.`);

  const timer = new Timer(Number(values.cap));
  const suspects = [];
  console.log(`${'Name'.padEnd(42)}${'median'.padStart(9)}${'growth'.padStart(8)}  slowest call`);
  for (const subject of chosen) {
    const { name, usual } = subject;
    // Lets V8 optimise the code first.
    for (const columns of [2, 10])
      await timer.time(name, { rows: usual, columns, shape: SHAPES[0] });
    const outcomes = [];
    for (const source of paths.length > 0
      ? paths.map((path) => ({ path }))
      : sources_for(subject)) {
      for (const timing of await timer.time(name, source)) outcomes.push({ ...source, ...timing });
    }
    const timings = compared(outcomes.filter((outcome) => 'ms' in outcome));
    console.log(summary(name, timings, outcomes.filter(({ refused }) => refused).length));
    for (const outcome of outcomes) {
      const line = `${where(outcome)}: ${outcome.failed ?? outcome.refused ?? duration(outcome)}`;
      if (values.all) console.log(`    ${line}`);
      if (outcome.failed) suspects.push(`${name} failed: ${line}`);
    }
    suspects.push(...suspects_among(name, timings));
  }
  timer.close();
  console.log(['', `Suspected cliffs: ${suspects.length}`, ...suspects].join('\n'));
  return suspects;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await sweep(process.argv.slice(2));
