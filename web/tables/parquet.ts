// The reader of Parquet.
import { parquetMetadata, parquetRead, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { check_size } from './lines.ts';
import type { Split } from './readers.ts';
import { from_records, is_record, typed_cells } from './typed_rows.ts';

export const split: Split = async (bytes) => {
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const header = parquetSchema(metadata).children.map(({ element }) => element.name);
  // A list counts as many cells, and a small file can hold any number.
  const cells = metadata.row_groups
    .flatMap(({ columns }) => columns)
    .reduce((sum, { meta_data }) => sum + Number(meta_data?.num_values ?? 0), 0);
  check_size(Number(metadata.num_rows), header.length, cells);
  let rows: unknown[][] = [];
  await parquetRead({ file, metadata, compressors, onComplete: (all) => (rows = all) });
  if (!rows.some((row) => row.some(is_record))) return typed_cells({ header, rows });
  return typed_cells(
    from_records(rows.map((row) => Object.fromEntries(header.map((name, j) => [name, row[j]])))),
  );
};
