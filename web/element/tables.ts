// Tables that are picked, dropped, pasted or fetched. Each has a worker to itself
// (web/tables/import.ts), so that cancelling is ending it.
import type { Fields } from '../library/native.ts';
import type { TableJob } from '../tables/import.ts';
import { LIMITS, problem_of } from '../tables/reading.ts';
import { start_engine } from './engine_pool.ts';
import { pick_file } from './requests.ts';

const ENDINGS = '.csv,.tsv,.tab,.txt,.dat,.data,.json,.jsonl,.xlsx,.xlsm';
const too_large = () => ({ problem: problem_of('bytes', { limit: LIMITS.megabytes }) });

/** Returns a function that sends it a job. It says nothing more once `signal` is aborted. */
function start_reader(
  signal: AbortSignal,
  on_answer: (answer: Fields) => void,
  on_progress?: (share: number) => void,
): (job: TableJob) => void {
  const answer = (fields: Fields) => signal.aborted || on_answer(fields);
  const fail = () => answer({ problem: problem_of('failed') });
  const starting = start_engine('engine', 'table').then((worker) => {
    if (signal.aborted) worker.terminate();
    signal.addEventListener('abort', () => worker.terminate());
    worker.listen((message) => {
      if (message.type === 'progress' && !signal.aborted) on_progress?.(message.share);
      if (message.type === 'table') answer(message.answer);
    }, fail);
    return worker;
  });
  return (job) => {
    if (job.file instanceof Blob && job.file.size > LIMITS.megabytes * 1e6) answer(too_large());
    else starting.then((worker) => worker.post({ type: 'table', job })).catch(fail);
  };
}

/** The value that the view takes for `src`: a table, or a problem. Nothing if it is aborted. */
export async function fetch_table(address: string, signal: AbortSignal): Promise<Fields | void> {
  const failed = (status: string) => ({
    problem: problem_of('fetch', { address: address.slice(0, 100), status }),
  });
  let file: Blob;
  try {
    const response = await fetch(address, { signal, referrerPolicy: 'same-origin' });
    if (!response.ok) return failed(`HTTP ${response.status}`);
    if (Number(response.headers.get('content-length')) > LIMITS.megabytes * 1e6) return too_large();
    file = await response.blob();
  } catch (error) {
    return signal.aborted ? undefined : failed((error as Error).message);
  }
  const name = address.split(/[?#,]/)[0].split('/').at(-1)?.slice(0, 100);
  const done = new AbortController();
  return new Promise<Fields | void>((resolve) => {
    if (signal.aborted) return resolve();
    signal.addEventListener('abort', () => resolve());
    start_reader(done.signal, resolve)({ file, name, use: true });
  }).finally(() => done.abort());
}

/** The browser's side of the dialog (src/ui/panels/table_dialog.cpp). */
export class TableDialog {
  #reading: AbortController | undefined;
  #send: ((job: TableJob) => void) | undefined;

  constructor(
    element: HTMLElement,
    private readonly tell: (service: string, answer: Fields) => void,
    signal: AbortSignal,
  ) {
    const on_drag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      const [file] = event.dataTransfer.files;
      if (event.type === 'drop' && file) this.#open({ file, name: file.name });
    };
    const on_paste = (event: ClipboardEvent) => {
      const typing = (event.composedPath()[0] as Element).matches?.('input[type=text], textarea');
      if (typing || !(element.matches(':focus-within') || element.hasAttribute('page'))) return;
      // A spreadsheet also puts a picture of its cells on the clipboard.
      const file = event.clipboardData?.getData('text/plain') || event.clipboardData?.files[0];
      if (!file) return;
      event.preventDefault();
      this.#open({ file, name: typeof file === 'string' ? 'clipboard' : file.name });
    };
    element.addEventListener('dragover', on_drag, { signal });
    element.addEventListener('drop', on_drag, { signal });
    document.addEventListener('paste', on_paste, { signal });
    signal.addEventListener('abort', () => this.#reading?.abort());
  }

  async serve({ pick, close, ...job }: TableJob & Fields): Promise<void> {
    if (close) {
      this.#reading?.abort();
      this.#send = undefined;
    } else if (pick) {
      const file = await pick_file(ENDINGS);
      if (file) this.#open({ file, name: file.name });
    } else if (job.reopen) {
      this.#open({ ...job, name: job.reopen.name });
    } else {
      this.#send?.(job);
    }
  }

  #open(first: TableJob): void {
    this.#reading?.abort();
    const { signal } = (this.#reading = new AbortController());
    // A Mac spells Hangul names letter by letter, which the font cannot draw.
    const values = { name: (first.name = first.name?.normalize()) };
    let state: Fields = { status: { key: 'table.status.reading', values } };
    let waiting = 0;
    const show = (progress: number) =>
      this.tell('table.state', { ...state, progress: waiting > 0 ? progress : undefined });
    const on_answer = (answer: Fields) => {
      --waiting;
      if (answer.X) return this.tell('table.imported', answer);
      state = { status: { key: 'table.status.failed', values }, ...answer };
      show(0);
    };
    const send = start_reader(signal, on_answer, show);
    this.#send = (job) => {
      ++waiting;
      show(0.02);
      send(job);
    };
    this.tell('table.show', {});
    this.#send(first);
  }
}
