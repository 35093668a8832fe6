// Which of an element's attributes are settings, and which of those belong to the page.
import frame_names from 'built:ui-frame';
import type { Fields } from '../library/native.ts';
import { pick } from './scene_form.ts';

const FRAME = frame_names.split(' ');
/** Where there is no DOM to ask. */
const GLOBAL = {
  id: 1,
  style: 1,
  lang: 1,
  title: 1,
  dir: 1,
  hidden: 1,
  slot: 1,
  role: 1,
  part: 1,
  inert: 1,
};
const FOREIGN =
  /^(aria-|on[a-z]+$|_|ng-|x-|v-|hx-|item)|[:@]|^(class|page|linked|is|tabindex|contenteditable|accesskey|width|height)$/;

/** Attributes of HTML itself and of frameworks are not settings, unless the view knows them. */
export const settings_of = (attributes: Fields, view?: { knows(name: string): boolean }): Fields =>
  pick(
    attributes,
    (name) =>
      !(FOREIGN.test(name) || name in (globalThis.HTMLElement?.prototype ?? GLOBAL)) ||
      !!view?.knows(name),
  );
export const frame_of = (attributes: Fields) => pick(attributes, (name) => FRAME.includes(name));
export const scene_of = (attributes: Fields) => pick(attributes, (name) => !FRAME.includes(name));

/** With any of these, an author has settled what the plot shows, or has drawn on it. */
const VIEWED = ['view', 'reduce', 'x', 'y', 'z', 'notes', 'x-range', 'y-range', 'exercise'];

/** A tag's table of many columns opens in a projection. A link or a stored scene has to say so. */
export const with_first_view = (tag: Fields): Fields =>
  VIEWED.some((name) => name in tag) ? tag : { ...tag, view: 'projection' };
