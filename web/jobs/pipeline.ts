// A fitted pipeline as the file that the library's `from_json` opens.
import { store } from '../library/stored/stored_model.ts';

/** `saved` comes from src/analysis/applying/applying.cpp. */
export function write_pipeline(saved: object): Blob {
  const stored = store(saved, (_, { size, limit }) => `${String(size)} MB > ${String(limit)} MB`);
  return new Blob([JSON.stringify(stored)], { type: 'application/json' });
}
