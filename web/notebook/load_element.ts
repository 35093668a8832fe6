// The element comes from the kernel, with all its files, once a page.
import { type Model, ask, bytes_of } from './model.ts';

declare global {
  /** Each kernel's request, which its other widgets wait for. They all have a copy of this module. */
  var cluster_playground_requests: Map<string, Promise<unknown>> | undefined;
}

const TAG = 'cluster-playground';

async function define(model: Model): Promise<void> {
  const [, pieces] = await ask(model, 'element');
  if (customElements.get(TAG)) return;
  const address = URL.createObjectURL(new Blob(pieces.map(bytes_of), { type: 'text/javascript' }));
  await import(address).finally(() => URL.revokeObjectURL(address));
}

/** Once the widget is `gone` from the page its answer may never come, so another asks. */
export async function load_element(model: Model, gone: Promise<void>): Promise<void> {
  const requests = (globalThis.cluster_playground_requests ??= new Map<string, Promise<unknown>>());
  const { kernel } = model.get('_order');
  while (requests.has(kernel)) await requests.get(kernel);
  if (customElements.get(TAG)) return;
  const defined = Promise.race([define(model), customElements.whenDefined(TAG)]);
  const over = Promise.race([defined.catch(() => undefined), gone]);
  requests.set(
    kernel,
    over.then(() => requests.delete(kernel)),
  );
  await defined;
}
