// Animated GIFs. Our own k-means picks each picture's palette (src/cluster/centroid/kmeans/palette.hpp).
import glue from 'built:engine-glue';
import { GifWriter } from 'omggif';
import { instantiate } from '../wasm.ts';

export interface GifPicture {
  pixels: Int32Array;
  width: number;
  /** In milliseconds. */
  delay: number;
  first: boolean;
  last: boolean;
  engine: WebAssembly.Module;
}

interface PaletteExports {
  with_palette(pixels: Int32Array, size: number): { palette: Int32Array; places: Int32Array };
}

const COLOURS = 256;
let started: Promise<PaletteExports> | undefined;

const red_first = (colour: number) => ((colour & 0xff) << 16) | (colour & 0xff00) | (colour >> 16);

/** One picture's part of an animated GIF. The file is the parts in their order. */
export async function write_gif_part(picture: GifPicture): Promise<Blob> {
  const { pixels, width, delay, first, last, engine } = picture;
  const exports = await (started ??= instantiate<PaletteExports>(glue, engine));
  const { palette, places } = exports.with_palette(pixels, COLOURS);
  const height = pixels.length / width;
  // A pixel takes 12 bits at worst.
  const bytes = new Uint8Array(2 * pixels.length + 2000);
  const writer = new GifWriter(bytes, width, height, { loop: 0 });
  const start = first ? 0 : writer.getOutputBufferPosition();
  writer.addFrame(0, 0, width, height, places as unknown as number[], {
    palette: Array.from({ length: COLOURS }, (_, i) => red_first(palette[i] ?? 0)),
    delay: Math.round(delay / 10),
  });
  return new Blob([bytes.subarray(start, last ? writer.end() : writer.getOutputBufferPosition())]);
}
