import type { Call, Fitted, LibraryExports, NativeLibrary, Outcome } from '../library/native.ts';
import type { FromWorker } from './messages.ts';

const PROGRESS_EVERY_MS = 50;

export function run_library_fit(
  exports: LibraryExports,
  library: NativeLibrary,
  call: Call,
  post: (message: FromWorker) => void,
): void {
  const fit = new exports.Fit(library);
  let outcome: Outcome<number | Fitted | null> = fit.start(call, false);
  while ('value' in outcome && (outcome.value === null || typeof outcome.value === 'number')) {
    post({ type: 'progress', share: outcome.value ?? 0 });
    outcome = fit.advance(PROGRESS_EVERY_MS);
  }
  fit.delete();
  post({ type: 'fitted', outcome: outcome as Outcome<Fitted> });
}
