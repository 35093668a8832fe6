// Every file that the element needs comes through here, once a page.

const loading = new Map<string, Promise<unknown>>();

/** Runs `load` once for each name; a failure may be tried again. */
export function once<T>(name: string, load: () => Promise<T>): Promise<T> {
  const promise = (loading.get(name) as Promise<T> | undefined) ?? load();
  loading.set(name, promise);
  promise.catch(() => loading.delete(name));
  return promise;
}

/** A file that lies beside the element's script. */
export async function asset(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function text_asset(name: string): Promise<string> {
  return new TextDecoder().decode(await asset(name));
}

/** Compiled from bytes, so that the server's MIME type does not matter. */
export async function wasm_asset(name: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await asset(name));
}
