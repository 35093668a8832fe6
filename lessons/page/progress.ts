// Which challenges this browser's reader has solved, in local storage, which may be refused or full.
//
// Format 1 is `{"format": 1, "solved": ["01-k-means"]}`. A record of a later format is left as it is.
const KEY = 'cluster-playground lessons';
const FORMAT = 1;

function read(): { format?: unknown; solved?: unknown } {
  try {
    return Object(JSON.parse(localStorage.getItem(KEY) ?? '{}')) as object;
  } catch {
    return {};
  }
}

function write(solved: unknown[]): void {
  if (Number(read().format) > FORMAT) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, solved }));
  } catch {
    // The lessons work without it.
  }
}

export function solved_lessons(): unknown[] {
  const { format, solved } = read();
  return format === FORMAT && Array.isArray(solved) ? solved : [];
}

export const remember_solved = (lesson: string) =>
  write([...new Set(solved_lessons()).add(lesson)]);

export const forget_solved = () => write([]);
