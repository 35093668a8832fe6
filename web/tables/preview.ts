// What the dialog shows of a reading (src/features/tables/table_dialog.cpp).
import type { Fields } from '../library/native.ts';
import { COLUMN_KINDS, COLUMN_ROLES, type TableOptions } from './options.ts';
import type { Cells, Note, Reading } from './reading.ts';

const ENCODINGS = [
  'utf-8',
  'euc-kr',
  'shift_jis',
  'gbk',
  'big5',
  'windows-874',
  ...Array.from({ length: 9 }, (_, i) => `windows-${1250 + i}`),
];

/** The menus that this file calls for. */
function menus_of(options: TableOptions, cells: Cells, reading: Reading): Fields[] {
  const { missing = 'drop', wild = 'keep', hidden = 'drop', decimal } = options;
  const { sheets = [], sheet, encoding = 'utf', hidden_lines = [], hints = [] } = cells;
  const menus: [keyof TableOptions, unknown, string[], unknown][] = [
    ['sheet', sheets.length > 1, sheets, sheet],
    ['missing', reading.gaps, ['drop', 'fill', 'zero'], missing],
    ['wild', reading.wild, ['keep', 'drop'], wild],
    [
      'hidden',
      hidden_lines.length > 0 || hints.some((hint) => hint.hidden),
      ['drop', 'keep'],
      hidden,
    ],
    ['kilometres', reading.places || reading.kilometres, ['false', 'true'], reading.kilometres],
    ['decimal', reading.doubtful || decimal, ['.', ','], decimal ?? reading.decimal],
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

export function preview_of(
  options: TableOptions,
  cells?: Cells,
  reading?: Reading,
  problem?: Note,
): Fields {
  const { name } = options;
  const [rows, columns] = reading?.X?.shape ?? [];
  const status = problem
    ? { key: 'table.status.failed', values: { name } }
    : { key: 'table.status.read', values: { name, rows, columns } };
  if (!reading || !cells) return { status, problem };
  return {
    status,
    problem,
    described: reading.described,
    notes: reading.notes,
    choices: menus_of(options, cells, reading),
    fields: cells.whole ? [] : fields_of(options, reading),
    kinds: COLUMN_KINDS,
    roles: COLUMN_ROLES,
  };
}
