// Feeds the element's own pointer, wheel and key events to its view, and leaves the page the rest.
import type { NativeView } from '../runtime/native.ts';

export interface InputTarget {
  /** The element's whole area, with the canvas in it. */
  frame: HTMLElement;
  canvas: HTMLCanvasElement;
  view: NativeView;
  /** Whether the element is the whole page, so that there is nothing to scroll past. */
  is_page(): boolean;
  on_press(): void;
  redraw(): void;
  draw_now(): void;
}

interface Position {
  x: number;
  y: number;
}

const TAP_SLIP = 10;
const PIXELS_PER_DELTA_MODE = [1, 33, 400];

/** Whether the focused control acts on this key itself, so that the page's shortcuts must not. */
function is_for_control({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (key === 'Tab' || key === 'Escape' || ctrlKey || metaKey) return false;
  if (target instanceof HTMLButtonElement) return key === ' ' || key === 'Enter';
  return (target as HTMLElement).matches('select, textarea, .field');
}

/** Whether a button or a slider is under the pointer. */
function is_on_control(frame: HTMLElement, { clientX: x, clientY: y }: MouseEvent): boolean {
  return [...frame.querySelectorAll('.button, .slider')].some((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
}

export function listen_to_input(target: InputTarget, signal: AbortSignal): void {
  const { frame, canvas, view } = target;
  const fingers = new Map<number, Position>();
  let pinching = false;
  /** Where a finger went down, for as long as it may still be a tap. */
  let landed: Position | undefined;
  /** How far down the window the finger began, and whether it is kept from scrolling the page. */
  let swipe = { from: 0, kept: false };
  const on = <K extends keyof HTMLElementEventMap>(
    element: HTMLElement,
    type: K,
    listener: (event: HTMLElementEventMap[K]) => void,
  ) => element.addEventListener(type, listener, { signal, passive: false });

  // The ratio undoes any CSS transform, such as a slide deck's.
  const position = (event: MouseEvent): Position => {
    const box = canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - box.left) * canvas.offsetWidth) / box.width,
      y: ((event.clientY - box.top) * canvas.offsetHeight) / box.height,
    };
  };

  const pinch = (event: PointerEvent) => {
    const from = fingers.get(event.pointerId);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (!from || !other) return;
    const to = position(event);
    const apart = (at: Position) => Math.max(Math.hypot(at.x - other.x, at.y - other.y), 1);
    view.pinch(
      (from.x + other.x) / 2,
      (from.y + other.y) / 2,
      apart(to) / apart(from),
      (to.x - from.x) / 2,
      (to.y - from.y) / 2,
    );
  };

  const track = (event: PointerEvent) => {
    const at = position(event);
    if (landed && Math.hypot(at.x - landed.x, at.y - landed.y) > TAP_SLIP) landed = undefined;
    const { x, y } = landed ?? at;
    const finger = event.pointerType === 'touch';
    if (pinching) pinch(event);
    else view.pointer(x, y, event.buttons, finger, event.shiftKey);
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, at);
    target.redraw();
  };

  const lift = (event: PointerEvent) => {
    fingers.delete(event.pointerId);
    landed = undefined;
    pinching &&= fingers.size > 0;
    target.redraw();
  };

  on(canvas, 'pointerdown', (event) => {
    // What was typed applies before this press acts.
    frame.querySelector<HTMLElement>('.field:focus')?.blur();
    landed = event.pointerType === 'touch' && fingers.size === 0 ? position(event) : undefined;
    if (fingers.size === 0) swipe = { from: event.clientY, kept: false };
    canvas.setPointerCapture(event.pointerId);
    if (event.pointerType === 'touch') fingers.set(event.pointerId, position(event));
    if (fingers.size > 1 && !pinching) view.pointer_cancelled();
    pinching = fingers.size > 1;
    if (event.pointerType !== 'touch') target.on_press();
    track(event);
  });
  // The focus is placed by `on_press`, and a drag must not select the page's text.
  on(canvas, 'mousedown', (event) => event.preventDefault());
  on(canvas, 'contextmenu', (event) => event.preventDefault());
  on(canvas, 'pointermove', track);
  // A slide deck would take a drag for a swipe.
  for (const type of ['pointermove', 'touchmove'] as const)
    on(canvas, type, (event) => fingers.size > 0 && event.stopPropagation());
  // A finger scrolls the page, unless the element was tapped and the finger holds something in it.
  on(canvas, 'touchmove', (event) => {
    if (!event.cancelable || target.is_page() || !frame.matches(':focus-within')) return;
    if (!swipe.kept) target.draw_now();
    swipe.kept ||= pinching || view.grips(event.touches[0].clientY < swipe.from);
    if (swipe.kept) event.preventDefault();
  });
  on(canvas, 'pointerup', (event) => {
    // With the focus comes the finger's scrolling, which a tap on Play does not ask for.
    if (event.pointerType === 'touch' && !is_on_control(frame, event)) target.on_press();
    track(event);
    lift(event);
  });
  // A swipe on the page moves no focus by itself, and the next, over the element, would not scroll.
  on(document.documentElement, 'pointerdown', (event) => {
    if (event.pointerType === 'touch' && !event.composedPath().includes(frame))
      frame.querySelector<HTMLElement>(':focus')?.blur();
  });
  on(canvas, 'pointercancel', (event) => {
    view.pointer_cancelled();
    lift(event);
  });
  on(canvas, 'pointerleave', () => {
    view.pointer_left();
    target.redraw();
  });

  on(frame, 'wheel', (event) => {
    if (!event.ctrlKey && !target.is_page() && !frame.matches(':focus-within')) return;
    const { x, y } = position(event);
    // A touchpad's pinch arrives as a small turn of the wheel with Ctrl.
    const pixels = PIXELS_PER_DELTA_MODE[event.deltaMode] * (event.ctrlKey ? 5 : 1);
    if (!view.wheel(x, y, event.deltaX * pixels, event.deltaY * pixels)) return;
    event.preventDefault();
    target.redraw();
  });

  for (const type of ['keydown', 'keypress', 'keyup'] as const)
    on(frame, type, (event) => is_for_control(event) && event.stopPropagation());

  on(frame, 'keydown', (event) => {
    const id = (event.target as HTMLElement).dataset.id ?? '';
    // `code` names a key in any input mode, but only `key` knows where a Latin layout puts its Z.
    const code = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
    if (event.altKey || !view.key(code, event.ctrlKey || event.metaKey, event.shiftKey, id)) return;
    event.preventDefault();
    event.stopPropagation();
    target.redraw();
  });
}
