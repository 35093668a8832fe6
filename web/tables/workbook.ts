import { unzipSync, zipSync } from 'fflate';
import read_workbook from 'read-excel-file/universal';
import { Lines, Unreadable } from './lines.ts';
import { type Cells, LIMITS } from './reading.ts';

/** The reader would unpack any size, and in workers of its own, which some hosts forbid. */
function uncompressed(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      if ((size += originalSize) <= LIMITS.megabytes * 1e6) return true;
      throw new Unreadable('bytes', { limit: LIMITS.megabytes });
    },
  });
  return zipSync(parts, { level: 0 });
}

function text_of(cell: unknown): string {
  if (cell instanceof Date)
    return (cell.toJSON() ?? '').replace(/(T00:00:00)?\.\d+Z$/, '').replace('T', ' ');
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  return typeof cell === 'number' || typeof cell === 'string' ? String(cell) : '';
}

/** Unless a sheet is named, it takes the first with numbers in several rows. */
export async function split_workbook(bytes: Uint8Array, wanted?: string): Promise<Cells> {
  const all = await read_workbook(uncompressed(bytes).buffer, { trim: false });
  const sheets = all.map(({ sheet }) => sheet);
  const has_number = (row: unknown[]) => row.some((cell) => /^-?\d[\d.,]*$/.test(text_of(cell)));
  const chosen =
    wanted === undefined
      ? (all.find(({ data }) => data.slice(0, 100).filter(has_number).length > 1) ??
        all.find(({ data }) => data.length > 0) ??
        all[0])
      : all.find(({ sheet }) => sheet === wanted);
  if (!chosen) throw new Unreadable('sheet', { sheet: wanted ?? '', sheets: sheets.join(', ') });
  const lines = new Lines();
  for (const row of chosen.data) lines.add(row.map(text_of));
  return { cells: lines.text(), separator: '', sheets, sheet: chosen.sheet };
}
