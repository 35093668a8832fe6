import type { SceneStore } from '../storage/scene_store.ts';

/** The element that asks for a service. */
export interface Caller {
  element: HTMLElement;
  store: SceneStore;
}
