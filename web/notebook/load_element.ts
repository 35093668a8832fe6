// The element comes from the kernel, with all its files, once a page.
import { type Model, bytes_of } from './model.ts';

declare global {
  /** The request that other widgets wait for. Each widget has its own copy of this module. */
  var cluster_playground_asking: Promise<unknown> | undefined;
}

const TAG = 'cluster-playground';
/** The kernel that was asked may have ended, so after this long another widget asks its own. */
const PATIENCE_MS = 10_000;

function ask(model: Model): Promise<void> {
  return new Promise<Blob>((resolve) => {
    model.on('msg:custom', (_, pieces) =>
      resolve(new Blob(pieces.map(bytes_of), { type: 'text/javascript' })),
    );
    model.send({ type: 'element' });
  }).then(async (script) => {
    if (customElements.get(TAG)) return;
    const address = URL.createObjectURL(script);
    await import(address).finally(() => URL.revokeObjectURL(address));
  });
}

export async function load_element(model: Model): Promise<void> {
  while (globalThis.cluster_playground_asking) await globalThis.cluster_playground_asking;
  if (customElements.get(TAG)) return;
  const defined = Promise.race([ask(model), customElements.whenDefined(TAG)]);
  globalThis.cluster_playground_asking = Promise.race([
    defined.catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]).then(() => (globalThis.cluster_playground_asking = undefined));
  await defined;
}
