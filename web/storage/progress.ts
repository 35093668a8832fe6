// How far a student has got with an exercise, in local storage. It may be refused, or full.
import type { Fields } from '../library/native.ts';
import type { NativeView } from '../runtime/native.ts';
import { scene_of } from '../scene/names.ts';
import { mark_of, pick } from '../scene/scene_form.ts';
import { place_of } from './embed_store.ts';
import { PREFIX } from './forget_progress.ts';
import { page_path } from './memo.ts';

const FORMAT = 1;
/** An author may reword these without setting anyone back. */
const WORDS = ['prompt', 'hint', 'success'];

/** What makes this exercise another than the next. */
function question_of(element: Element, view: NativeView, settings: Fields): Fields {
  if (!element.hasAttribute('page')) return view.write('authored');
  // The full playground has no author, and a goal's learner changes the rest of its scene.
  return settings.exercise === 'goal' ? { goal: settings.goal } : view.write('state');
}

/** One for each page, exercise and student. */
export function progress_key(element: Element, view: NativeView): string {
  const settings = view.write('settings');
  const question = pick(
    scene_of(question_of(element, view, settings)),
    (name) => name !== 'student' && !WORDS.includes(name),
  );
  const mark = mark_of(question);
  const parts = [page_path() + location.search, place_of(element), mark, settings.student ?? ''];
  return PREFIX + JSON.stringify(parts);
}

export function read_progress(key: string): string | undefined {
  try {
    const { format, progress } = JSON.parse(localStorage.getItem(key) ?? '{}') as Fields;
    return format === FORMAT && typeof progress === 'string' ? progress : undefined;
  } catch {
    return undefined;
  }
}

export function write_progress(key: string, progress: string): void {
  try {
    localStorage.setItem(key, JSON.stringify({ format: FORMAT, progress }));
  } catch {
    // The exercise goes on, and its progress lasts as long as the page.
  }
}
