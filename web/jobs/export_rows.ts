// The points and their labels as rows of cells, for any format.
import type { Kept } from '../tables/import.ts';
import { INNER_BREAK, INNER_TAB } from '../tables/reading.ts';

export interface Labelled {
  /** It may be empty if all the points are rows of the `file`. */
  X: { data: Float64Array; shape: number[] };
  names?: string[] | null;
  /** Empty if they have none. */
  column_names: string[];
  /** Empty if no point's true class is known. */
  classes?: Int32Array;
  /** For the first classes; the others go by their numbers. */
  class_names?: string[];
  /** Roles and scores are those of src/analysis/script/row_scores.cpp. */
  models: {
    id: string;
    labels: Int32Array;
    roles?: Int32Array;
    scores?: Float64Array;
    /** By label, if the clusters have names. */
    cluster_names?: string[] | null;
  }[];
  /** For points from a file: it, and each one's line or -1. */
  file?: Kept;
  lines?: Int32Array;
  /** The points to keep, if not every row is wanted. */
  only?: Int32Array | null;
}

/** A file's own cells are text, as it had them. */
export type Cell = string | number;

interface ExportRows {
  header: string[];
  rows: number;
  row: (index: number) => Cell[];
  /** Each row's point, or -1. Without it the rows are the points. */
  points?: number[];
}

const ROLES = ['core', 'border', 'noise', 'unvisited', 'member', 'inlier', 'outlier'];

/** The heading of a model's column. */
const heading = (word: string, models: Labelled['models'], i: number) =>
  models.length > 1 ? `${word}_${i + 1}_${models[i].id}` : word;

/** They come after all the others, and are empty for noise. */
function name_columns(models: Labelled['models']): [string, (point: number) => Cell][] {
  return models.flatMap(({ labels, cluster_names }, i): [string, (point: number) => Cell][] =>
    cluster_names
      ? [[heading('cluster_name', models, i), (point) => cluster_names[labels[point]] ?? '']]
      : [],
  );
}

function point_rows({
  X,
  names,
  column_names,
  classes,
  class_names,
  models,
}: Labelled): ExportRows {
  const [rows, width] = X.shape;
  const columns: [string, (row: number) => Cell][] = [];
  if (names) columns.push(['name', (row) => names[row]]);
  for (let j = 0; j < width; j++)
    columns.push([column_names[j] ?? `x${j}`, (row) => X.data[row * width + j]]);
  if (classes?.length)
    columns.push([
      'class',
      (row) => (classes[row] < 0 ? '' : (class_names?.[classes[row]] ?? classes[row])),
    ]);
  for (const [i, { labels }] of models.entries())
    columns.push([heading('label', models, i), (row) => labels[row]]);
  columns.push(...name_columns(models));
  const header = columns.map(([name]) => name);
  return { header, rows, row: (index) => columns.map(([, cell]) => cell(index)) };
}

/** Every row of the file in its order, and then the points that were added by hand. */
function file_rows({ X, column_names, lines, models }: Labelled, file: Kept): ExportRows {
  const body = file.cells.split('\n').slice(file.first, -1);
  const points = body.map(() => -1);
  lines?.forEach((line, point) =>
    line < 0 ? points.push(point) : (points[line - file.first] = point),
  );
  const number = (x = NaN) => (Number.isFinite(x) ? x : '');
  const width = file.headings.length;
  const own_cells = (index: number): Cell[] => {
    if (index >= body.length) {
      const values = X.data.subarray(points[index] * X.shape[1]);
      const titles = file.titles ?? file.headings;
      return titles.map((name) => number(values[column_names.indexOf(name)]));
    }
    const cells = body[index].replaceAll(INNER_BREAK, '\n').split('\t');
    // Cells past the last column join it, so that they cannot pass for a cluster.
    if (cells.length > width)
      cells.push(
        cells
          .splice(width - 1)
          .filter(Boolean)
          .join(file.separator || ' '),
      );
    return file.headings.map((_, j) => cells[j]?.replaceAll(INNER_TAB, '\t') ?? '');
  };
  const header = [...file.headings];
  const named = name_columns(models);
  const added = models.flatMap((_, i) =>
    ['cluster', 'role', 'score'].map((word) => heading(word, models, i)),
  );
  for (let name of [...added, ...named.map(([name]) => name)]) {
    while (header.includes(name)) name += '_new';
    header.push(name);
  }
  const results = (point: number) =>
    models.flatMap(({ labels, roles, scores }) =>
      point < 0
        ? ['', 'left out', '']
        : [number(labels[point]), ROLES[roles?.[point] ?? -1] ?? '', number(scores?.[point])],
    );
  return {
    header,
    rows: points.length,
    points,
    row: (index) => [
      ...own_cells(index),
      ...results(points[index]),
      ...named.map(([, cell]) => cell(points[index])),
    ],
  };
}

export function export_rows(labelled: Labelled): ExportRows {
  const all = labelled.file ? file_rows(labelled, labelled.file) : point_rows(labelled);
  if (!labelled.only) return all;
  const places: number[] = [];
  all.points?.forEach((point, place) => point >= 0 && (places[point] = place));
  const kept = labelled.only.map((point) => places[point] ?? point);
  return { header: all.header, rows: kept.length, row: (index) => all.row(kept[index]) };
}
