// An animated GIF, a picture at a time.
import { GIFEncoder, applyPalette, quantize } from 'gifenc';

export class Animation {
  readonly #encoder = GIFEncoder();

  /** `delay` is in milliseconds. */
  add({ data, width, height }: ImageData, delay: number): void {
    const palette = quantize(data, 256);
    this.#encoder.writeFrame(applyPalette(data, palette), width, height, { palette, delay });
  }

  finish(): Blob {
    this.#encoder.finish();
    return new Blob([this.#encoder.bytes()], { type: 'image/gif' });
  }
}
