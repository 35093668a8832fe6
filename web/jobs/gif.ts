import { GIFEncoder, applyPalette, quantize } from 'gifenc';

export interface GifPicture {
  pixels: Int32Array;
  width: number;
  /** In milliseconds. */
  delay: number;
  first: boolean;
  last: boolean;
}

/** One picture's part of an animated GIF. The file is the parts in their order. */
export function write_gif_part({ pixels, width, delay, first, last }: GifPicture): Blob {
  const data = new Uint8ClampedArray(pixels.buffer);
  const palette = quantize(data, 256);
  const encoder = GIFEncoder({ auto: false });
  if (first) encoder.writeHeader();
  encoder.writeFrame(applyPalette(data, palette), width, pixels.length / width, {
    palette,
    delay,
    first,
  });
  if (last) encoder.finish();
  return new Blob([encoder.bytes()]);
}
