// Links, and the HTML that embeds a scene. docs/using/sharing.md describes the format.
import type { Fields } from '../library/native.ts';
import { FORMAT, Refusal, type State, from_state, from_text, pick } from './scene_form.ts';

/** Chromium opens no address longer than 2 MiB. */
export const LONGEST_LINK = 2_000_000;
const MOST_UNPACKED_BYTES = 8_000_000;
const LONGEST_PLAIN_VALUE = 200;
/** A written link starts and ends with these, so a cut anywhere shows. Punctuation may follow it. */
const BEGIN = `format=${FORMAT}&begin`;
const END = /&end(?![\w=-])[^&]*/;
/** Links without those two were written in this order, and always named their points. */
const UNMARKED = /^format=1&algorithm=[^&]*&(labels=|(data=[^&]*&)?random-state=)/;

async function pack(values: Fields): Promise<string> {
  const json = new Blob([JSON.stringify(values)]);
  if (json.size > MOST_UNPACKED_BYTES) throw new Refusal('too_large');
  const packed = new Response(json.stream().pipeThrough(new CompressionStream('deflate')));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}

export async function unpack(text: string): Promise<string> {
  const letters = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
  const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  // A browser inflates each piece whole before the cap sees it, and a byte can become a thousand.
  const PIECE = 4096;
  let at = 0;
  let size = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (to) => (at < bytes.length ? to.enqueue(bytes.subarray(at, (at += PIECE))) : to.close()),
  });
  const cap = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, to) {
      if ((size += piece.length) > MOST_UNPACKED_BYTES) throw new Refusal('huge_link');
      to.enqueue(piece);
    },
  });
  const inflated = pieces.pipeThrough(new DecompressionStream('deflate')).pipeThrough(cap);
  return new Response(inflated).text().catch(() => {
    throw new Refusal(size > MOST_UNPACKED_BYTES ? 'huge_link' : 'broken_link');
  });
}

/** The part of a link after `#`. */
export async function write_fragment(state: State): Promise<string> {
  const bulky = (value: unknown) =>
    typeof value === 'string' ? value.length > LONGEST_PLAIN_VALUE : typeof value === 'object';
  const keys = new URLSearchParams(
    pick(state, (name, value) => name !== 'format' && !bulky(value)) as Record<string, string>,
  );
  const bulk = pick(state, (_, value) => bulky(value));
  if (Object.keys(bulk).length > 0) keys.set('packed', await pack(bulk));
  return `${BEGIN}&${keys}&end`;
}

/** The attributes in a fragment. Rejects only with a `Refusal`. */
export async function read_fragment(
  fragment: string,
  read_packed: (packed: string) => Promise<Fields>,
): Promise<Fields> {
  if (fragment.length > LONGEST_LINK) throw new Refusal('huge_link');
  try {
    // The bulk is slow to parse, and as it is written it needs no parsing.
    const [head, bulk] = fragment.replace(END, '').split(/&packed=([\w-]*)$/) as [string, string?];
    const { packed = bulk, begin, ...keys } = Object.fromEntries(new URLSearchParams(head));
    const source =
      packed ?? (keys.mode === 'photo' ? keys.photo : (keys.data ?? keys.points ?? keys.src));
    const cut_short =
      begin === undefined
        ? BEGIN.startsWith(fragment) || (UNMARKED.test(fragment) && source === undefined)
        : !END.test(fragment);
    if (cut_short) throw new Refusal('broken_link');
    const attributes = from_state(keys);
    for (const [name, text] of Object.entries(attributes))
      attributes[name] = from_text(text as string);
    return packed === undefined ? attributes : { ...attributes, ...(await read_packed(packed)) };
  } catch (error) {
    throw error instanceof Refusal && error.reason !== 'not_scene'
      ? error
      : new Refusal('broken_link');
  }
}

const ENTITIES: Record<string, string> = { '&': 'amp', '"': 'quot', '<': 'lt', '>': 'gt' };

/** For HTML or XML, as text or in double quotes. */
export const escaped = (text: string) =>
  text.replace(/[&"<>]/g, (letter) => `&${ENTITIES[letter]};`);

/** It needs no escaping in double quotes. */
export const svg_address = (svg: string) =>
  `data:image/svg+xml,${svg.replace(/[%#"<>&\n]|[^ -~]+/g, encodeURIComponent)}`;

function attribute_text(value: unknown): string {
  const is_matrix =
    Array.isArray(value) && value.every((row) => Array.isArray(row) && typeof row[0] === 'number');
  return typeof value === 'string' ? value : is_matrix ? value.join(' ') : JSON.stringify(value);
}

const attribute_code = (name: string, value: unknown) =>
  `${name}="${escaped(attribute_text(value))}"`;

/** JSX and MDX differ on entities and line breaks in quotes, but not on a string in braces. */
function prop_code(name: string, value: unknown): string {
  const text = attribute_text(value);
  return /["&\\]|[^\S ]/.test(text) ? `${name}={${JSON.stringify(text)}}` : `${name}="${text}"`;
}

const picture_height = (state: State) => (state.controls === 'all' ? 680 : 520);
const settings_in = (state: State) => Object.entries(state).filter(([name]) => name !== 'format');

/** It is valid JSX too, where a `style` in quotes would throw. */
export function iframe_code(link: string, height: number): string {
  return `<iframe ${attribute_code('src', link)} title="Cluster Playground" width="100%" height="${height}" frameBorder="0" allow="clipboard-write; fullscreen"></iframe>`;
}

export interface StaticPicture {
  svg: string;
  description: string;
}

/** What a tag holds, to show until its script has drawn, and wherever there is no script. */
export function picture_code({ svg, description }: StaticPicture, height: number): string {
  const style = `display: block; width: 100%; height: ${height}px; object-fit: contain`;
  return `<img slot="picture" ${attribute_code('alt', description)} style="${style}" src="${svg_address(svg)}">`;
}

export function element_code(state: State, picture?: StaticPicture | null): string {
  const attributes = settings_in(state).map(([name, value]) => attribute_code(name, value));
  return `<cluster-playground ${attributes.join(' ')}>${picture ? picture_code(picture, picture_height(state)) : ''}</cluster-playground>`;
}

export function tag_code(script: string, state: State, picture?: StaticPicture | null): string {
  return `<script type="module" ${attribute_code('src', script)}></script>\n${element_code(state, picture)}`;
}

/** For React 19 and MDX. React loads a script only if it is `async`, and then once a page. */
export function jsx_code(script: string, state: State, picture?: StaticPicture | null): string {
  const props = settings_in(state).map(([name, value]) => prop_code(name, value));
  const style = `{ display: 'block', width: '100%', height: ${picture_height(state)}, objectFit: 'contain' }`;
  const rest = picture
    ? `>\n    <img slot="picture" ${prop_code('alt', picture.description)} style={${style}} src="${svg_address(picture.svg)}" />\n  </cluster-playground>`
    : ' />';
  return `<>\n  <script async type="module" ${prop_code('src', script)} />\n  <cluster-playground ${props.join(' ')}${rest}\n</>`;
}
