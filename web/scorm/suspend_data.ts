// What a page keeps in an LMS's `cmi.suspend_data`: the format, and for each exercise in order
// `|share,done,length,progress`. Nothing is escaped, so its length is known beforehand.

const FORMAT = '1';
/** So many that a score of two decimals is the same after a resume. */
const SHARE_DIGITS = 10;
/** Each takes at most 180 of the 4,096 characters that SCORM 1.2 keeps. */
export const MOST_EXERCISES = 20;

export interface Standing {
  /** The best share of its marks so far, from 0 to 1. */
  share: number;
  done: boolean;
  progress: string;
}

export function write_suspend_data(standings: Standing[]): string {
  const parts = standings.map(
    ({ share, done, progress }) =>
      `${Number(share.toFixed(SHARE_DIGITS))},${Number(done)},${progress.length},${progress}`,
  );
  // An LMS may trim the end.
  return [FORMAT, ...parts, ''].join('|');
}

/** As many as can be read. */
export function read_suspend_data(text: string): Standing[] {
  const standings: Standing[] = [];
  if (!text.startsWith(`${FORMAT}|`)) return standings;
  const head = /\|(0(?:\.\d+)?|1),([01]),(\d{1,3}),/y;
  head.lastIndex = FORMAT.length;
  for (let found = head.exec(text); found; found = head.exec(text)) {
    const end = head.lastIndex + Number(found[3]);
    const progress = text[end] === '|' ? text.slice(head.lastIndex, end) : '';
    standings.push({ share: Number(found[1]), done: found[2] === '1', progress });
    head.lastIndex = end;
  }
  return standings;
}
