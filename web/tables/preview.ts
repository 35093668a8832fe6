// What the dialog shows of a reading (src/features/tables/table_dialog.cpp).
import type { Fields } from '../library/native.ts';
import { COLUMN_KINDS, COLUMN_ROLES, DATE_ORDERS, type TableOptions } from './options.ts';
import type { Cells, Encoding, Note, Reading } from './reading.ts';

const ENCODINGS = [
  'utf-8',
  'euc-kr',
  'shift_jis',
  'gbk',
  'big5',
  'windows-874',
  ...Array.from({ length: 9 }, (_, i) => `windows-${1250 + i}`),
];

const MOST_NAMED = 8;

/** The menus that this file calls for. */
function menus_of(
  options: TableOptions,
  cells: Cells,
  reading: Reading,
  like?: Encoding,
): Fields[] {
  const { missing = like?.missing ?? 'drop', wild = 'keep', hidden = 'drop', decimal } = options;
  const date_order = options.date_order ?? reading.date_order;
  const fillers = like ? [like.missing === 'zero' ? 'zero' : 'fill'] : ['fill', 'zero'];
  const { sheets = [], sheet, encoding = 'utf', hidden_lines = [], hints = [] } = cells;
  const menus: [keyof TableOptions, unknown, string[], unknown][] = [
    ['sheet', sheets.length > 1, sheets, sheet],
    ['missing', reading.gaps, ['drop', ...fillers], missing],
    ['wild', reading.wild, ['keep', 'drop'], wild],
    [
      'hidden',
      hidden_lines.length > 0 || hints.some((hint) => hint.hidden),
      ['drop', 'keep'],
      hidden,
    ],
    ['kilometres', reading.places || reading.kilometres, ['false', 'true'], reading.kilometres],
    ['decimal', reading.doubtful || decimal, ['.', ','], decimal ?? reading.decimal],
    ['date_order', date_order, DATE_ORDERS, date_order],
    [
      'encoding',
      options.encoding ?? !encoding.startsWith('utf'),
      [...new Set([...ENCODINGS, encoding])],
      encoding,
    ],
  ];
  return menus
    .filter(([, offered]) => offered)
    .map(([name, , values, chosen]) => ({ name, values, chosen: String(chosen) }));
}

/** The guesses that are overruled by typing, each with its value as text. */
function fields_of(options: TableOptions, reading: Reading): Fields[] {
  const chosen = {
    ...options,
    header: typeof options.header === 'boolean' ? undefined : options.header,
  };
  return (['skip', 'header', 'totals', 'missing_codes'] as const).map((name) => ({
    name,
    text: String(chosen[name] ?? reading[name] ?? '').replace(/,(?! )/g, ', '),
  }));
}

/** The skewed features that do not have their log yet. */
function offer_of({ log = [] }: TableOptions, { described = [] }: Reading): Fields | undefined {
  const titles = described
    .filter(({ title, role, skewed }) => skewed && role === 'feature' && !log.includes(title))
    .map(({ title }) => title);
  if (titles.length === 0) return undefined;
  const shown = titles.slice(0, MOST_NAMED).map((title) => `"${title}"`);
  const columns = shown.join(', ') + (titles.length > MOST_NAMED ? ', …' : '');
  return {
    note: { key: 'table.skewed', values: { columns, count: titles.length } },
    job: { option: 'log', value: JSON.stringify([...log, ...titles]) },
  };
}

export function preview_of(
  options: TableOptions,
  cells?: Cells,
  reading?: Reading,
  problem?: Note,
  like?: Encoding,
): Fields {
  const { name } = options;
  const [rows, columns] = reading?.X?.shape ?? [];
  const all = (rows ?? 0) + (reading?.dropped ?? 0);
  const status = problem
    ? { key: 'table.status.failed', values: { name } }
    : { key: `table.status.${like ? 'matched' : 'read'}`, values: { name, rows, columns, all } };
  const logs = new Set(options.log);
  if (!reading || !cells) return { status, problem };
  return {
    status,
    problem,
    described: reading.described?.map((each) => ({
      ...each,
      // The answer's arrays are handed over, and the reading may be shown again.
      histogram: Int32Array.from(each.histogram ?? []),
      log: logs.has(each.title),
    })),
    mixed: reading.described?.some(({ reason }) => reason === 'category' || reason === 'date'),
    offer: offer_of(options, reading),
    notes: reading.notes,
    choices: menus_of(options, cells, reading, like),
    fields: cells.whole ? [] : fields_of(options, reading),
    kinds: COLUMN_KINDS,
    roles: COLUMN_ROLES,
  };
}
