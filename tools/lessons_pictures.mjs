// The SVG of a picture of lessons/pictures.mjs. Its colours are in lessons/page/style.css.

/**
 * @typedef {object} Stroke
 * @property {number[][][]} lines each a list of places in the data. A line of one place is a dot
 * @property {number | 'ink' | 'faint' | 'ground'} colour a number is a cluster's
 * @property {number} width in pixels
 *
 * @typedef {object} Picture
 * @property {Stroke[]} strokes
 * @property {boolean} [stretched] whether each axis has a scale of its own, as in a chart
 */

const SIZE = [168, 112];
const MARGIN = 11;

/** @param {Picture} picture */
export function picture_svg({ strokes, stretched }) {
  const places = strokes.flatMap(({ lines }) => lines.flat());
  const [x, y] = SIZE.map((size, axis) => {
    const values = places.map((place) => place[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, scale: (size - 2 * MARGIN) / (high - low) };
  });
  if (!stretched) x.scale = y.scale = Math.min(x.scale, y.scale);
  const pixel = (/** @type {number[]} */ place) =>
    [SIZE[0] / 2 + (place[0] - x.middle) * x.scale, SIZE[1] / 2 - (place[1] - y.middle) * y.scale]
      .map((at) => at.toFixed(1))
      .join(' ');
  const paths = strokes.map(({ lines, colour, width }) => {
    const course = lines.map((line) => `M${line.map(pixel).join(' ')}h0`).join('');
    return `<path class="colour-${colour}" stroke-width="${width}" d="${course}"/>`;
  });
  return `<svg viewBox="0 0 ${SIZE.join(' ')}" aria-hidden="true">${paths.join('')}</svg>`;
}
