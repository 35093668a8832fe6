// Pictures in and out, by the browser's own decoders and encoders, which also turn them upright.
import type { Fields } from '../library/native.ts';
import { PngWriter } from './png_writer.ts';

/** The longer side of the copy that is shown, fitted, saved with a scene and put in links. */
const REDUCED_SIDE = 640;
/** A copy that would be larger than this without loss is compressed with loss. */
const MOST_LOSSLESS_BYTES = 150_000;
const STRIP_PIXELS = 1_000_000;

type Context = OffscreenCanvasRenderingContext2D;

function new_context(width: number, height: number): Context {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new RangeError(`${width} × ${height}`);
  return context;
}

async function draw_reduced(file: Blob): Promise<{ context: Context; full: number[] }> {
  const image = await createImageBitmap(file);
  const full = [image.width, image.height];
  const scale = Math.min(1, REDUCED_SIDE / Math.max(...full));
  const [width, height] = full.map((side) => Math.max(1, Math.round(side * scale)));
  const context = new_context(width, height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  image.close();
  return { context, full };
}

/** As in src/core/pixels.hpp. */
const pixels_of = (context: Context, lines = context.canvas.height) =>
  new Int32Array(context.getImageData(0, 0, context.canvas.width, lines).data.buffer);

/** Resolves to its reduced copy, in base64, and its own width and height. */
export async function reduce(file: Blob): Promise<{ data: string; full: number[] }> {
  const { context, full } = await draw_reduced(file);
  let copy = await context.canvas.convertToBlob();
  if (copy.size > MOST_LOSSLESS_BYTES) {
    // JPEG has no transparency. Safari writes no WebP, and gives a PNG instead.
    const opaque = pixels_of(context).every((pixel) => pixel >>> 24 === 255);
    copy = await context.canvas.convertToBlob({
      type: opaque ? 'image/jpeg' : 'image/webp',
      quality: 0.9,
    });
  }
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
  const { context, full } = await draw_reduced(blob_of(source));
  const [full_width, full_height] = size ?? full;
  const { width, height } = context.canvas;
  return { pixels: pixels_of(context), width, height, top: 0, full_width, full_height };
}

/** Yields each strip of the full picture, takes its new pixels, and returns the whole as a PNG. */
export async function* repaint(
  source: Source,
): AsyncGenerator<Fields, Blob, Int32Array<ArrayBuffer>> {
  const image = await createImageBitmap(blob_of(source));
  const { width, height } = image;
  const lines = Math.ceil(STRIP_PIXELS / width);
  const context = new_context(width, Math.min(lines, height));
  context.globalCompositeOperation = 'copy';
  const png = new PngWriter(width, height);
  for (let top = 0; top < height; top += lines) {
    context.drawImage(image, 0, -top);
    const pixels = pixels_of(context, Math.min(lines, height - top));
    await png.add(yield { pixels, width, height, top });
  }
  image.close();
  return png.finish();
}
