export interface Parts {
  frame: HTMLElement;
  canvas: HTMLCanvasElement;
  mirror: HTMLElement;
  /** For page_colours.ts. */
  probe: HTMLElement;
  /** Shows the tag's own picture, until the first result is drawn. */
  picture: HTMLElement;
  /** In the frame only while the element cannot start. */
  failure: HTMLElement;
}

// In a narrow element the panels lie under the plot (src/features/shell/layout.cpp), so it is taller. A host
// cannot ask its own width, so `::before` does, and props it open.
// On paper the frame keeps its focus. Uncontained, its screen-wide parts would shrink the whole page.
const STYLE = `
:host { display: block; position: relative; box-sizing: border-box; width: 100%; height: var(--given-height, 520px); }
:host([hidden]) { display: none; }
:host([controls~="all"]) { height: var(--given-height, 680px); }
:host([panels]:not([panels=""], [panels~="none"], [controls~="all"])) { height: var(--given-height, auto); container-type: inline-size; }
:host([panels])::before { content: ""; display: block; height: 520px; max-height: 100%; }
@container (width < 700px) { :host([panels])::before { height: 760px; } }
.frame { position: absolute; inset: 0; overflow: clip; border-radius: 10px; direction: ltr; font: 14px system-ui, sans-serif; }
.frame::after { content: ""; position: absolute; inset: 0; border: 1px solid #8892a055; border-radius: inherit; pointer-events: none; }
:host([page]) .frame { border-radius: 0; }
:host([page]) .frame::after { content: none; }
canvas { display: block; width: 100%; height: 100%; touch-action: pan-y pinch-zoom; user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
:host([page]) canvas { touch-action: none; }
.mirror > *, .dialog > * { position: absolute; box-sizing: border-box; margin: 0; padding: 0; border: 0; min-width: 0; overflow: hidden; opacity: 0; pointer-events: none; }
.mirror .field { pointer-events: auto; text-align: right; font: 600 14px system-ui, sans-serif; }
.mirror .field[data-id^="card."] { text-align: left; }
.mirror .field:focus { opacity: 1; padding: 0 6px; border-radius: 5px; outline: 2px solid #2563eb; background: #fff; color: #1b2330; }
.mirror .field[role] { text-align: left; font-weight: 400; text-indent: 4px; }
.dark .mirror .field:focus { outline-color: #8ab2ff; background: #11151c; color: #e8ecf2; }
.mirror .dialog { opacity: 1; outline: 0; overflow: clip; }
.mirror .code { opacity: 1; pointer-events: auto; padding: 8px 10px; overflow: auto; overscroll-behavior: contain; resize: none; outline: 0; background: none; color: #1b2330; font: 12.5px/1.5 ui-monospace, monospace; white-space: pre; scrollbar-width: thin; }
.dark .mirror .code { color: #e8ecf2; color-scheme: dark; }
.probe { position: absolute; visibility: hidden; forced-color-adjust: none; transition: all 1ms allow-discrete; border-color: light-dark(#fff, #000); color: #0000; outline-color: var(--playground-accent, #0000); background-color: var(--playground-background, #0000); background-image: linear-gradient(#0000, var(--playground-palette)); }
.failure { position: absolute; inset: 0; display: grid; place-items: center; margin: 0; padding: 24px; background: #fff3dc; color: #6e4300; }
::slotted(img) { position: absolute; inset: 0; height: 100% !important; background: #fff; }
:host(:fullscreen) .frame { border-radius: 0; }
.sheet { display: none; }
@media print {
  :host, :host([panels]) { position: relative !important; height: auto !important; background: none !important; break-inside: avoid; }
  :host::before { content: none !important; }
  .frame { opacity: 0; contain: strict; }
  .sheet { display: block; box-sizing: border-box; width: 100%; height: auto; max-height: 100vh; margin: 0 auto; object-fit: contain; }
  p.sheet { padding: 24px; border: 1px solid; }
}
@media (pointer: coarse) { .mirror .field { font-size: 16px; } }
`;

let sheet: CSSStyleSheet | undefined;

export function build_shadow(host: HTMLElement): Parts {
  // A constructed sheet needs no 'unsafe-inline' under a Content Security Policy.
  if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(STYLE);
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet];
  const part = (className: string) => Object.assign(document.createElement('div'), { className });
  const [frame, mirror, probe] = ['frame', 'mirror', 'probe'].map(part);
  const canvas = Object.assign(document.createElement('canvas'), { ariaHidden: 'true' });
  const picture = Object.assign(document.createElement('slot'), { name: 'picture' });
  frame.append(canvas, mirror, picture);
  root.append(frame, probe);
  const failure = Object.assign(part('failure'), { role: 'alert' });
  return { frame, canvas, mirror, probe, picture, failure };
}

/** The attribute `height`, in pixels unless it has a unit. The page's own CSS overrules it. */
export function set_height(host: HTMLElement, text: string | null): void {
  const own = new CSSStyleSheet();
  const height = Number(text) > 0 ? `${Number(text)}px` : (text ?? '');
  if (CSS.supports('height', height)) own.replaceSync(`:host { --given-height: ${height} }`);
  host.shadowRoot!.adoptedStyleSheets = [sheet!, own];
}

/** For when the module that has the texts cannot be loaded. */
export function show_failure({ frame, failure }: Parts, language: string, error: unknown): void {
  const lead =
    language === 'ko'
      ? 'Cluster Playground를 불러오지 못했습니다.'
      : 'Cluster Playground could not be loaded.';
  frame.appendChild(failure).textContent = `${lead} ${String(error)}`;
}
