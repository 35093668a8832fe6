// Kept apart from progress.ts, so that a page without an element can use it.

/** The keys of exercises' progress go on with a JSON list, whose first entry is the page's path. */
export const PREFIX = 'cluster-playground progress ';

/** Of every exercise on the pages whose paths begin so. */
export function forget_progress(folder: string): void {
  const start = PREFIX + JSON.stringify([folder]).slice(0, -'"]'.length);
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(start)) localStorage.removeItem(key);
  } catch {
    // Nothing was stored.
  }
}
