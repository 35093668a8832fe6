// Starts the interface's module, in a page or in Node.
import glue from 'built:ui-glue';
import { instantiate } from '../wasm.ts';
import type { NewIntake } from '../scene/loans.ts';
import type { NativeShared, NativeView, UiExports } from './native.ts';

export interface Runtime {
  shared: NativeShared;
  new_view(): NativeView;
  new_intake: NewIntake;
  /** Takes ui-rest.wasm, the code that a first picture does without (src/ui/on_demand.hpp). */
  add_rest(module: WebAssembly.Module): Promise<void>;
}

export async function start_ui(module: WebAssembly.Module, offer: Uint8Array): Promise<Runtime> {
  let primary: WebAssembly.Exports;
  const exports = await instantiate<UiExports>(glue, module, (made) => (primary = made.exports));
  const shared = new exports.Shared();
  shared.set_catalogue(offer);
  return {
    shared,
    new_view: () => new exports.View(shared),
    new_intake: (size, shape) => new exports.Intake(size, shape),
    async add_rest(rest) {
      await WebAssembly.instantiate(rest, { primary });
      shared.set_rest_loaded();
    },
  };
}
