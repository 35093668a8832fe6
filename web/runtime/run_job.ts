// Writing and reading files, away from the page's thread. One worker does it all
// (web/jobs/serve.ts), and ends when it has had nothing to do for a while.
import { SCENE_JOBS } from '../jobs/scenes.ts';
import type { Jobs } from '../jobs/serve.ts';
import type { WorkerHandle } from '../worker/messages.ts';
import { Refusal } from '../scene/scene_form.ts';
import { start_worker } from './start_worker.ts';

type Input<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
type Output<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

const IDLE_MS = 2000;
/** Of letters and numbers. Less takes a few milliseconds. */
const WORTH_A_WORKER = 50_000;

const waiting = new Map<number, { resolve(output: unknown): void; reject(error: unknown): void }>();
let jobs = 0;
let worker: Promise<WorkerHandle> | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;

function stop(error?: unknown): void {
  worker?.then((handle) => handle.terminate()).catch(() => undefined);
  worker = undefined;
  for (const job of waiting.values()) job.reject(error);
  waiting.clear();
}

async function start(): Promise<WorkerHandle> {
  const handle = await start_worker('jobs');
  handle.listen((message) => {
    if (message.type !== 'done') return;
    const { id, output, failure, refused } = message;
    if (failure === undefined) waiting.get(id)?.resolve(output);
    else waiting.get(id)?.reject(refused ? new Refusal(failure) : new Error(failure));
    waiting.delete(id);
    if (waiting.size === 0) idle = setTimeout(stop, IDLE_MS);
  }, stop);
  return handle;
}

/** The input's arrays of numbers are handed over, and so are left empty. */
export function run_job<Name extends keyof Jobs>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  clearTimeout(idle);
  const id = ++jobs;
  (worker ??= start()).then((handle) => handle.post({ type: 'job', id, name, input })).catch(stop);
  return new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
}

/** A small scene needs no worker, and so no download: it can be saved without a connection. */
export async function run_scene_job<Name extends keyof typeof SCENE_JOBS>(
  name: Name,
  input: Input<Name>,
  size: number,
): Promise<Output<Name>> {
  if (size >= WORTH_A_WORKER) return run_job(name, input);
  return (await SCENE_JOBS[name](input as never)) as Output<Name>;
}
