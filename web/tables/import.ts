// One file on its way into the playground: it is read, read again as the user chooses, and taken.
import glue from 'built:engine-glue';
import type { Fields } from '../library/native.ts';
import { instantiate } from '../wasm.ts';
import {
  type FromWorker,
  type ToWorker,
  hand_over,
  release,
  with_texts,
} from '../worker/messages.ts';
import { type TableOptions, illegal_option, parse_option } from './options.ts';
import { preview_of } from './preview.ts';
import { type Split, split_file } from './readers.ts';
import {
  type Cells,
  type Encoding,
  type Note,
  type Reading,
  type TableExports,
  problem_of,
  read_points,
} from './reading.ts';

/** What a scene keeps of a file: its `table` attribute. */
export interface Kept extends Omit<Cells, 'encoding' | 'sheets' | 'sheet' | 'whole'> {
  name: string;
  options: TableOptions;
  /** How many rows became points, and how many of the file's columns have a role. */
  taken?: number;
  used?: number;
  /** The reading's notes. */
  account?: Note[];
  /** The rest are as in `Reading`. */
  features?: Encoding;
  headings: string[];
  titles?: string[];
  marks?: string;
  first: number;
  decimal: string;
  dropped: number;
  lines: Int32Array;
}

/** The cells go as bytes, which the page can take in at once (src/bindings/convert.hpp). */
export type Imported = Pick<
  Reading,
  'X' | 'y' | 'names' | 'columns' | 'kinds' | 'units' | 'classes'
> & {
  own?: object[];
  /** None for a large array, which has no cells. */
  kept?: Omit<Kept, 'cells'> & { cells: { utf8: Uint8Array } };
};

/** A file to read, or else what the dialog asks (src/features/tables/table_dialog.cpp). */
export interface TableJob {
  file?: Blob | string;
  name?: string;
  /** The file's options, each as text. */
  choices?: Partial<Record<keyof TableOptions, string>>;
  reopen?: Kept;
  /** With `reopen`: the answer is only the `own` columns, for these lines. */
  own_lines?: Int32Array;
  /** With `file`: an earlier table to follow. Each answer then has the points too, as `rows`. */
  like?: Encoding;
  /** An option and its new value as text. Of `kinds`, `roles` and `log`, it is one column's. */
  option?: keyof TableOptions;
  column?: string;
  value?: string;
  /** Whether to answer with `Imported`, rather than with the dialog's state. */
  use?: boolean;
}

/** Splitting is about this share of the work. */
const SPLITTING = 0.7;

/** These options change what the rows and columns are, so choices about those no longer apply. */
const RESHAPING: Partial<Record<keyof TableOptions, (keyof TableOptions)[]>> = {
  sheet: ['kinds', 'roles', 'log', 'kilometres', 'totals', 'header', 'skip', 'decimal'],
  encoding: ['kinds', 'roles', 'log'],
  skip: ['kinds', 'roles', 'log', 'kilometres', 'totals'],
  header: ['kinds', 'roles', 'log', 'kilometres', 'totals'],
  kinds: ['kilometres'],
};

/** A scene gives back lists of numbers, and empty lists, as typed arrays. */
const listed = <Item>(items?: Item[]) => items && Array.from(items);

const own_columns = ({ own }: Reading) =>
  own?.map((each) => ({ ...each, letters: { utf8: new TextEncoder().encode(each.letters) } }));

class Import {
  #file: Uint8Array | string = '';
  #options: TableOptions = {};
  #cells: Cells | undefined;
  #reading: Reading | undefined;
  #like: Encoding | undefined;
  #unreadable: Note | undefined;

  constructor(
    private readonly engine: TableExports,
    private readonly split: Split,
    private readonly on_progress: (share: number) => void,
  ) {}

  async run({
    file,
    name,
    choices = {},
    reopen,
    own_lines,
    like,
    option,
    column,
    value = '',
    use,
  }: TableJob): Promise<Fields> {
    if (file !== undefined) {
      this.#like = like;
      this.#file = typeof file === 'string' ? file : new Uint8Array(await file.arrayBuffer());
      const given = Object.entries(choices).filter(([, text]) => text !== undefined) as [
        keyof TableOptions,
        string,
      ][];
      this.#options = {
        name,
        ...Object.fromEntries(given.map(([each, text]) => [each, parse_option(each, text)])),
      };
    }
    if (reopen) {
      const { cells, separator, header, hints, hidden_lines, formats, notes, origin } = reopen;
      this.#cells = {
        cells,
        separator,
        header,
        hints: listed(hints),
        hidden_lines,
        formats,
        notes,
        origin,
      };
      const { totals, missing_codes, log } = reopen.options;
      this.#options = {
        ...reopen.options,
        name: reopen.name,
        totals: listed(totals),
        missing_codes: listed(missing_codes),
        log: listed(log),
      };
    }
    if (option) this.#choose(option, value, column);
    const illegal = illegal_option(this.#options);
    if (!illegal && (file !== undefined || option === 'sheet' || option === 'encoding'))
      await this.#split();
    if (!illegal && this.#cells && (file !== undefined || !use)) {
      this.on_progress(SPLITTING);
      this.#reading = read_points(this.engine, this.#cells, {
        ...this.#options,
        brief: true,
        own_lines,
        like: this.#like,
      });
    }
    if (own_lines) return { own: this.#reading && own_columns(this.#reading) };
    const problem = illegal
      ? problem_of('option', illegal)
      : (this.#unreadable ?? this.#reading?.problem);
    if (use) return problem ? { problem } : { ...this.#imported() };
    const preview = preview_of(this.#options, this.#cells, this.#reading, problem, this.#like);
    return this.#like && !problem ? { ...preview, rows: this.#imported() } : preview;
  }

  #choose(option: keyof TableOptions, value: string, column?: string): void {
    const options = this.#options as Record<string, unknown>;
    const placed =
      option !== 'kinds' ||
      this.#reading?.described.some(
        ({ title, kind }) => title === column && [kind, value].includes('place'),
      );
    for (const stale of placed ? (RESHAPING[option] ?? []) : []) delete options[stale];
    if (column === undefined) {
      options[option] = parse_option(option, value);
      return;
    }
    const logs = (this.#options.log ?? []).filter((each) => each !== column);
    if (option === 'log') {
      options.log = value === 'true' ? [...logs, column] : logs;
      return;
    }
    if (option === 'kinds' && options.log) options.log = logs;
    // Unless its kind is chosen too, a column of numbers would stay one.
    const { kind } = this.#reading?.described.find(({ title }) => title === column) ?? {};
    if (value === 'feature' && (kind === 'category' || kind === 'date'))
      options.kinds = { ...this.#options.kinds, [column]: kind };
    // There is one label and one name, and a new kind brings its usual role.
    const single = value === 'label' || value === 'name';
    const roles = Object.entries(this.#options.roles ?? {});
    options.roles = Object.fromEntries(
      roles
        .filter(([each]) => each !== column)
        .map(([each, role]) => [each, single && role === value ? 'ignored' : role]),
    );
    options[option] = { ...(options[option] as object), [column]: value };
  }

  async #split(): Promise<void> {
    // No option applies to a large array, so its file is not kept.
    if (this.#cells?.whole) return;
    const cells = await split_file(this.split, this.#file, this.#options, (share) =>
      this.on_progress(share * SPLITTING),
    );
    this.#unreadable = 'problem' in cells ? cells.problem : undefined;
    this.#cells = 'problem' in cells ? undefined : cells;
    this.#reading = undefined;
    if (this.#cells?.whole) release(this.#file);
  }

  #imported(): Imported {
    const reading = this.#reading as Reading;
    const { X, y, names, columns, kinds, units, classes, described } = reading;
    if (this.#cells?.whole) return { X, columns, kinds, units };
    const { first, decimal, marks, dropped, lines, notes: account, features } = reading;
    const { cells, separator, header, hints, hidden_lines, formats, notes } = this.#cells as Cells;
    // Pasted text has no file that Python could read.
    const origin = typeof this.#file === 'string' && this.#file ? undefined : this.#cells?.origin;
    const kept = {
      name: this.#options.name ?? '',
      cells: { utf8: new TextEncoder().encode(cells) },
      ...{ separator, header, hints, hidden_lines, formats, notes, origin },
      // The cells have been decoded, and are those of one sheet.
      options: {
        ...this.#options,
        name: undefined,
        encoding: undefined,
        language: undefined,
        sheet: undefined,
      },
      taken: lines.length,
      used: described.filter(({ role }) => role !== 'ignored').length,
      headings: described.map(({ heading }) => heading),
      titles: described.map(({ title }) => title),
      ...{ account, marks, first, decimal, dropped, lines, features },
    };
    return { X, y, names, columns, kinds, units, classes, kept, own: own_columns(reading) };
  }
}

/** Answers jobs in their order. Returns a function that stops it. */
export function serve_imports(port: MessagePort, split: Split): () => void {
  const post = (message: FromWorker) => hand_over(port, message);
  let running: Import;
  let queue = Promise.resolve();

  async function receive(message: ToWorker): Promise<void> {
    if (message.type === 'start') {
      const engine = await instantiate<TableExports>(glue, message.module);
      running = new Import(engine, split, (share) => post({ type: 'progress', share }));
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
