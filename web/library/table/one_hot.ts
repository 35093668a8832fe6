import { CategoryColumn, type FittedColumn, compare_categories } from './category_column.ts';
import { type Category, is_category, is_missing } from './category_column.ts';
import { CLONE, type Host, check_options, refuse } from '../composites/composite.ts';
import { RESTORE, SAVE, type Saved, type StoredModel } from '../stored/stored_model.ts';
import { expect, is_fields, is_list, store } from '../stored/stored_model.ts';
import { Damage } from '../stored/stored_values.ts';
import { type FlatArray, type MatrixLike, type SparseLike, SparseMatrix } from '../values.ts';
import { Tensor, copy_of, is_sparse } from '../values.ts';

export type CategoryRows = readonly ArrayLike<Category>[] | FlatArray;

export interface OneHotEncoderParameters {
  /** Each column's categories, in the order of their columns. By default they are those of `X`, ascending. */
  categories?: 'auto' | Category[][];
  /** Which category of each column gets no column of its own. By default none. */
  drop?: 'first' | 'if_binary' | Category[] | null;
  /** Whether the result is a `SparseMatrix`, as by default, or a `Tensor`. */
  sparse_output?: boolean;
  /** Whether a category that the fit did not see is an error, as by default; gets zeros; or goes with the infrequent ones. */
  handle_unknown?: 'error' | 'ignore' | 'infrequent_if_exist' | 'warn';
  /** Categories of fewer rows are infrequent, and share one column. Below 1 it is a share of the rows. */
  min_frequency?: number | null;
  /** The most columns that a column becomes, with the shared one. */
  max_categories?: number | null;
}

type Settings = Required<OneHotEncoderParameters>;

const OWNER = 'OneHotEncoder';
/** As `kMaxCells` of src/core/validate.hpp. */
const MOST_CELLS = 50_000_000;

const DEFAULTS: Settings = {
  categories: 'auto',
  drop: null,
  sparse_output: true,
  handle_unknown: 'error',
  min_frequency: null,
  max_categories: null,
};

const is_categories = (value: unknown): value is Category[] =>
  is_list(value) && value.every(is_category);
const are_distinct = (value: unknown): value is Category[] =>
  is_categories(value) && value.length > 0 && new Set(value).size === value.length;

/** The words that a parameter takes, and what else it does. The engine checks the two numbers. */
const FORMS: Record<string, [unknown[], string?, ((value: unknown) => boolean)?]> = {
  categories: [
    ['auto'],
    '[[distinct categories], …]',
    (all) => is_list(all) && all.every(are_distinct),
  ],
  drop: [['first', 'if_binary', null], '[category, …]', is_categories],
  sparse_output: [[true, false]],
  handle_unknown: [['error', 'ignore', 'infrequent_if_exist', 'warn']],
};

const shown = (value: unknown) =>
  Number.isNaN(value) ? 'NaN' : String(JSON.stringify(value)).slice(0, 100);

/** Turns each column of categories into a column for each of its values. */
export class OneHotEncoder {
  declare categories: Settings['categories'];
  declare drop: Settings['drop'];
  declare sparse_output: boolean;
  declare handle_unknown: Settings['handle_unknown'];
  declare min_frequency: number | null;
  declare max_categories: number | null;

  declare categories_: Category[][];
  declare drop_idx_: (number | null)[] | null;
  declare infrequent_categories_: (Category[] | null)[];
  declare n_features_in_: number;
  warnings_: string[] = [];
  /** What the methods use, whatever is done to the attributes. A Proxy leaves a function alone. */
  private fitted?: () => { settings: Settings; columns: CategoryColumn[] };

  constructor(
    private readonly host: Host,
    parameters: OneHotEncoderParameters = {},
  ) {
    Object.assign(this, DEFAULTS).set_params(parameters);
  }

  get_params(): Required<OneHotEncoderParameters> {
    const names = Object.keys(DEFAULTS) as (keyof Settings)[];
    return Object.fromEntries(names.map((name) => [name, this[name]])) as Settings;
  }

  set_params(parameters: OneHotEncoderParameters): this {
    const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
    return Object.assign(
      this,
      this.checked({ ...this.get_params(), ...Object.fromEntries(given) }),
    );
  }

  fit(X: CategoryRows): this {
    const settings = copy_of(this.checked(this.get_params()));
    const cells = this.columns_of(X);
    for (const name of ['categories', 'drop'] as const) {
      const given = settings[name];
      if (is_list(given)) this.require_one_a_column(name, given.length, cells.length);
    }
    return this.adopt(
      settings,
      cells.map((column, j) => this.fit_column(settings, column, j)),
    );
  }

  transform(X: CategoryRows): SparseMatrix | Tensor {
    const { settings, columns } = this.state('transform');
    const cells = this.columns_of(X);
    this.require_width(cells.length, columns.length);
    const rows = cells[0].length;
    const indices = new Int32Array(rows * columns.length);
    const indptr = new Int32Array(rows + 1);
    const unknown = new Set<number>();
    let width = 0;
    for (let row = 0, entries = 0; row < rows; indptr[++row] = entries) {
      width = 0;
      for (const [j, { column_of, shared, outputs }] of columns.entries()) {
        let own = column_of.get(cells[j][row]);
        if (own === undefined) {
          if (settings.handle_unknown === 'error') this.refuse_unknown(cells[j][row], row, j);
          own = settings.handle_unknown === 'ignore' ? -1 : shared;
          unknown.add(j);
        }
        if (own >= 0) indices[entries++] = width + own;
        width += outputs.length;
      }
    }
    // Beside a dropped category, zeros would pass for that one.
    const warns = settings.handle_unknown === 'warn' || settings.drop !== null;
    this.warnings_ = [...(warns ? unknown : [])].map((column) =>
      this.host.say('library.warning.unknown_category', { column }),
    );
    const ones = new Float64Array(indptr[rows]).fill(1);
    const sparse = new SparseMatrix(ones, indices.slice(0, ones.length), indptr, [rows, width]);
    if (settings.sparse_output) return sparse;
    if (rows * width <= MOST_CELLS) return sparse.toarray();
    const values = { name: OWNER, cells: rows * width, limit: MOST_CELLS };
    return refuse(this.host, 'error.cells', values, 'too_large');
  }

  fit_transform(X: CategoryRows): SparseMatrix | Tensor {
    return this.fit(X).transform(X);
  }

  /** Zeros give the dropped category, or else null for one that was unknown. */
  inverse_transform(X: MatrixLike | SparseLike): Category[][] {
    const { settings, columns } = this.state('inverse_transform');
    const owners = columns.flatMap(({ outputs }, j) => outputs.map((value) => ({ j, value })));
    const { data, indices, indptr, shape } = is_sparse(X) ? X : this.sparse_of(X);
    this.require_width(shape[1], owners.length);
    return Array.from({ length: shape[0] }, (_, row) => {
      const found = columns.map(({ zeros }) => zeros);
      const most = columns.map(() => 0);
      for (let at = indptr[row]; at < Math.min(indptr[row + 1], data.length); at++) {
        const { j, value } = owners[indices[at]] ?? {};
        if (data[at] > most[j]) [most[j], found[j]] = [data[at], value];
      }
      const column = found.indexOf(undefined);
      if (column >= 0 && settings.handle_unknown === 'error')
        refuse(this.host, 'library.error.no_category', { row, column }, 'invalid_data');
      return found.map((value) => value ?? null);
    });
  }

  /** Such as `x0_red`. `input_features` are the names of the columns of `X`. */
  get_feature_names_out(input_features?: string[] | null): string[] {
    const { columns } = this.state('get_feature_names_out');
    const names = input_features ?? columns.map((_, j) => `x${j}`);
    this.require_one_a_column('input_features', names.length, columns.length);
    return columns.flatMap(({ outputs }, j) => outputs.map((value) => `${names[j]}_${value}`));
  }

  toJSON(): StoredModel {
    return store(this, this.host.say);
  }

  [CLONE](): OneHotEncoder {
    return new OneHotEncoder(this.host, this.get_params());
  }

  [SAVE](): Saved {
    const { settings, columns } = this.fitted?.() ?? {};
    const fitted = columns && { parameters: settings, columns: columns.map((each) => each.fitted) };
    return { $class: OWNER, parameters: this.get_params(), fitted: fitted ?? null };
  }

  /** @internal */
  static [RESTORE](host: Host, { parameters, fitted }: Saved): OneHotEncoder {
    const encoder = new OneHotEncoder(host, expect(parameters, is_fields, 'parameters'));
    if (fitted === null) return encoder;
    const parts = expect(fitted, is_fields, 'fitted');
    const columns = expect(parts.columns, is_list, 'columns').map((each): FittedColumn => {
      const column = expect(each, is_fields, 'columns');
      const categories = expect(column.categories, are_distinct, 'categories');
      const is_place = (at: unknown): at is number => typeof at === 'number' && at in categories;
      const is_places = (all: unknown): all is Int32Array =>
        all instanceof Int32Array && all.every(is_place);
      return {
        categories,
        infrequent: expect(column.infrequent, is_places, 'infrequent'),
        dropped: column.dropped === -1 ? -1 : expect(column.dropped, is_place, 'dropped'),
      };
    });
    if (columns.length === 0) throw new Damage('columns');
    const settings = new OneHotEncoder(host, expect(parts.parameters, is_fields, 'parameters'));
    return encoder.adopt(settings.get_params(), columns);
  }

  private checked(settings: Settings): Settings {
    check_options(this.host, OWNER, settings, Object.keys(DEFAULTS));
    for (const [name, [words, other, holds]] of Object.entries(FORMS)) {
      const value = settings[name as keyof Settings];
      if (words.includes(value) || holds?.(value)) continue;
      const expected = [...words.map(shown), ...(other ? [other] : [])].join(' | ');
      refuse(this.host, 'library.error.parameter', { name, value: shown(value), expected });
    }
    this.infrequent_of(settings, [1]);
    return settings;
  }

  private infrequent_of({ min_frequency, max_categories }: Settings, counts: number[]): Int32Array {
    const options = { min_frequency, max_categories };
    return this.host.call('_infrequent_categories', counts, options) as Int32Array;
  }

  private fit_column(settings: Settings, cells: Category[], column: number): FittedColumn {
    const counts = new Map<Category, number>();
    for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
    const seen = [...counts.keys()];
    if (new Set(seen.filter((cell) => !is_missing(cell)).map((cell) => typeof cell)).size > 1)
      refuse(this.host, 'library.error.mixed_categories', { column }, 'invalid_data');
    const { drop, categories: given } = settings;
    const categories = given === 'auto' ? seen.sort(compare_categories) : given[column];
    const known = new Set(categories);
    const row = settings.handle_unknown === 'error' ? cells.findIndex((c) => !known.has(c)) : -1;
    if (row >= 0) this.refuse_unknown(cells[row], row, column);
    const sizes = categories.map((category) => counts.get(category) ?? 0);
    // A share is of all the rows, also those whose category is not listed.
    const { min_frequency: least } = settings;
    const min_frequency = least && least < 1 ? Math.ceil(least * cells.length) : least;
    const infrequent = this.infrequent_of({ ...settings, min_frequency }, sizes);
    const rare = new Set(infrequent);
    const width = categories.length - Math.max(rare.size - 1, 0);
    let dropped = -1;
    if (drop === 'first' || (drop === 'if_binary' && width === 2)) {
      dropped = Math.max(
        categories.findIndex((_, i) => !rare.has(i)),
        0,
      );
    } else if (is_list(drop)) {
      dropped = categories.findIndex((each, i) => [each].includes(drop[column]) && !rare.has(i));
      if (dropped < 0)
        refuse(this.host, 'library.error.drop', { value: shown(drop[column]), column });
    }
    return { categories, infrequent, dropped };
  }

  private adopt(settings: Settings, fitted: FittedColumn[]): this {
    const state = { settings, columns: fitted.map((each) => new CategoryColumn(each)) };
    this.fitted = () => state;
    this.categories_ = fitted.map(({ categories }) => [...categories]);
    this.drop_idx_ =
      settings.drop === null ? null : fitted.map(({ dropped }) => (dropped < 0 ? null : dropped));
    this.infrequent_categories_ = fitted.map(({ categories, infrequent }) =>
      infrequent.length > 0 ? Array.from(infrequent, (i) => categories[i]) : null,
    );
    this.n_features_in_ = fitted.length;
    this.warnings_ = [];
    return this;
  }

  private state(method: string): { settings: Settings; columns: CategoryColumn[] } {
    return (
      this.fitted?.() ??
      refuse(this.host, 'error.not_fitted', { owner: OWNER, method }, 'not_fitted')
    );
  }

  private columns_of(X: CategoryRows): Category[][] {
    const { data, shape } = (X ?? {}) as Partial<FlatArray>;
    const flat = data && shape?.length === 2 && shape[0] * shape[1] === data.length;
    const rows: unknown = flat ? new Tensor(data as Float64Array, [...shape]).tolist() : X;
    const width_of = (row: unknown) =>
      is_list(row) || ArrayBuffer.isView(row) ? (row as unknown[]).length : 0;
    const length = is_list(rows) ? width_of(rows[0]) : 0;
    if (!is_list(rows) || length === 0 || [...rows].some((row) => width_of(row) !== length))
      refuse(this.host, 'library.error.category_rows', {}, 'invalid_data');
    return Array.from({ length }, (_, column) =>
      (rows as unknown[][]).map(({ [column]: cell = null }, row) =>
        is_category(cell)
          ? cell
          : refuse(this.host, 'library.error.category', { row, column }, 'invalid_data'),
      ),
    );
  }

  private sparse_of(X: MatrixLike): SparseLike {
    const columns = this.columns_of(X);
    const [data, indices, indptr] = [[], [], [0]] as number[][];
    for (let row = 0; row < columns[0].length; row++) {
      for (const [j, column] of columns.entries()) {
        if (column[row] === 0) continue;
        data.push(Number(column[row]));
        indices.push(j);
      }
      indptr.push(data.length);
    }
    return { data, indices, indptr, shape: [columns[0].length, columns.length] };
  }

  private require_width(columns: number, expected: number): void {
    if (columns !== expected)
      refuse(this.host, 'error.columns', { owner: OWNER, columns, expected }, 'invalid_data');
  }

  private require_one_a_column(name: string, given: number, columns: number): void {
    if (given !== columns)
      refuse(this.host, 'library.error.one_a_column', { name, given, columns });
  }

  private refuse_unknown(cell: Category, row: number, column: number): never {
    const values = { value: shown(cell), row, column };
    refuse(this.host, 'library.error.unknown_category', values, 'invalid_data');
  }
}
