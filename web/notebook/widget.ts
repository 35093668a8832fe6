// The page's side of the notebook widget, as anywidget loads it (docs/notebooks.md).
//
// A widget has one element, however often it is displayed, so Python has one result to hear of.
import words from 'built:notebook-words';
import { fetch_work } from './kept_scene.ts';
import { load_element } from './load_element.ts';
import type { Model } from './model.ts';
import { Orders } from './orders.ts';
import { Reporter } from './reporter.ts';
import { language_of } from '../runtime/language.ts';

class Widget {
  /** The outputs that display it. The element is in the last. */
  #outputs: HTMLElement[] = [];
  #element: HTMLElement | undefined;
  #failure: string | undefined;
  #started = false;
  #on_gone: (() => void) | undefined;
  #stop: (() => void) | undefined;

  constructor(private readonly model: Model) {}

  show_in(output: HTMLElement): void {
    // JupyterLab would take keys that are pressed in the element for commands, such as `dd`.
    output.dataset.lmSuppressShortcuts = 'true';
    this.#outputs = [...this.#outputs.filter((each) => each !== output), output];
    this.#arrange();
    if (this.#started) return;
    this.#started = true;
    this.#start().catch((error: unknown) => {
      this.#failure = String(error);
      this.#arrange();
    });
  }

  leave(output: HTMLElement): void {
    this.#outputs = this.#outputs.filter((each) => each !== output);
    if (this.#outputs.length === 0) this.#on_gone?.();
    this.#arrange();
  }

  close(): void {
    this.#on_gone?.();
    this.#stop?.();
  }

  async #start(): Promise<void> {
    const { model } = this;
    await load_element(model, new Promise((resolve) => (this.#on_gone = resolve)));
    // An element that began without it would report, and the kernel keep that in its place.
    const work = await fetch_work(model);
    const element = document.createElement('cluster-playground');
    const orders = new Orders(model, element);
    const reporter = new Reporter(model, element, orders, work.scene !== undefined);
    const follow = () => orders.follow() && reporter.ordered();
    const size = new ResizeObserver(() => reporter.resume());
    this.#stop = () => {
      size.disconnect();
      reporter.close();
      orders.close();
      element.remove();
    };
    orders.follow();
    this.#element = element;
    this.#arrange();
    // What cannot be put back is said by the element, and the rest goes on.
    await orders.restore(work).catch(() => undefined);
    orders.follow();
    reporter.ordered();
    model.on('change:_order', follow);
    model.on('change:_source', follow);
    size.observe(element);
  }

  #arrange(): void {
    for (const output of this.#outputs) {
      const texts = words[language_of(output)];
      if (!this.#element) {
        output.replaceChildren(this.#failure ?? texts['notebook.loading']);
      } else if (output !== this.#outputs.at(-1)) {
        const button = document.createElement('button');
        button.textContent = texts['notebook.elsewhere'];
        button.onclick = () => this.show_in(output);
        output.replaceChildren(button);
      } else if (this.#element.parentNode !== output) {
        output.replaceChildren(this.#element);
      }
    }
  }
}

export default function () {
  let widget: Widget;
  return {
    initialize({ model }: { model: Model }) {
      widget = new Widget(model);
      return () => widget.close();
    },
    render({ el }: { el: HTMLElement }) {
      widget.show_in(el);
      return () => widget.leave(el);
    },
  };
}
