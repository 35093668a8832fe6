// The one interface module of a page, with its languages and fonts.
import { asset, once, text_asset, wasm_asset } from './assets.ts';
import { type Runtime, start_ui } from './start_ui.ts';

/** Each has all the letters of the one before: the English texts', the Korean texts', users' own. */
const FONTS = ['en', 'ko', 'all'] as const;
let font_in_use = -1;
/** Beside Latin-1, the letters of the fonts that have been asked for (tools/fonts.mjs). */
const letters = new Set('–…×−≤≥²→·√∞');

export function load_runtime(): Promise<Runtime> {
  return once('ui', async () => {
    const [module, offer] = await Promise.all([wasm_asset('ui.wasm'), asset('offer.bin')]);
    return start_ui(module, offer);
  });
}

export function load_rest(): Promise<void> {
  return once('ui-rest', async () => {
    const [runtime, module] = await Promise.all([load_runtime(), wasm_asset('ui-rest.wasm')]);
    await runtime.add_rest(module);
  });
}

function load_font(name: (typeof FONTS)[number]): Promise<void> {
  return once(`font ${name}`, async () => {
    const rank = FONTS.indexOf(name);
    if (rank < font_in_use) return;
    const [{ shared }, regular, bold] = await Promise.all([
      load_runtime(),
      asset(`fonts/${name}-regular.ttf`),
      asset(`fonts/${name}-bold.ttf`),
    ]);
    if (rank > font_in_use) shared.set_fonts(regular, bold);
    font_in_use = Math.max(font_in_use, rank);
  });
}

/** Starts to load the largest font, if the text has a letter that the one in use lacks. */
export function load_letters(text: string): Promise<void> | undefined {
  if (FONTS[font_in_use] === 'all') return undefined;
  const lacking = text.match(/[^\0-\xff]/g)?.some((letter) => !letters.has(letter));
  return lacking ? load_font('all') : undefined;
}

export type Edition = 'basic' | 'engine';

/** The texts of each language that has been asked for, and the editions that they must cover. */
const languages = new Map<'en' | 'ko', string>();
const editions = new Set<Edition>(['basic']);

export async function load_language(language: 'en' | 'ko'): Promise<void> {
  languages.set(language, languages.get(language) ?? '');
  const load = async (name: string) => {
    const [{ shared }, texts] = await Promise.all([load_runtime(), text_asset(name)]);
    const all = languages.get(language) + texts;
    languages.set(language, all);
    shared.add_language(language, all);
    for (const letter of texts) letters.add(letter);
  };
  const names = [...editions].map((edition) => `texts/${language}-${edition}.txt`);
  await Promise.all([load_font(language), ...names.map((name) => once(name, () => load(name)))]);
}

/** Loads what that edition of the engine can say, in every language in use. */
export async function load_sentences(edition: Edition): Promise<void> {
  editions.add(edition);
  await Promise.all([...languages.keys()].map(load_language));
}
