// The choices about reading a table: the options of `read_table`, the preview's controls, and the
// attributes beside `src`.

export const COLUMN_ROLES = ['feature', 'label', 'name', 'ignored'] as const;
export const COLUMN_KINDS = [
  'number',
  'category',
  'date',
  'text',
  'id',
  'place',
  'vector',
] as const;

export const DATE_ORDERS = ['mdy', 'dmy', 'ymd'];

export type ColumnRole = 'feature' | 'label' | 'name' | 'ignored';
export type ColumnKind = 'number' | 'category' | 'date' | 'text' | 'id' | 'place' | 'vector';

export interface TableOptions {
  /** The file's name, for messages. Unless it ends in .json, the contents tell the format. */
  name?: string;
  /** Kinds by column name, for those that are guessed wrongly. Two that are `place` become kilometres. */
  kinds?: Record<string, ColumnKind>;
  /** Roles by column name, for those that are not to have the one that goes with their kind. */
  roles?: Record<string, ColumnRole>;
  /** The features whose logarithm is taken, to base 10. If one has a value of 0 or less, it is that of 1 + x. */
  log?: string[];
  /** Whether rows with a value far outside the rest of its column stay, as by default. */
  wild?: 'keep' | 'drop';
  /** Rows with missing values are left out, or else filled with their columns' medians or with 0. */
  missing?: 'drop' | 'fill' | 'zero';
  /** Whether a workbook's hidden rows and columns are left out, as by default. */
  hidden?: 'drop' | 'keep';
  /** Whether latitude and longitude become kilometres, and the only features. */
  kilometres?: boolean;
  /** How many rows name the columns, or just whether any does. This and the rest are guessed unless given. */
  header?: boolean | number;
  /** How many lines stand above the header. Blank ones do not count. */
  skip?: number;
  /** The rows that are totals, counted from 1 as in the notes. `[]` keeps every row. */
  totals?: number[];
  /** The numbers that stand for a missing value, in any column. `[]` keeps every number. */
  missing_codes?: number[];
  decimal?: '.' | ',';
  /** The order of day, month and year in dates such as 01/02/03. */
  date_order?: 'mdy' | 'dmy' | 'ymd';
  /** Such as `euc-kr`. */
  encoding?: string;
  /** Such as `ja`: the language whose encodings are likeliest. By default it is the browser's. */
  language?: string;
  /** The name of a workbook's sheet. */
  sheet?: string;
}

interface Form {
  holds: (value: unknown) => boolean;
  /** Its legal values, as code. */
  expected: string;
  /** From an attribute or a field. What cannot be read stays text, and so does not hold. */
  parse?: (text: string) => unknown;
}

const quoted = (words: readonly string[]) => `"${words.join('" | "')}"`;
const is_count = (value: unknown) => Number.isInteger(value) && (value as number) >= 0;
const is_flag = (value: unknown) => typeof value === 'boolean';
const number_of = (text: string) => (text.trim() === '' ? NaN : Number(text.replace('−', '-')));

function flag_or_number(text: string): unknown {
  if (text === '' || text === 'true' || text === 'false') return text !== 'false';
  return Number.isNaN(number_of(text)) ? text : number_of(text);
}

const TEXT: Form = { holds: (value) => typeof value === 'string', expected: 'string' };

const one_of = (...words: string[]): Form => ({
  holds: (value) => words.includes(value as string),
  expected: quoted(words),
});

/** As text, "1, 5", "1 5" or "none". */
const list_of = (holds: (item: unknown) => boolean, expected: string): Form => ({
  holds: (value) => Array.isArray(value) && value.every(holds),
  expected,
  parse(text) {
    const numbers = text === 'none' ? [] : (text.match(/[^\s,;[\]]+/g) ?? []).map(number_of);
    return numbers.some(Number.isNaN) ? text : numbers;
  },
});

/** As text, "year: number, kind: label", or JSON. A name may hold commas and colons. */
const by_column = (words: readonly string[]): Form => ({
  holds: (value) =>
    typeof value === 'object' &&
    !Array.isArray(value) &&
    Object.values(value ?? {}).every((word) => words.includes(word as string)),
  expected: `{ column: ${quoted(words)} }`,
  parse(text) {
    try {
      return JSON.parse(text) as unknown;
    } catch {
      const pair = new RegExp(String.raw`\s*(.+?)\s*:\s*(${words.join('|')})\s*(?:[,;]|$)`, 'gy');
      const pairs = [...text.matchAll(pair)].map(([, column, word]) => [column, word]);
      return text.replace(pair, '').trim() === '' ? (Object.fromEntries(pairs) as unknown) : text;
    }
  },
});

/** As text, "price, income", or JSON for names that hold commas. */
const COLUMNS: Form = {
  holds: (value) => Array.isArray(value) && value.every(TEXT.holds),
  expected: '["column", …]',
  parse(text) {
    try {
      if (text.startsWith('[')) return JSON.parse(text) as unknown;
    } catch {
      // A name may begin with a bracket.
    }
    return text.split(/\s*,\s*/).filter(Boolean);
  },
};

const FORMS: Record<keyof TableOptions, Form> = {
  name: TEXT,
  kinds: by_column(COLUMN_KINDS),
  roles: by_column(COLUMN_ROLES),
  log: COLUMNS,
  wild: one_of('keep', 'drop'),
  missing: one_of('drop', 'fill', 'zero'),
  hidden: one_of('drop', 'keep'),
  kilometres: { holds: is_flag, expected: 'true | false', parse: flag_or_number },
  header: {
    holds: (value) => is_flag(value) || is_count(value),
    expected: 'true | false | 0, 1, 2, …',
    parse: flag_or_number,
  },
  skip: { holds: is_count, expected: '0, 1, 2, …', parse: flag_or_number },
  totals: list_of(is_count, '[1, 5, …]'),
  missing_codes: list_of(Number.isFinite, '[-999, …]'),
  decimal: one_of('.', ','),
  date_order: one_of(...DATE_ORDERS),
  encoding: TEXT,
  language: TEXT,
  sheet: TEXT,
};

export const OPTION_NAMES = Object.keys(FORMS) as (keyof TableOptions)[];

/** An option's value from its text. It has yet to be checked. */
export function parse_option(name: keyof TableOptions, text: string): unknown {
  const { parse } = FORMS[name];
  return parse ? parse(text.trim()) : text;
}

/** The values of the text `table.error.option` for the first option that is not legal, if any. */
export function illegal_option(options: TableOptions): Record<string, string> | undefined {
  for (const name of OPTION_NAMES) {
    const { holds, expected } = FORMS[name];
    const value = options[name];
    if (value !== undefined && !holds(value))
      return { name, value: (JSON.stringify(value) ?? '').slice(0, 100), expected };
  }
  return undefined;
}

/** The reader's options as text, from the attributes that are `src-` and their names. */
export function choices_of(attributes: Record<string, unknown>): Record<string, string> {
  const text_of = (value: unknown) =>
    typeof value === 'string'
      ? value
      : JSON.stringify(ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value);
  return Object.fromEntries(
    Object.entries(attributes)
      .filter(([name]) => name.startsWith('src-'))
      .map(([name, value]) => [name.slice('src-'.length).replace('-', '_'), text_of(value)]),
  );
}
