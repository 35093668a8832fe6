// Writes a PNG a strip at a time. A canvas cannot: it multiplies colours by their opacity, which
// turns k colours into hundreds, and on iOS it holds no more than 16.7 million pixels.
import CRC32 from 'crc-32';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
/** 8 bits for each of red, green, blue and alpha, and the only methods that PNG has. */
const RGBA = [8, 6, 0, 0, 0];

const four_bytes = (number: number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 0xff);

function chunk(type: string, data: ArrayLike<number>): Blob {
  const body = new Uint8Array(4 + data.length);
  new TextEncoder().encodeInto(type, body);
  body.set(data, 4);
  const [length, check] = [data.length, CRC32.buf(body)].map((each) =>
    Uint8Array.from(four_bytes(each)),
  );
  return new Blob([length, body, check]);
}

export class PngWriter {
  readonly #packer = new CompressionStream('deflate');
  readonly #input = this.#packer.writable.getWriter();
  readonly #chunks: Promise<Blob[]> = this.#collect();

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** The next whole lines, as in src/core/pixels.hpp. */
  async add(pixels: Int32Array): Promise<void> {
    const bytes = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
    const [lines, stride] = [pixels.length / this.width, 4 * this.width];
    // Each line starts with a 0, for no filter.
    const rows = new Uint8Array(lines * (stride + 1));
    for (let y = 0; y < lines; y++)
      rows.set(bytes.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
    await this.#input.write(rows);
  }

  async finish(): Promise<Blob> {
    await this.#input.close();
    const header = chunk('IHDR', [...four_bytes(this.width), ...four_bytes(this.height), ...RGBA]);
    const parts = [SIGNATURE, header, ...(await this.#chunks), chunk('IEND', [])];
    return new Blob(parts, { type: 'image/png' });
  }

  async #collect(): Promise<Blob[]> {
    const chunks = [];
    const output = this.#packer.readable.getReader();
    for (let next = await output.read(); !next.done; next = await output.read())
      chunks.push(chunk('IDAT', next.value));
    return chunks;
  }
}
