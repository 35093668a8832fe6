// Times the library beside native scikit-learn and the npm peers.
import assert from 'node:assert/strict';
import { same } from '../support/library.mjs';
import { python } from '../support/reference.mjs';
import { PATIENCE_MS, apart } from './apart.mjs';
import { PEERS } from './peers.mjs';
import { ENOUGH_MS, RUNS, median, repeat, repeat_async } from './timing.mjs';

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

const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const times = (ratio) => `${ratio.toFixed(ratio < 100 ? 1 : 0)}×`;
const geometric_mean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

async function time_scikit_learn(row, variables, ours) {
  const theirs = await python(TIMER, { variables, setup: row.setup ?? '', theirs: row.theirs });
  if (row.agree) await row.agree(ours.result, theirs.result, variables);
  else same(ours.result, theirs.result, row.id);
  return median(theirs);
}

/** The fastest peer and our lead over it. One whose result differs counts too, and says so. */
async function best_peer({ id }, variables, ours) {
  const entries = [];
  for (const [place, { name, agrees }] of (PEERS[id] ?? []).entries()) {
    const theirs = await apart('peer', { id, place, variables });
    if (theirs.failure === 'slow') {
      const text = `${name} over ${PATIENCE_MS / 1000} s`;
      entries.push({ time: PATIENCE_MS, text, bound: '>' });
    } else if (theirs.failure) {
      entries.push({ time: Infinity, text: `${name} fails (${theirs.failure})` });
    } else {
      const remark = agrees(ours.result, theirs.result, variables) ? '' : ', another result';
      entries.push({ time: median(theirs), text: `${name} ${ms(median(theirs))}${remark}` });
    }
  }
  const [{ time, text, bound = '' } = {}] = entries.sort((a, b) => a.time - b.time);
  return [Number.isFinite(time) ? bound + times(time / median(ours)) : '', text ?? ''];
}

export async function time_library(rows, print) {
  const sides = ['Ours', 'scikit-learn', 'Ratio', 'Target'];
  print('Workload', 'Memory', 'First call', ...sides, 'Over npm', 'Best npm');
  const ratios = [];
  for (const row of rows) {
    const variables = await row.data();
    const first = await apart('first_call', { id: row.id, variables });
    if (first.failure) throw new Error(`${row.id}: ${first.failure}`);
    const ours = repeat(() => row.ours(variables));
    const theirs = row.theirs && (await time_scikit_learn(row, variables, ours));
    if (row.target) ratios.push(theirs / median(ours));
    print(
      row.title,
      `${Math.round(first.bytes / 1e6)} MB`,
      ms(first.ms),
      ms(median(ours)),
      ...(theirs ? [ms(theirs), times(theirs / median(ours))] : ['none', '']),
      row.target ? `${row.target}×` : '',
      ...(await best_peer(row, variables, ours)),
    );
  }
  if (ratios.length < 2) return;
  const mean = geometric_mean(ratios);
  print(`Geometric mean of the ${ratios.length} with a target`, '', '', '', '', times(mean), '10×');
}

/** Our side is timed on one thread and on every core, which must agree to the bit. */
export async function time_embeddings(rows, print) {
  print('Many columns', 'scikit-learn', 'One thread', 'Ratio', 'Every core', 'Ratio');
  const ratios = [];
  for (const row of rows) {
    const variables = row.data();
    const alone = repeat(() => row.ours(variables));
    const spread = await repeat_async(() => row.on_every_core(variables));
    assert.deepEqual(spread.result, alone.result, `${row.id} differs on every core`);
    const theirs = await time_scikit_learn(row, variables, alone);
    const ours = [alone, spread].map(median);
    ratios.push(ours.map((time) => theirs / time));
    print(row.title, ms(theirs), ...ours.flatMap((time) => [ms(time), times(theirs / time)]));
  }
  if (rows.length < 2) return;
  const [one, all] = [0, 1].map((side) => times(geometric_mean(ratios.map((row) => row[side]))));
  print(`Geometric mean of the ${rows.length}`, '', '', one, '', all);
  print('Target', '', '', '2×', '', '3×');
}
