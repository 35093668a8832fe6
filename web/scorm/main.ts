// The script of a SCORM package (docs/homework.md). It runs when the page has been parsed, before
// the element's, and ties the page's exercises to the LMS.
import type { ClusterPlayground } from '../element/element.ts';
import type { Grade } from '../element/grading.ts';
import { hide_banner, show_banner } from './banner.ts';
import { Lms } from './lms.ts';
import { type Standing, read_suspend_data, write_suspend_data } from './suspend_data.ts';

/** The last is repeated. */
const RETRY_AFTER_MS = [2000, 5000, 15_000, 30_000];

const exercises = [...document.querySelectorAll('cluster-playground')].filter((element) =>
  /^\s*(by-hand|goal)\s*$/i.test(element.getAttribute('exercise') ?? ''),
);

/** Neither the score nor the status is ever lower than the one that the LMS has. */
function results(lms: Lms, standings: Standing[]): Record<string, string> {
  const shares = standings.reduce((sum, { share }) => sum + share, 0);
  const earned = Math.round((10_000 * shares) / Math.max(standings.length, 1)) / 100;
  const recorded = lms.get('cmi.core.score.raw');
  const score = Math.max(earned, Number(recorded) || 0);
  const mastery = lms.get('cmi.student_data.mastery_score');
  let status = lms.get('cmi.core.lesson_status');
  if (status !== 'passed' && standings.every(({ done }) => done)) {
    if (mastery === '') status = 'completed';
    else status = score >= Number(mastery) ? 'passed' : 'failed';
  }
  // To have looked at the page is not to have scored 0.
  const scored = score > 0 || standings.some(({ done }) => done);
  return {
    'cmi.suspend_data': write_suspend_data(standings),
    ...(scored && {
      'cmi.core.score.min': '0',
      'cmi.core.score.max': '100',
      'cmi.core.score.raw': String(score),
    }),
    'cmi.core.lesson_status': /^(passed|failed|completed)$/.test(status) ? status : 'incomplete',
  };
}

function resume(lms: Lms): Standing[] {
  const student = lms.get('cmi.core.student_id');
  const stored = read_suspend_data(lms.get('cmi.suspend_data'));
  return exercises.map((element: ClusterPlayground, i) => {
    const standing = stored[i] ?? { share: 0, done: false, progress: '' };
    if (student) element.setAttribute('student', student);
    element.progress = standing.progress;
    return standing;
  });
}

function report(lms: Lms, standings: Standing[]): () => void {
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const save = () => {
    clearTimeout(timer);
    for (const [i, element] of exercises.entries()) standings[i].progress = element.progress;
    if (lms.save(results(lms, standings))) {
      failures = 0;
      return hide_banner();
    }
    show_banner('not_saved', save);
    timer = setTimeout(save, RETRY_AFTER_MS[Math.min(failures++, RETRY_AFTER_MS.length - 1)]);
  };
  for (const [i, element] of exercises.entries()) {
    element.addEventListener('grade', (event) => {
      const { score, max, done } = (event as CustomEvent<Grade>).detail;
      standings[i].share = Math.max(standings[i].share, max > 0 ? score / max : 0);
      standings[i].done ||= done;
      save();
    });
  }
  // A phone may end a hidden tab without a word.
  document.addEventListener('visibilitychange', () => document.hidden && !finished && save());
  addEventListener('online', () => failures > 0 && save());
  addEventListener('beforeunload', (event) => failures > 0 && event.preventDefault());
  save();
  return save;
}

let finished = false;
const lms = Lms.connect();
if (lms) {
  const standings = resume(lms);
  const counts = !/^(review|browse)$/.test(lms.get('cmi.core.lesson_mode'));
  const save = counts ? report(lms, standings) : show_banner('review');
  addEventListener('pagehide', () => {
    save?.();
    finished = true;
    lms.finish();
  });
  // A page that comes back from the browser's cache has ended its session.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
} else {
  for (const element of exercises) element.progress = '';
  show_banner('no_lms');
}
