// Tables that are picked, dropped, pasted or fetched. Each has a worker to itself
// (web/tables/import.ts), so that cancelling is ending it.
import type { Fields } from '../library/native.ts';
import type { TableJob } from '../tables/import.ts';
import { choices_of } from '../tables/options.ts';
import { reader_for } from '../tables/readers.ts';
import { LIMITS, problem_of } from '../tables/reading.ts';
import { carried_text } from './assets.ts';
import { load_engine } from './engine_pool.ts';
import { start_worker } from './start_worker.ts';

/** The share of a progress bar that is for the download. */
const FETCHING = 0.4;

const too_large = () => ({ problem: problem_of('bytes', { limit: LIMITS.megabytes }) });

/** Returns a function that sends it a job, of which the first has the file. It says nothing more once `signal` is aborted. */
export function start_reader(
  signal: AbortSignal,
  on_answer: (answer: Fields) => void,
  on_progress?: (share: number) => void,
): (job: TableJob) => void {
  const answer = (fields: Fields) => signal.aborted || on_answer(fields);
  const fail = () => answer({ problem: problem_of('failed') });
  const start = async ({ file }: TableJob) => {
    const magic = file instanceof Blob ? await file.slice(0, 4).arrayBuffer() : new ArrayBuffer(0);
    const worker = await start_worker(
      `table-${reader_for(new Uint8Array(magic))}`,
      load_engine('engine'),
    );
    if (signal.aborted) worker.terminate();
    signal.addEventListener('abort', () => worker.terminate());
    worker.listen((message) => {
      if (message.type === 'progress' && !signal.aborted) on_progress?.(message.share);
      if (message.type === 'table') answer(message.answer);
    }, fail);
    return worker;
  };
  let starting: ReturnType<typeof start> | undefined;
  return (job) => {
    if (job.file instanceof Blob && job.file.size > LIMITS.megabytes * 1e6) answer(too_large());
    else
      (starting ??= start(job)).then((worker) => worker.post({ type: 'table', job })).catch(fail);
  };
}

/** Reads a stored scene's cells again, for src/app/scene/own_columns.hpp. */
export function read_own_columns(job: TableJob, signal: AbortSignal): Promise<Fields> {
  const done = new AbortController();
  signal.addEventListener('abort', () => done.abort(), { signal: done.signal });
  return new Promise<Fields>((resolve) => start_reader(done.signal, resolve)(job)).finally(() =>
    done.abort(),
  );
}

/** The value that the view takes for `src`: a table, or a problem. Nothing if it is aborted. */
export async function fetch_table(
  address: string,
  attributes: Fields,
  language: string | undefined,
  signal: AbortSignal,
  on_progress: (name: string, share: number) => void,
): Promise<Fields | void> {
  const name = address.split(/[?#,]/)[0].split('/').at(-1)?.slice(0, 100) ?? '';
  const report = (share: number) => signal.aborted || on_progress(name, share);
  report(0);
  const failed = (status: string) => ({
    problem: problem_of('fetch', { address: address.slice(0, 100), status }),
  });
  let file: Blob;
  try {
    const response = await fetch(carried_text(`table ${address}`) ?? address, {
      signal,
      referrerPolicy: 'same-origin',
    });
    if (!response.ok) return failed(`HTTP ${response.status}`);
    const size = Number(response.headers.get('content-length'));
    if (size > LIMITS.megabytes * 1e6) return too_large();
    let arrived = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, to) {
        // A compressed file is larger than its header says.
        if (size > 0) report(FETCHING * Math.min((arrived += piece.length) / size, 1));
        to.enqueue(piece);
      },
    });
    file = await new Response(response.body?.pipeThrough(counter)).blob();
  } catch (error) {
    return signal.aborted ? undefined : failed((error as Error).message);
  }
  const done = new AbortController();
  return new Promise<Fields | void>((resolve) => {
    if (signal.aborted) return resolve();
    // A listener that stayed would keep the table's arrays alive.
    signal.addEventListener('abort', () => resolve(), { signal: done.signal });
    start_reader(done.signal, resolve, (share) => report(FETCHING + (1 - FETCHING) * share))({
      file,
      name,
      choices: { language, ...choices_of(attributes) },
      use: true,
    });
  }).finally(() => done.abort());
}
