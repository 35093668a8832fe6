// Scenes to and from the texts that people pass on.
import {
  LONGEST_LINK,
  type StaticPicture,
  iframe_code,
  jsx_code,
  tag_code,
  unpack,
  write_fragment,
} from '../scene/link.ts';
import { Refusal, from_state, to_state } from '../scene/scene_form.ts';
import type { Fields } from '../library/native.ts';

export interface Shared {
  attributes: Fields;
  /** `link`, `iframe`, `tag` or `jsx`. */
  kind: string;
  /** The address of the page to link to, or of a tag's script. */
  address: string;
  height: number;
  picture?: StaticPicture | null;
}

export const SCENE_JOBS = {
  async write_share({ attributes, kind, address, height, picture }: Shared) {
    const state = to_state(attributes);
    const code = kind === 'jsx' ? jsx_code : kind === 'tag' ? tag_code : undefined;
    const link = code ? '' : `${address}#${await write_fragment(state)}`;
    const text =
      code?.(address, state, picture) ?? (kind === 'link' ? link : iframe_code(link, height));
    if (text.length > LONGEST_LINK) throw new Refusal('too_large');
    return { text, link_length: link.length };
  },

  read_packed: async (packed: string) => from_state(await unpack(packed)),

  write_scene(attributes: Fields) {
    const lines = Object.entries(to_state(attributes)).map(
      ([name, value]) => `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`,
    );
    return new Blob([`{\n${lines.join(',\n')}\n}\n`], { type: 'application/json' });
  },

  read_scene: async (file: Blob) => from_state(await file.text(), true),
};
