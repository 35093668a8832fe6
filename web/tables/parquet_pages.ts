// Checks a column of a Parquet file before hyparquet decodes it. That library trusts every count and
// size that it reads, so one wrong byte can make it loop for good, or fill the memory.
import CRC32 from 'crc-32';
import type { ColumnMetaData, Compressors, SchemaTree } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { deltaBinaryUnpack } from 'hyparquet/src/delta.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getTreePath } from 'hyparquet/src/schema.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { compressors as usual, decompressLz4, decompressLz4Raw } from 'hyparquet-compressors';
import { LIMITS } from './reading.ts';

type Reader = { view: DataView; offset: number };
type PageHeader = ReturnType<typeof parquetHeader>;

/** Writers pad their last run of packed values, DuckDB to a multiple of 256. */
const MOST_PADDING = 1024;

const reader_of = ({ buffer, byteOffset, length }: Uint8Array): Reader => ({
  view: new DataView(buffer, byteOffset, length),
  offset: 0,
});

function ensure(sound: unknown): asserts sound {
  if (!sound) throw new RangeError('damaged');
}

/** Gives the count, or throws unless it is a whole number from 0 to `most`. */
export function counted(given: unknown, most: number): number {
  const count = typeof given === 'bigint' ? Number(given) : given;
  ensure(typeof count === 'number' && Number.isInteger(count) && count >= 0 && count <= most);
  return count;
}

const bytes_left = ({ view, offset }: Reader) => view.byteLength - offset;

/** The library's LZ4 refuses the one byte that stands for an empty page, as of a column of nulls. */
const unpack_lz4 = (packed: Uint8Array, size: number) =>
  size === 0 ? new Uint8Array() : decompressLz4Raw(packed, size);

/** Hadoop's frames have their lengths in front, and the library would follow one that is negative. */
function unpack_lz4_frames(packed: Uint8Array, size: number): Uint8Array {
  const { view } = reader_of(packed);
  let at = 0;
  while (at + 8 < packed.length) at += 8 + view.getUint32(at + 4);
  return (at === packed.length ? decompressLz4 : unpack_lz4)(packed, size);
}

export const compressors: Compressors = { ...usual, LZ4: unpack_lz4_frames, LZ4_RAW: unpack_lz4 };

/** Values in runs, which are repeats or packed bits. Without `length`, the runs begin with theirs. */
function read_runs(reader: Reader, width: number, count: number, length?: number): Uint32Array {
  const ahead = { ...reader, offset: reader.offset + (length === undefined ? 4 : 0) };
  for (let seen = 0; seen < count;) {
    const header = counted(readVarInt(ahead), Infinity);
    const [size, is_packed] = [header >>> 1, header % 2 === 1];
    seen += counted(is_packed ? 8 * size : size, count - seen + MOST_PADDING);
    ahead.offset += is_packed ? size * width : Math.ceil(width / 8);
    // hyparquet takes a byte even for a packed run that has none.
    if (is_packed && size * width === 0) ++ahead.offset;
  }
  const values = new Uint32Array(count);
  readRleBitPackedHybrid(reader, width, values, length);
  return values;
}

/** Of a page's levels of repetition or definition, how many are `wanted`. */
function count_levels(page: Reader, count: number, most: number, wanted: number, length?: number) {
  if (most === 0) return count;
  let found = 0;
  for (const level of read_runs(page, 32 - Math.clz32(most), count, length))
    if (counted(level, most) === wanted) ++found;
  return found;
}

function check_deltas(reader: Reader): void {
  const ahead = { ...reader };
  const [block, parts] = [readVarInt(ahead), readVarInt(ahead)];
  ensure(parts > 0 && block >= parts && block % parts === 0);
}

function read_lengths(reader: Reader, count: number): Int32Array {
  check_deltas(reader);
  const lengths = new Int32Array(count);
  deltaBinaryUnpack(reader, count, lengths);
  return lengths;
}

/** Texts, each of which begins with some of the one before. */
function check_prefixed_texts(reader: Reader, count: number): void {
  const [prefixes, suffixes] = [read_lengths(reader, count), read_lengths(reader, count)];
  let [length, total, left] = [0, 0, bytes_left(reader)];
  for (let i = 0; i < count; i++) {
    length = counted(prefixes[i], length) + counted(suffixes[i], left);
    left -= suffixes[i];
    total += length;
  }
  counted(total, LIMITS.megabytes * 1e6);
}

/** The pages of one column in one group of rows. */
export class ColumnPages {
  readonly #repetition: number;
  readonly #definition: number;
  #values_left: number;
  #dictionary = 0;

  constructor(
    private readonly column: ColumnMetaData,
    schema: SchemaTree,
  ) {
    const path = getTreePath(schema, column.path_in_schema);
    const { type, type_length = 1 } = path[path.length - 1].element;
    ensure(type === column.type);
    if (type === 'FIXED_LEN_BYTE_ARRAY') counted(type_length, this.#most_bytes);
    this.#repetition = getMaxRepetitionLevel(path);
    this.#definition = getMaxDefinitionLevel(path);
    this.#values_left = Number(column.num_values);
  }

  /** Throws unless they are sound, and hold that many rows. */
  check(file: Uint8Array, rows: number): void {
    const { dictionary_page_offset, data_page_offset, total_compressed_size } = this.column;
    const start = counted(dictionary_page_offset || data_page_offset, file.length);
    const bytes = file.subarray(start, start + counted(total_compressed_size, Infinity));
    const reader = reader_of(bytes);
    const is_flat = this.column.path_in_schema.length === 1 && this.#repetition === 0;
    let found = 0;
    while (bytes_left(reader) > 1 && !(is_flat && found >= rows)) {
      const header = parquetHeader(reader);
      const size = counted(header.compressed_page_size, bytes_left(reader));
      const packed = bytes.subarray(reader.offset, (reader.offset += size));
      ensure(header.crc === undefined || header.crc === CRC32.buf(packed));
      found += this.#check_page(header, packed);
    }
    ensure(found === rows);
  }

  /** Some writers understate a small column's size. */
  get #most_bytes(): number {
    return Math.max(Number(this.column.total_uncompressed_size), 1e6);
  }

  #unpack(packed: Uint8Array, size: number): Reader {
    const { codec } = this.column;
    return reader_of(decompressPage(packed, counted(size, this.#most_bytes), codec, compressors));
  }

  #take_values(given: number): number {
    const count = counted(given, this.#values_left);
    this.#values_left -= count;
    return count;
  }

  /** Gives the number of rows that begin in it. */
  #check_page(header: PageHeader, packed: Uint8Array): number {
    const { type, uncompressed_page_size: size } = header;
    if (type === 'DATA_PAGE_V2') return this.#check_second_version(header, packed);
    const page = this.#unpack(packed, size);
    if (type === 'DICTIONARY_PAGE') {
      this.#dictionary = counted(header.dictionary_page_header?.num_values, size);
      return 0;
    }
    ensure(type === 'DATA_PAGE' && header.data_page_header);
    const { num_values, encoding } = header.data_page_header;
    const count = this.#take_values(num_values);
    const rows = count_levels(page, count, this.#repetition, 0);
    const defined = count_levels(page, count, this.#definition, this.#definition);
    this.#check_values(page, encoding, defined);
    return rows;
  }

  /** Its levels are not compressed, and its header gives their lengths. */
  #check_second_version(header: PageHeader, packed: Uint8Array): number {
    const stated = header.data_page_header_v2;
    ensure(stated);
    const count = this.#take_values(stated.num_values);
    const first = counted(stated.repetition_levels_byte_length, packed.length);
    const second = counted(stated.definition_levels_byte_length, packed.length - first);
    const levels = reader_of(packed);
    const rows = count_levels(levels, count, this.#repetition, 0, first);
    levels.offset = first;
    const defined = count_levels(levels, count, this.#definition, this.#definition, second);
    // hyparquet goes by the stated nulls unless the column is nested and has levels.
    const is_nested = this.column.path_in_schema.length > 1 || this.#repetition > 0;
    ensure((is_nested && this.#definition > 0) || stated.num_nulls === count - defined);
    counted(stated.num_rows, Infinity);
    const values = packed.subarray(first + second);
    const size = header.uncompressed_page_size - first - second;
    const is_packed = stated.is_compressed !== false && size !== 0;
    const page = is_packed ? this.#unpack(values, size) : reader_of(values);
    this.#check_values(page, stated.encoding, defined);
    return rows;
  }

  /** The other encodings take some bytes for each value, so they stop at the page's end. */
  #check_values(page: Reader, encoding: string, count: number): void {
    if (count === 0) return;
    const has_flags = this.column.type === 'BOOLEAN';
    if (encoding === 'RLE') {
      ensure(has_flags);
      read_runs(page, 1, count);
    } else if (encoding === 'DELTA_BYTE_ARRAY') {
      check_prefixed_texts(page, count);
    } else if (encoding.startsWith('DELTA_')) {
      check_deltas(page);
    } else if (encoding.endsWith('_DICTIONARY')) {
      const width = counted(page.view.getUint8(page.offset++), 32);
      ensure(!has_flags && this.#dictionary > 0);
      if (width === 0 && bytes_left(page) === 0) return;
      const places = read_runs(page, width, count, bytes_left(page));
      ensure(places.every((place) => place < this.#dictionary));
    }
  }
}
