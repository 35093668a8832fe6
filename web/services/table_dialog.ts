import type { Fields } from '../library/native.ts';
import type { TableJob } from '../tables/import.ts';
import { pick_file } from './files.ts';
import { type NewIntake, hand_in } from '../scene/loans.ts';
import { start_reader } from '../runtime/table_reader.ts';

const ENDINGS =
  '.csv,.tsv,.tab,.txt,.dat,.data,.json,.jsonl,.geojson,.arff,.xlsx,.xlsm,.xlsb,.xls,.ods,.parquet,.npy';

/** The browser's side of the dialogs `table` and `apply` (src/features/tables, src/features/applying). */
export class TableDialog {
  #reading: AbortController | undefined;
  #send: ((job: TableJob) => void) | undefined;
  /** While the dialog `apply` is open, files are read like this table. */
  #like: TableJob['like'];

  constructor(
    element: HTMLElement,
    private readonly tell: (service: string, answer: Fields) => void,
    private readonly new_intake: NewIntake,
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

  async serve({ pick, close, like, ...job }: TableJob & Fields): Promise<void> {
    if (close) {
      this.#reading?.abort();
      this.#send = this.#like = undefined;
    } else if (like) {
      this.#like = like;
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
    const like = this.#like;
    const show = (progress: number) =>
      this.tell('table.state', { ...state, progress: waiting > 0 ? progress : undefined });
    const on_answer = ({ rows, ...answer }: Fields) => {
      --waiting;
      if (like) this.tell('table.rows', (rows ?? {}) as Fields);
      const use = (table: Fields) => signal.aborted || this.tell('table.imported', table);
      if (answer.X) return void hand_in(this.new_intake, answer, use);
      state = { status: { key: 'table.status.failed', values }, ...answer };
      show(0);
    };
    const send = start_reader(signal, on_answer, show);
    this.#send = (job) => {
      ++waiting;
      show(0.02);
      send(job);
    };
    this.tell(like ? 'table.rows' : 'table.show', {});
    this.#send({ ...first, like });
  }
}
