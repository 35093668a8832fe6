// A lesson's script: it keeps each figure's link up to date, and judges the challenge.
import type { ClusterPlayground } from '../../web/element/element.ts';
import { write_fragment } from '../../web/scene/link.ts';
import { remember_solved } from './progress.ts';
import type { Challenge, Library } from './types.ts';

let loading: Promise<Library> | undefined;

function library(): Promise<Library> {
  const address = new URL('../../library.js', location.href).href;
  return (loading ??= (import(address) as Promise<{ load: () => Promise<Library> }>).then(
    ({ load }) => load(),
  ));
}

/** A listener that shows what `work` resolves to, unless it has been called again by then. */
function latest<T>(work: (event: Event) => T | Promise<T>, show: (value: T) => void) {
  let newest: Event;
  return (event: Event) => {
    newest = event;
    void Promise.resolve(work(event)).then((value) => event === newest && show(value));
  };
}

function keep_link(element: ClusterPlayground, link: HTMLAnchorElement): void {
  const { lang } = document.documentElement;
  const refresh = latest(
    () => {
      const { state } = element;
      // The playground has every fold, and opens those that the figure shows.
      const open = [element.getAttribute('panels'), state.open as string].filter(Boolean).join(' ');
      return write_fragment({ ...state, ...(open && { open }), lang });
    },
    (fragment) => (link.hash = fragment),
  );
  for (const type of ['change', 'step', 'result']) element.addEventListener(type, refresh);
  // Opening a fold or selecting a point sends no event.
  for (const type of ['pointerenter', 'focus']) link.addEventListener(type, refresh);
}

function judge<Result>(
  lesson: string,
  section: HTMLElement,
  { solved, event: type = 'result' }: Challenge<Result>,
): void {
  const element = section.querySelector('cluster-playground')!;
  const status = section.querySelector('[role=status]')!;
  const show = (success: boolean) => {
    const verdict = success ? 'solved' : 'unsolved';
    if (section.dataset.verdict === verdict) return;
    section.dataset.verdict = verdict;
    if (success) remember_solved(lesson);
    const words = section.querySelector<HTMLTemplateElement>(`template.${verdict}`)!;
    status.replaceChildren(words.content.cloneNode(true));
  };
  const attempt = (event: Event) => {
    const result = (event as CustomEvent<Result>).detail;
    return solved({ result, state: element.state, points: element.points, library });
  };
  element.addEventListener(type, latest(attempt, show));
  element.addEventListener(
    'error',
    latest(() => false, show),
  );
}

export function start<Result>(lesson: string, challenge: Challenge<Result>): void {
  for (const figure of document.querySelectorAll('figure'))
    keep_link(figure.querySelector('cluster-playground')!, figure.querySelector('a.open')!);
  judge(lesson, document.querySelector<HTMLElement>('.challenge')!, challenge);
}
