// What a tab remembers across reloads, in session storage. It may be refused, or full.
import type { Fields } from '../library/native.ts';
import { type State, from_state, size_of, to_state } from '../scene/scene_form.ts';

/** Session storage is written on the page's thread, and has a few megabytes for the whole site. */
export const MOST_IN_SESSION = 100_000;

export interface Memo {
  scene?: Fields;
  /** Its id in the archive. */
  id?: string;
  /** Whether no other tab writes under that id. */
  owned?: boolean;
  /** Whether the archive may lack it. */
  behind?: boolean;
}

/** The iframes of a tab share their origin's session storage, so each adds its place to its keys. */
function frame_place(frame: Window = window): string {
  const { parent } = frame;
  if (frame === parent) return '';
  const place = Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(frame);
  // The page that holds an iframe may reorder them; a name outlasts that.
  return frame === window && window.name ? ` ${window.name}` : `${frame_place(parent)} ${place}`;
}

/** It is found once, because an iframe that is being unloaded has lost its place. */
let place: string | undefined;
const full_key = (key: string) => `cluster-playground ${key}${(place ??= frame_place())}`;

/** A folder's address and its `index.html` are one page. */
export const page_path = () => location.pathname.replace(/\/index\.html$/, '/');

export function read_memo(key: string): Memo {
  try {
    const memo = JSON.parse(sessionStorage.getItem(full_key(key)) ?? '{}') as { scene?: State };
    return { ...memo, scene: memo.scene && from_state(memo.scene) };
  } catch {
    return {};
  }
}

/** Whether its scene was kept. If that does not fit, the rest is kept without it. */
export function write_memo(key: string, { scene, ...rest }: Memo): boolean {
  const state = scene && size_of(scene) <= MOST_IN_SESSION ? to_state(scene) : undefined;
  try {
    sessionStorage.removeItem(full_key(key));
    if (state || rest.id)
      sessionStorage.setItem(full_key(key), JSON.stringify({ ...rest, scene: state }));
    return state !== undefined;
  } catch {
    return state !== undefined && write_memo(key, rest);
  }
}
