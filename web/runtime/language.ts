// The language that a page asks of an element.

export function nearest_lang(element: Element): string | undefined {
  const { host } = element.getRootNode() as ShadowRoot;
  const lang = element.closest('[lang]')?.getAttribute('lang');
  return lang ?? (host instanceof Element ? nearest_lang(host) : undefined);
}

/** The nearest `lang`, or else the browser's. */
export function language_of(element: Element): 'en' | 'ko' {
  const tag = nearest_lang(element) || navigator.language;
  return /^ko\b/i.test(tag) ? 'ko' : 'en';
}
