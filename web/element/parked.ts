// What an element holds while it is not running: before it has started, or after it was removed.
import type { Fields } from '../library/native.ts';
import type { NativeView } from '../runtime/native.ts';
import { frame_of } from '../scene/names.ts';
import { attributes_of, from_text, pick } from '../scene/scene_form.ts';
import type { SceneStore } from '../storage/scene_store.ts';

const texts_of = (element: Element): Fields =>
  Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));

export class Parked {
  /** The tag's attributes when the scene was set. Any that have changed since apply on top. */
  #tag: Fields = {};
  /** What it showed, and if it has run, what its author gave it. */
  #scene: Fields = {};
  #run: { authored: Fields; edited: boolean } | undefined;
  #points: Fields = {};
  #refusal: unknown;

  constructor(
    private readonly element: Element,
    view?: NativeView,
  ) {
    if (!view) return;
    this.#tag = texts_of(element);
    this.#scene = view.write('exact');
    this.#run = { authored: view.write('authored'), edited: view.summary().edited };
  }

  /** What it will start from. */
  attributes(): Fields {
    return pick({ ...this.#scene, ...this.#changes() }, (_, value) => value !== null);
  }

  set_points(points: unknown): void {
    this.#points = { points };
  }

  replace(scene: Fields): void {
    this.#tag = texts_of(this.element);
    this.#scene = { ...frame_of(attributes_of(this.element)), ...scene };
    this.#points = {};
    this.#run = this.#refusal = undefined;
  }

  complain(refusal: unknown): void {
    this.#refusal = refusal;
  }

  /** Puts it all in the store's view. `fill` is from the store's `prepare`. */
  resume(store: SceneStore, fill: (authored: Fields) => void): void {
    if (this.#run) {
      store.load('replace', this.#run.authored);
      store.load(this.#run.edited ? 'restore' : 'resume', this.#scene);
      store.load('apply', this.#changes());
    } else {
      // A state is a stored scene, which gets no first view.
      fill({ ...(Object.keys(this.#scene).length > 0 && { view: 'auto' }), ...this.attributes() });
    }
    if (this.#refusal) store.complain(this.#refusal);
  }

  #changes(): Fields {
    const changes = Object.keys({ ...this.#tag, ...texts_of(this.element) })
      .map((name) => [name, this.element.getAttribute(name)] as const)
      .filter(([name, text]) => text !== (this.#tag[name] ?? null))
      .map(([name, text]) => [name, from_text(text)] as const);
    return { ...Object.fromEntries(changes), ...this.#points };
  }
}
