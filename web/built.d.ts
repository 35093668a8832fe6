// Modules that the build supplies (tools/bundle.mjs).

/** Emscripten's loader for one of our WebAssembly modules. */
declare module 'built:*-glue' {
  const create: (options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }) => Promise<unknown>;
  export default create;
}

/** A language's texts. */
declare module 'built:*-text' {
  const text: string;
  export default text;
}

/** The script of a worker that runs that engine. */
declare module 'built:*-worker' {
  const source: string;
  export default source;
}

/** The algorithms and data sets that an engine has, separated by spaces. */
declare module 'built:*-ids' {
  const ids: string;
  export default ids;
}

/** The attributes that say how a page presents its scenes, separated by spaces. */
declare module 'built:ui-frame' {
  const names: string;
  export default names;
}

/** Where each of the element's files is, written so that bundlers ship it. The classic script has none. */
declare module 'built:asset-urls' {
  const urls: Record<string, () => URL> | undefined;
  export default urls;
}

/** The texts of a topic, such as `homework.*`, by language and key. */
declare module 'built:*-words' {
  const words: Record<'en' | 'ko', Record<string, string>>;
  export default words;
}
