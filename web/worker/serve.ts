// The full engine, which also fits for the library, and has helpers or is one.
import type { LibraryExports } from '../library/native.ts';
import { Crew, type CrewExports, assist } from './crew.ts';
import { type MakeExtras, serve as serve_sessions } from './engine.ts';
import { LibraryFits } from './library_fit.ts';

export { Helpers } from './helpers.ts';

const make_extras: MakeExtras<LibraryExports & CrewExports> = (exports, post, on_crash) => {
  const crew = new Crew(exports, post);
  let fits: LibraryFits | undefined;
  let stop_assisting: (() => void) | undefined;
  return {
    crew,
    receive(message) {
      if (message.type === 'start' && message.texts)
        fits = new LibraryFits(exports, new exports.Library(message.texts), crew, post, on_crash);
      if (message.type === 'fit' || message.type === 'function') fits?.start(message);
      if (message.type === 'helper') crew.set_helper(message.id, message.port);
      if (message.type === 'assist') {
        stop_assisting?.();
        stop_assisting = message.port && assist(exports, message.port, on_crash);
      }
    },
  };
};

/** Returns a function that stops it. */
export function serve(port: MessagePort, on_crash?: (error: unknown) => void): () => void {
  return serve_sessions(port, on_crash, make_extras);
}
