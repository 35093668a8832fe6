import type create from 'built:engine-glue';

/** Starts a compiled module with its Emscripten glue. */
export function instantiate<Exports>(
  glue: typeof create,
  module: WebAssembly.Module,
  on_instance?: (instance: WebAssembly.Instance) => void,
): Promise<Exports> {
  return new Promise((resolve, reject) => {
    glue({
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(module, imports).then((instance) => {
          on_instance?.(instance);
          done(instance);
        }, reject);
      },
    }).then((exports) => resolve(exports as Exports), reject);
  });
}
