// An embed's edits last as long as the tab, and only while its author's scene is the same.
import type { Fields } from '../library/native.ts';
import { hold, let_go } from '../scene/loans.ts';
import { scene_of, settings_of, with_first_view } from '../scene/names.ts';
import { mark_of } from '../scene/scene_form.ts';
import { read_memo, write_memo } from './memo.ts';
import { type Link, SceneStore } from './scene_store.ts';

/** The edits that session storage would not take. They last as long as the page. */
const unstored = new Map<string, Fields>();

/** Its id, or else its place among its like, after that of any shadow root's host. */
export function place_of(element: Element): string {
  const root = element.getRootNode() as ShadowRoot;
  const place = element.id || [...root.querySelectorAll(element.localName)].indexOf(element);
  return `${root instanceof ShadowRoot ? `${place_of(root.host)}/` : ''}${place}`;
}

export class EmbedStore extends SceneStore {
  #key = '';

  protected prepare_scene({ attributes }: Link) {
    return (own: Fields) => {
      const authored = { ...own, ...attributes };
      // An iframe's place may be that of another on the page before, which was not read-only.
      const mark = mark_of({
        ...scene_of(settings_of(authored)),
        ...('readonly' in authored && { readonly: '' }),
      });
      this.#key = `${location.pathname}${location.search} ${place_of(this.host.element)} ${mark}`;
      this.load('replace', attributes ? authored : with_first_view(authored));
      const edits = unstored.get(this.#key) ?? read_memo(this.#key).scene;
      if (edits) this.open(edits);
    };
  }

  open(scene: Fields): void {
    this.load('restore', this.framed(scene));
  }

  protected save(): void {
    const scene = this.view.summary().edited
      ? scene_of({ ...this.view.write('settings'), ...this.points() })
      : undefined;
    const before = unstored.get(this.#key);
    if (write_memo(this.#key, { scene }) || !scene) {
      unstored.delete(this.#key);
    } else {
      hold(scene);
      unstored.set(this.#key, scene);
    }
    let_go(before);
  }
}
