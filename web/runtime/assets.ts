// Every file that the element needs comes through here, once a page.
//
// The module fetches its files. The classic script serves where modules and `fetch` are refused (a
// sandboxed iframe, a file on disk), so it takes each file from a script that carries it. Both take
// code from scripts, which needs neither `eval` nor CORS. tools/assets.mjs writes all of these.
import urls from 'built:asset-urls';

declare global {
  /** Where scripts leave what they carry. A single-file page has filled it beforehand. */
  var cluster_playground_files: Record<string, unknown> | undefined;
}

const own_script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
const loading = new Map<string, Promise<unknown>>();

/** Runs `load` once for each name; a failure may be tried again. */
export function once<T>(name: string, load: () => Promise<T>): Promise<T> {
  const promise = (loading.get(name) as Promise<T> | undefined) ?? load();
  loading.set(name, promise);
  promise.catch(() => loading.delete(name));
  return promise;
}

/** In a single-file page (tools/inline.mjs): `script`, or `table ADDRESS` as a data URL. */
export const carried_text = (name: string) =>
  globalThis.cluster_playground_files?.[name] as string | undefined;

function address_of(path: string): string {
  try {
    return String(urls?.[path]() ?? new URL(path, own_script?.src));
  } catch {
    // As Quarto's `embed-resources` does.
    throw new Error(
      'Its script was copied into the page without its files. Use cluster-playground.whole.js.',
    );
  }
}

/** What the script at this path carries. */
function carried<T>(path: string): Promise<T> {
  const cargo = () => globalThis.cluster_playground_files?.[path] as T | undefined;
  return once(path, async () => {
    if (cargo()) return cargo() as T;
    const script = document.createElement('script');
    script.src = address_of(path);
    script.nonce = document.querySelector<HTMLElement>('script[nonce]')?.nonce ?? '';
    await new Promise((resolve) => {
      script.onload = script.onerror = resolve;
      document.head.append(script);
    });
    script.remove();
    if (!cargo()) throw new Error(`${script.src} did not load`);
    return cargo() as T;
  });
}

async function respond(name: string): Promise<Response> {
  if (urls) return fetch(address_of(name));
  const text = atob(await carried<string>(`carried/${name}.js`));
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream('gzip')));
}

/** A file that lies beside the element's script. */
export async function asset(name: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await respond(name);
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

/**
 * The exports of a script of `LAZY_SCRIPTS` (tools/assets.mjs), which is bundled with its npm libraries and loaded on first
 * use.
 */
export function load_script<Exports>(name: string): Promise<Exports> {
  return once(`script ${name}`, async () => (await carried<() => Exports>(`lazy/${name}.js`))());
}

/** The same script as the source of a function, which returns its exports. */
export async function script_source(name: string): Promise<string> {
  return String(await carried<() => unknown>(`lazy/${name}.js`));
}

/** The same script as the source of a worker, which calls its export `serve(self)`. */
export async function worker_source(name: string): Promise<string> {
  return `(${await script_source(name)})().serve(self)`;
}
