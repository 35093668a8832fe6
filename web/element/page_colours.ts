// The colour scheme and the colours that the page's CSS gives an element.
//
// Nothing reports a change of style. So a probe (shadow.ts) takes them on as its own colours, and
// its transitions end whenever they have changed.
import type { PageColours } from '../runtime/native.ts';

/** A computed colour, in any of CSS's colour spaces. */
const COLOUR = /\w+\([^()]*\)/g;

let pixel: OffscreenCanvasRenderingContext2D | undefined;

function packed(colour: string): number {
  pixel ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })!;
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  return new Uint32Array(pixel.getImageData(0, 0, 1, 1).data.buffer)[0];
}

/** Gives what reads them. */
export function watch_page_colours(
  probe: HTMLElement,
  on_change: () => void,
  signal: AbortSignal,
): () => PageColours {
  const system = matchMedia('(prefers-color-scheme: dark)');
  system.addEventListener('change', on_change, { signal });
  probe.addEventListener('transitionend', on_change, { signal });
  return () => {
    const { colorScheme, outlineColor, backgroundColor, backgroundImage } = getComputedStyle(probe);
    const meta = document.querySelector<HTMLMetaElement>('meta[name="color-scheme"]');
    const offered = colorScheme === 'normal' ? (meta?.content ?? '') : colorScheme;
    const [light, dark] = [offered.includes('light'), offered.includes('dark')];
    return {
      dark: light === dark ? system.matches : dark,
      accent: packed(outlineColor),
      background: packed(backgroundColor),
      palette: (backgroundImage.match(COLOUR) ?? []).slice(1).map(packed),
    };
  };
}
