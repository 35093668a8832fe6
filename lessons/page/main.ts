// A lesson's script: it keeps each figure's link up to date, and tells the contents of a solved challenge.
import type { ClusterPlayground } from '../../web/element/element.ts';
import type { Grade } from '../../web/element/grading.ts';
import { write_fragment } from '../../web/scene/link.ts';
import { remember_solved } from './progress.ts';

const EXERCISE = ['exercise', 'goal', 'prompt', 'hint', 'success', 'student'];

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
      // There every control is at hand, so a challenge's goal would be no exercise.
      const scene = Object.entries(state).filter(([name]) => !EXERCISE.includes(name));
      return write_fragment({ ...Object.fromEntries(scene), ...(open && { open }), lang });
    },
    (fragment) => (link.hash = fragment),
  );
  for (const type of ['change', 'step', 'result']) element.addEventListener(type, refresh);
  // Opening a fold or selecting a point sends no event.
  for (const type of ['pointerenter', 'focus']) link.addEventListener(type, refresh);
}

export function start(lesson: string): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>('figure a.open'))
    keep_link(link.closest('figure')!.querySelector('cluster-playground')!, link);
  document.querySelector('#challenge')!.addEventListener('grade', (event) => {
    if ((event as CustomEvent<Grade>).detail.done) remember_solved(lesson);
  });
}
