// One column of a `OneHotEncoder`: its categories, and the columns of the result that they get.

/** `null` and NaN are categories too, and come last. */
export type Category = string | number | boolean | null;

/** What a fit found. The rest follows from it. */
export interface FittedColumn {
  categories: Category[];
  /** Places among the categories, ascending. They share the last column. */
  infrequent: Int32Array;
  /** The place of the category that has no column, or -1. */
  dropped: number;
}

/** As scikit-learn calls it. */
const INFREQUENT = 'infrequent_sklearn';

export const is_category = (value: unknown): value is Category =>
  value === null || ['string', 'number', 'boolean'].includes(typeof value);

export const is_missing = (value: Category) => value === null || Number.isNaN(value);

/** By code points, as Python has it. JavaScript's own order puts emoji before wide letters. */
function compare_texts(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

/** Ascending, with null and then NaN last. */
export function compare_categories(a: Category, b: Category): number {
  const rank = (value: Category) => (value === null ? 1 : Number.isNaN(value) ? 2 : 0);
  if (is_missing(a) || is_missing(b)) return rank(a) - rank(b);
  return typeof a === 'string' ? compare_texts(a, b as string) : Number(a) - Number(b);
}

export class CategoryColumn {
  /** What each column of the result stands for. */
  readonly outputs: Category[] = [];
  /** Of each category; -1 for the dropped one. */
  readonly column_of = new Map<Category, number>();
  /** The column of the infrequent categories, or -1. */
  readonly shared: number = -1;
  /** What a row of zeros stands for, if a category was dropped. */
  readonly zeros: Category | undefined;

  constructor(readonly fitted: FittedColumn) {
    const { categories, infrequent, dropped } = fitted;
    const rare = new Set(infrequent);
    for (const [i, category] of categories.entries()) {
      if (!rare.has(i))
        this.column_of.set(category, i === dropped ? -1 : this.outputs.push(category) - 1);
    }
    if (rare.size > 0 && !rare.has(dropped)) this.shared = this.outputs.push(INFREQUENT) - 1;
    for (const i of rare) this.column_of.set(categories[i], this.shared);
    this.zeros = rare.has(dropped) ? INFREQUENT : categories[dropped];
  }
}
