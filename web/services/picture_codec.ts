// Pictures in and out, by the browser's own decoders and encoders, which also turn them upright.
import type { Fields } from '../library/native.ts';

/** The longer side of the copy that is shown, fitted, saved with a scene and put in links. */
const REDUCED_SIDE = 640;
/** A copy that would be larger than this without loss is compressed with loss. */
const MOST_LOSSLESS_BYTES = 150_000;
const STRIP_PIXELS = 1_000_000;

type Context = OffscreenCanvasRenderingContext2D;

async function draw(file: Blob, longest = Infinity): Promise<{ context: Context; full: number[] }> {
  const image = await createImageBitmap(file);
  const full = [image.width, image.height];
  const scale = Math.min(1, longest / Math.max(...full));
  const [width, height] = full.map((side) => Math.max(1, Math.round(side * scale)));
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new RangeError(`${width} × ${height}`);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  image.close();
  return { context, full };
}

/** As in src/core/pixels.hpp. */
function strip(context: Context, top: number, lines: number): Fields {
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, top, width, Math.min(lines, height - top));
  return { pixels: new Int32Array(data.buffer), width, height, top };
}

/** Resolves to its reduced copy, in base64, and its own width and height. */
export async function reduce(file: Blob): Promise<{ data: string; full: number[] }> {
  const { context, full } = await draw(file, REDUCED_SIDE);
  let copy = await context.canvas.convertToBlob();
  if (copy.size > MOST_LOSSLESS_BYTES)
    copy = await context.canvas.convertToBlob({ type: 'image/webp', quality: 0.9 });
  const bytes = new Uint8Array(await copy.arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return { data, full };
}

/** A reduced copy in base64, or the bytes of a file. */
export type Source = string | Uint8Array<ArrayBuffer>;

function blob_of(source: Source): Blob {
  return new Blob([
    typeof source === 'string' ? Uint8Array.from(atob(source), (c) => c.charCodeAt(0)) : source,
  ]);
}

/** `size` is that of the picture which this is a copy of. */
export async function decode(source: Source, size?: number[]): Promise<Fields> {
  const { context, full } = await draw(blob_of(source), REDUCED_SIDE);
  const [full_width, full_height] = size ?? full;
  return { ...strip(context, 0, Infinity), full_width, full_height };
}

/** Yields each strip of the full picture, takes its new pixels, and returns the whole as a PNG. */
export async function* repaint(
  source: Source,
): AsyncGenerator<Fields, Blob, Int32Array<ArrayBuffer>> {
  const { context } = await draw(blob_of(source));
  const { width, height } = context.canvas;
  const lines = Math.ceil(STRIP_PIXELS / width);
  for (let top = 0; top < height; top += lines) {
    const pixels = yield strip(context, top, lines);
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, top);
  }
  return context.canvas.convertToBlob();
}
