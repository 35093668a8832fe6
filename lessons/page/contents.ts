// The script of the contents: it marks the lessons that were solved.
import { forget_progress } from '../../web/storage/forget_progress.ts';
import { forget_solved, solved_lessons } from './progress.ts';

const marks = [...document.querySelectorAll<HTMLElement>('[data-lesson]')];
const progress = document.querySelector<HTMLElement>('.progress')!;

function show(): void {
  const solved = solved_lessons();
  for (const mark of marks) mark.hidden = !solved.includes(mark.dataset.lesson);
  const count = marks.filter((mark) => !mark.hidden).length;
  progress.hidden = count === 0;
  progress.querySelector('output')!.value = String(count);
}

progress.querySelector('button')!.addEventListener('click', ({ currentTarget }) => {
  if (confirm((currentTarget as HTMLElement).dataset.question)) {
    forget_solved();
    forget_progress(new URL('..', location.href).pathname);
  }
  show();
});
// The Back button may bring the page back as it was, and another tab may solve a lesson.
for (const type of ['pageshow', 'storage']) addEventListener(type, show);
show();
