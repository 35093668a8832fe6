import { ClusterPlayground } from './element.ts';

export { ClusterPlayground };
export type { Grade } from './grading.ts';

declare global {
  interface HTMLElementTagNameMap {
    'cluster-playground': ClusterPlayground;
  }
}

if (globalThis.customElements && !customElements.get('cluster-playground')) {
  customElements.define('cluster-playground', ClusterPlayground);
}
