// Modules that the build supplies (tools/bundle.mjs).

declare module 'built:*-glue' {
  /** Emscripten's loader for one of our WebAssembly modules. */
  const create: (options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }) => Promise<unknown>;
  export default create;
}

declare module 'built:*-text' {
  const text: string;
  export default text;
}
