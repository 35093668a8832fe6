// What an element shows on paper, in place of its frame (the print rules of shadow.ts).
//
// A browser prints without waiting for anything. So elements that are out of sight are fitted
// beforehand, one at a time, once the page has had a moment to itself.
import { language_of } from '../runtime/language.ts';

const PREPARE_AFTER_MS = 4000;
/** A wider element is laid out at this width, so that its text is not shrunk much on A4. */
const WIDEST = 860;
const TALLEST = 900;
const NOT_READY = {
  en: 'This figure was still loading. Print again in a moment.',
  ko: '그림을 아직 불러오는 중이었습니다. 잠시 후 다시 인쇄하세요.',
};

export interface Printable {
  element: HTMLElement;
  /** Resolves once there is a picture. */
  prepare(): Promise<unknown>;
  /** At a size in CSS pixels. None if it is not ready. */
  picture(width: number, height: number): HTMLCanvasElement | undefined;
}

const unprepared = new Set<Printable>();
let timer: ReturnType<typeof setTimeout> | undefined;

async function prepare_all(): Promise<void> {
  for (const printable of unprepared) {
    unprepared.delete(printable);
    // The element itself reports what fails.
    if (printable.element.offsetWidth > 0) await printable.prepare().catch(() => undefined);
  }
  timer = undefined;
}

export class Printing {
  #sheet: HTMLElement | undefined;

  constructor(private readonly printable: Printable) {}

  connect(): void {
    for (const type of ['beforeprint', 'afterprint']) addEventListener(type, this);
  }

  disconnect(): void {
    for (const type of ['beforeprint', 'afterprint']) removeEventListener(type, this);
    unprepared.delete(this.printable);
  }

  prepare_later(): void {
    unprepared.add(this.printable);
    timer ??= setTimeout(() => void prepare_all(), PREPARE_AFTER_MS);
  }

  handleEvent({ type }: Event): void {
    this.#sheet?.remove();
    this.#sheet = type === 'beforeprint' ? this.#make_sheet() : undefined;
    if (this.#sheet) this.printable.element.shadowRoot?.append(this.#sheet);
  }

  #make_sheet(): HTMLElement {
    const { element } = this.printable;
    // One that is hidden on screen may be shown in print.
    const width = Math.min(element.offsetWidth || WIDEST, WIDEST);
    const picture = this.printable.picture(width, Math.min(element.offsetHeight || 520, TALLEST));
    if (!picture) this.printable.prepare().catch(() => undefined);
    const textContent = NOT_READY[language_of(element)];
    const sheet = picture ?? Object.assign(document.createElement('p'), { textContent });
    sheet.className = 'sheet';
    sheet.style.maxWidth = `${width}px`;
    return sheet;
  }
}
