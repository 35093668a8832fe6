// Real, invisible elements over the canvas's widgets: they carry the keyboard's focus, speak to
// screen readers, and take typing (src/ui/widgets/mirror.hpp).
import type { MirrorNode } from '../runtime/native.ts';
import { fill_grid, wire_grid } from './grid.ts';

export interface MirrorListener {
  /** What was typed applies `at_once`, before whatever took the focus from it can act. */
  command(id: string, text: string, at_once: boolean): void;
  focus(id: string): void;
}

const TAGS: Record<string, string> = {
  button: 'button',
  toggle: 'button',
  slider: 'input',
  field: 'input',
  menu: 'select',
  code: 'textarea',
};
const ROLES: Record<string, string> = {
  heading: 'heading',
  status: 'status',
  alert: 'alert',
  image: 'img',
  table: 'table',
  grid: 'grid',
  plot: 'application',
  dialog: 'dialog',
};
const PRESSES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -1e9,
  End: 1e9,
};

function wire_slider(input: HTMLInputElement, command: (text: string) => void): void {
  input.type = 'range';
  input.addEventListener('keydown', (event) => {
    if (!(event.key in PRESSES)) return;
    event.preventDefault();
    event.stopPropagation();
    command(String(PRESSES[event.key]));
  });
  // A screen reader's gestures move the input itself.
  input.addEventListener('input', () =>
    command(String(input.valueAsNumber - Number(input.defaultValue))),
  );
}

const being_typed = new WeakSet<HTMLElement>();

function wire_field(input: HTMLInputElement, command: (text: string) => void): void {
  Object.assign(input, {
    type: 'text',
    autocomplete: 'off',
    spellcheck: false,
    enterKeyHint: 'done',
  });
  // Not a comparison of values: typing the one that an automatic field shows fixes it.
  const settle = (apply: boolean) => {
    const text = input.value;
    input.value = input.defaultValue;
    if (being_typed.delete(input) && apply) command(text);
  };
  input.addEventListener('input', () => being_typed.add(input));
  input.addEventListener('focus', () => input.select());
  input.addEventListener('blur', () => settle(true));
  input.addEventListener('mousedown', (event) => {
    if (being_typed.has(input)) return;
    event.preventDefault();
    input.focus({ preventScroll: true });
    input.select();
  });
  input.addEventListener('keydown', (event) => {
    event.stopPropagation();
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    settle(event.key === 'Enter');
    if (input.matches(':focus')) input.select();
  });
}

function wire_search(input: HTMLInputElement, command: (text: string) => void): void {
  Object.assign(input, { type: 'text', role: 'searchbox', autocomplete: 'off', spellcheck: false });
  input.addEventListener('input', () => command(input.value));
  input.addEventListener('focus', () => being_typed.add(input));
  input.addEventListener('blur', () => being_typed.delete(input));
  input.addEventListener('keydown', (event) => {
    event.stopPropagation();
    if (event.key === 'Escape' && !event.isComposing) command((input.value = ''));
  });
}

function controls_in(dialog: HTMLElement): HTMLElement[] {
  return [...dialog.querySelectorAll<HTMLElement>('button, input, select, textarea, [tabindex]')];
}

/** Tab goes round in it. */
function wire_dialog(dialog: HTMLElement): void {
  Object.assign(dialog, { tabIndex: -1, ariaModal: 'true' });
  dialog.addEventListener('keydown', (event) => {
    if (event.key !== 'Tab') return;
    const controls = event.shiftKey ? controls_in(dialog).reverse() : controls_in(dialog);
    if (event.target !== dialog && event.target !== controls.at(-1)) return;
    event.preventDefault();
    controls[0].focus({ preventScroll: true });
  });
}

function create(node: MirrorNode, listener: MirrorListener): HTMLElement {
  const element = document.createElement(TAGS[node.kind] ?? 'div');
  const command = (text: string) =>
    listener.command(node.id, text, node.kind === 'field' && !node.on);
  element.dataset.id = node.id;
  element.className = node.kind;
  if (node.kind in ROLES) element.role = ROLES[node.kind];
  if (node.kind === 'heading') element.ariaLevel = '2';
  if (node.kind === 'plot') element.tabIndex = 0;
  if (node.kind === 'dialog') wire_dialog(element);
  if (node.kind === 'grid') wire_grid(element, command);
  if (element instanceof HTMLTextAreaElement) {
    Object.assign(element, { readOnly: true, spellcheck: false });
    element.addEventListener('wheel', (event) => event.stopPropagation(), { passive: true });
  }
  if (element instanceof HTMLButtonElement) element.addEventListener('click', () => command(''));
  if (element instanceof HTMLSelectElement)
    element.addEventListener('change', () => command(String(element.selectedIndex)));
  if (element instanceof HTMLInputElement)
    (node.kind === 'slider' ? wire_slider : node.on ? wire_search : wire_field)(element, command);
  return element;
}

const shown_cells = new WeakMap<HTMLElement, string>();

/** The first row and the first column are headings. */
function fill_table(table: HTMLElement, cells: string[], columns: number): void {
  // Scrolling moves a table without changing it, and must not lose a reader's place.
  const contents = JSON.stringify([columns, cells]);
  if (shown_cells.get(table) === contents) return;
  shown_cells.set(table, contents);
  const part = (role: string, textContent = '') =>
    Object.assign(document.createElement('div'), { role, textContent });
  table.replaceChildren();
  cells.forEach((text, at) => {
    if (at % columns === 0) table.append(part('row'));
    const role = at < columns ? 'columnheader' : at % columns === 0 ? 'rowheader' : 'cell';
    table.lastElementChild?.append(part(text ? role : 'cell', text));
  });
}

function update(element: HTMLElement, node: MirrorNode): void {
  const [left, top, width, height] = node.box;
  element.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  if (
    ['slider', 'field', 'menu', 'table', 'grid', 'image', 'plot', 'dialog', 'code'].includes(
      node.kind,
    )
  )
    element.ariaLabel = node.label;
  else if (element.textContent !== node.label) element.textContent = node.label;

  if (node.kind === 'table') fill_table(element, node.options, node.position);
  if (node.kind === 'grid') fill_grid(element, node);
  if (node.kind === 'toggle') element.ariaPressed = String(node.on);
  if (node.kind === 'text') element.ariaCurrent = node.on ? 'step' : null;
  if (node.kind === 'status') element.ariaLive = node.disabled ? 'off' : 'polite';
  // Not `disabled`, which would drop the focus when Back reaches the first step.
  if (element instanceof HTMLButtonElement) element.ariaDisabled = String(node.disabled);
  if (element instanceof HTMLSelectElement) {
    if (element.textContent !== node.options.join(''))
      element.replaceChildren(...node.options.map((text) => new Option(text)));
    element.selectedIndex = node.position;
  }
  if (element instanceof HTMLTextAreaElement) {
    if (element.value !== node.value) element.value = node.value;
    if (node.on) element.style.whiteSpace = 'pre-wrap';
    if (node.disabled || height === 0) element.style.opacity = '0';
    if (node.disabled) element.style.pointerEvents = 'none';
  }
  if (!(element instanceof HTMLInputElement)) return;
  const before = element.value;
  if (node.kind === 'slider') element.ariaValueText = node.value;
  element.defaultValue =
    node.kind === 'slider' ? String(Math.round(100 * node.position)) : node.value;
  if (being_typed.has(element) || before === element.defaultValue) return;
  element.value = element.defaultValue;
  if (element.matches('.field:focus')) element.select();
}

/** Elements that are in order stay where they are, because moving one drops its focus. */
function arrange(parent: HTMLElement, children: HTMLElement[]): void {
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

export class Mirror {
  changing = false;
  /** What had the focus when the dialog opened. */
  #opener: HTMLElement | null = null;
  #elements = new Map<string, HTMLElement>();

  constructor(
    private readonly container: HTMLElement,
    private readonly listener: MirrorListener,
    signal: AbortSignal,
  ) {
    const on_focus = (event: Event) => {
      const element = event.target as HTMLElement;
      // Shift goes with a press of the pointer as well as with a key, so it tells nothing.
      if ((event as KeyboardEvent).key === 'Shift') return;
      // A plot that took the focus from a click never turns `:focus-visible` by itself.
      const keyed = event instanceof KeyboardEvent && !event.ctrlKey && !event.metaKey;
      listener.focus(keyed || element.matches(':focus-visible') ? (element.dataset.id ?? '') : '');
    };
    for (const type of ['focusin', 'focusout', 'keydown'])
      container.addEventListener(type, on_focus, { signal, capture: true });
    signal.addEventListener('abort', () => container.replaceChildren());
  }

  show(nodes: (MirrorNode | string)[]): void {
    this.changing = true;
    const focused = this.container.querySelector<HTMLElement>(':focus');
    const had_dialog = this.#elements.has('dialog');
    const elements = new Map<string, HTMLElement>();
    const added: HTMLElement[] = [];
    for (const node of nodes) {
      const id = typeof node === 'string' ? node : node.id;
      let element = this.#elements.get(id);
      if (typeof node !== 'string') {
        if (element?.className !== node.kind) added.push((element = create(node, this.listener)));
        update(element, node);
      }
      if (element) elements.set(id, element);
    }
    for (const [id, element] of this.#elements) if (elements.get(id) !== element) element.remove();
    this.#elements = elements;

    const dialog = elements.get('dialog');
    const outer = [...elements.values()];
    if (dialog) arrange(dialog, outer.splice(outer.indexOf(dialog) + 1));
    arrange(this.container, outer);
    for (const element of outer) element.inert = dialog !== undefined && element !== dialog;
    if (dialog && !had_dialog) this.#opener = focused;
    if (dialog && (!had_dialog || focused) && !dialog.matches(':focus-within')) this.focus_plot();
    if (!dialog && had_dialog && focused) {
      if (this.#opener?.isConnected && this.#opener.className !== 'plot')
        this.#opener.focus({ preventScroll: true });
      else this.focus_plot();
    }
    // The keys go on with what has taken the place of the control that had them.
    if (focused?.isConnected === false && !dialog && !had_dialog)
      added.find((element) => element.matches('button, input'))?.focus({ preventScroll: true });
    this.changing = false;
  }

  /** Takes the keys without showing a focus ring. An open dialog has them instead. */
  focus_plot(): void {
    const target =
      this.#elements.get('dialog') ?? this.#elements.get('plot') ?? this.#elements.get('step');
    target?.focus({ preventScroll: true, focusVisible: false });
    this.listener.focus('');
  }
}
