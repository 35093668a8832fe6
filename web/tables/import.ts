// One file on its way into the playground: it is read, read again as the user chooses, and taken.
import glue from 'built:engine-glue';
import type { Fields } from '../library/native.ts';
import { instantiate } from '../wasm.ts';
import { type FromWorker, type ToWorker, hand_over, with_texts } from '../worker/messages.ts';
import { split_file } from './cells.ts';
import {
  type Cells,
  type ColumnRole,
  type Note,
  type Reading,
  type TableExports,
  type TableOptions,
  problem_of,
  read_points,
} from './reading.ts';

/** What a scene keeps of a file: its `table` attribute. */
export interface Kept extends Pick<Cells, 'cells' | 'separator' | 'formats'> {
  name: string;
  options: TableOptions;
  /** How many rows became points. */
  taken?: number;
  /** The rest are as in `Reading`. */
  headings: string[];
  marks?: string;
  first: number;
  decimal: string;
  dropped: number;
  lines: Int32Array;
}

/** The cells go as bytes, which the page can take in at once (src/bindings/convert.hpp). */
export type Imported = Pick<Reading, 'X' | 'y' | 'names' | 'columns' | 'classes'> & {
  kept: Omit<Kept, 'cells'> & { cells: { utf8: Uint8Array } };
};

/** A file to read, or else what the dialog asks (src/features/tables/table_dialog.cpp). */
export interface TableJob {
  file?: Blob | string;
  name?: string;
  reopen?: Kept;
  /** An option or a column, and its new value or role. */
  option?: string;
  column?: string;
  value?: string;
  /** Whether to answer with `Imported`, rather than with the dialog's state. */
  use?: boolean;
}

const ENCODINGS = [
  'utf-8',
  'euc-kr',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'shift_jis',
  'gb18030',
  'big5',
];
/** Splitting is about this share of the work. */
const SPLITTING = 0.7;

class Import {
  #file: Uint8Array | string = '';
  #options: TableOptions = {};
  #cells: Cells | undefined;
  #reading: Reading | undefined;
  #problem: Note | undefined;

  constructor(
    private readonly engine: TableExports,
    private readonly on_progress: (share: number) => void,
  ) {}

  async run({ file, name, reopen, option, column, value, use }: TableJob): Promise<Fields> {
    if (file !== undefined) {
      this.#file = typeof file === 'string' ? file : new Uint8Array(await file.arrayBuffer());
      this.#options = { name };
    }
    if (reopen) {
      this.#cells = { cells: reopen.cells, separator: reopen.separator, formats: reopen.formats };
      this.#options = { ...reopen.options, name: reopen.name };
    }
    if (option) this.#choose(option, value);
    if (column) {
      // The latest choice comes last, and wins the one label or name.
      const others = Object.entries(this.#options.roles ?? {}).filter(([each]) => each !== column);
      this.#options.roles = Object.fromEntries([...others, [column, value as ColumnRole]]);
    }
    if (file !== undefined || option === 'sheet' || option === 'encoding') await this.#split();
    if (this.#cells && (file !== undefined || !use)) {
      this.on_progress(SPLITTING);
      this.#reading = read_points(this.engine, this.#cells, this.#options);
    }
    const problem = this.#problem ?? this.#reading?.problem;
    if (use) return problem ? { problem } : { ...this.#imported() };
    return { problem, ...this.#preview(problem) };
  }

  #choose(option: string, value?: string): void {
    const { name, missing, wild, encoding, sheet } = this.#options;
    // These change what the columns are.
    if (['header', 'sheet', 'encoding'].includes(option))
      this.#options = { name, missing, wild, encoding, sheet };
    const is_flag = option === 'header' || option === 'kilometres';
    Object.assign(this.#options, { [option]: is_flag ? value === 'true' : value });
  }

  async #split(): Promise<void> {
    const cells = await split_file(this.#file, this.#options, (share) =>
      this.on_progress(share * SPLITTING),
    );
    this.#problem = 'problem' in cells ? cells.problem : undefined;
    this.#cells = 'problem' in cells ? undefined : cells;
    this.#reading = undefined;
  }

  #preview(problem: Note | undefined): Fields {
    const { name, missing = 'drop', wild = 'keep', kilometres = false, decimal } = this.#options;
    const [reading, cells] = [this.#reading, this.#cells];
    const [rows, columns] = reading?.X?.shape ?? [];
    const status = problem
      ? { key: 'table.status.failed', values: { name } }
      : { key: 'table.status.read', values: { name, rows, columns } };
    if (!reading || !cells) return { status };
    const { sheets = [], sheet, encoding = 'utf' } = cells;
    const choices: [string, unknown, string[], unknown][] = [
      ['sheet', sheets.length > 1, sheets, sheet],
      ['header', true, ['true', 'false'], reading.header ?? true],
      ['missing', reading.gaps, ['drop', 'fill'], missing],
      ['wild', reading.wild, ['keep', 'drop'], wild],
      ['kilometres', reading.places || kilometres, ['false', 'true'], kilometres],
      ['decimal', reading.doubtful || decimal, ['.', ','], decimal ?? reading.decimal],
      [
        'encoding',
        this.#options.encoding ?? !encoding.startsWith('utf'),
        [...new Set([...ENCODINGS, encoding])],
        encoding,
      ],
    ];
    return {
      status,
      described: reading.described,
      // A column's own row says why it is ignored.
      notes: reading.notes.filter(({ key }) => !/\.(id|gaps)$/.test(key)),
      choices: choices
        .filter(([, offered]) => offered)
        .map(([name, , values, chosen]) => ({ name, values, chosen: String(chosen) })),
    };
  }

  #imported(): Imported {
    const reading = this.#reading as Reading;
    const { X, y, names, columns, classes, header, first, decimal, marks, dropped, lines } =
      reading;
    const { cells, separator, formats } = this.#cells as Cells;
    const { name = '', roles, missing, wild, kilometres, decimal: chosen } = this.#options;
    const kept = {
      name,
      cells: { utf8: new TextEncoder().encode(cells) },
      separator,
      formats,
      options: { header, roles, missing, wild, kilometres, decimal: chosen },
      taken: lines.length,
      headings: reading.described.map(({ heading }) => heading),
      marks,
      first,
      decimal,
      dropped,
      lines,
    };
    return { X, y, names, columns, classes, kept };
  }
}

/** Answers jobs in their order. Returns a function that stops it. */
export function serve(port: MessagePort): () => void {
  const post = (message: FromWorker) => hand_over(port, message);
  let running: Import;
  let queue = Promise.resolve();

  async function receive(message: ToWorker): Promise<void> {
    if (message.type === 'start') {
      const engine = await instantiate<TableExports>(glue, message.module);
      running = new Import(engine, (share) => post({ type: 'progress', share }));
      post({ type: 'alive', busy: false });
    }
    if (message.type === 'table')
      post({ type: 'table', answer: await running.run(with_texts(message.job)) });
  }

  port.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    queue = queue
      .then(() => receive(data))
      .catch(() => post({ type: 'table', answer: { problem: problem_of('failed') } }));
  };
  return () => port.close();
}
