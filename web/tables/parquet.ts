// The reader of Parquet.
import { type FileMetaData, parquetMetadata, parquetRead, parquetSchema } from 'hyparquet';
import { getPhysicalColumns } from 'hyparquet/src/schema.js';
import { Unreadable, buffer_of, check_size } from './lines.ts';
import { ColumnPages, compressors, counted } from './parquet_pages.ts';
import type { Split } from './readers.ts';
import { LIMITS } from './reading.ts';
import { from_records, is_record, typed_cells } from './typed_rows.ts';

/** Unpacked, values may take this many times the bytes of their text, as small whole numbers do. */
const MOST_GROWTH = 2;

const sum_of = (counts: unknown[]) =>
  counts.reduce<number>((sum, count) => sum + counted(count, Infinity), 0);

/** A small file can hold any amount. A list counts as many cells. */
function check_limits({ row_groups }: FileMetaData, width: number): void {
  const columns = row_groups.flatMap((group) => group.columns.map(({ meta_data }) => meta_data));
  const rows = sum_of(row_groups.map(({ num_rows }) => num_rows));
  check_size(rows, width, sum_of(columns.map((column) => column?.num_values)));
  const bytes = sum_of(columns.map((column) => column?.total_uncompressed_size));
  if (bytes > MOST_GROWTH * LIMITS.megabytes * 1e6)
    throw new Unreadable('bytes', { limit: LIMITS.megabytes });
}

function check_pages(file: Uint8Array, metadata: FileMetaData): void {
  const schema = parquetSchema(metadata);
  const paths = String(getPhysicalColumns(schema).sort());
  for (const group of metadata.row_groups.filter(({ num_rows }) => num_rows > 0)) {
    const columns = group.columns.flatMap(({ meta_data }) => meta_data ?? []);
    if (String(columns.map(({ path_in_schema }) => path_in_schema.join('.')).sort()) !== paths)
      throw new Unreadable('format');
    for (const column of columns) {
      try {
        new ColumnPages(column, schema).check(file, Number(group.num_rows));
      } catch {
        throw new Unreadable('parquet', { column: column.path_in_schema[0] });
      }
    }
  }
}

export const split: Split = async (bytes) => {
  const file = buffer_of(bytes);
  // The search for columns of geometry follows these counts, also backwards.
  for (const { num_children = 0 } of parquetMetadata(file, { geoparquet: false }).schema)
    counted(num_children, Infinity);
  const metadata = parquetMetadata(file);
  const header = parquetSchema(metadata).children.map(({ element }) => element.name);
  check_limits(metadata, header.length);
  check_pages(bytes, metadata);
  let rows: unknown[][] = [];
  await parquetRead({ file, metadata, compressors, onComplete: (all) => (rows = all) });
  if (!rows.some((row) => row.some(is_record))) return typed_cells({ header, rows });
  return typed_cells(
    from_records(rows.map((row) => Object.fromEntries(header.map((name, j) => [name, row[j]])))),
  );
};
