// The texts `homework.*` of src/texts, for pages that the element does not draw.
import words from 'built:homework-words';

export const say = (language: string, key: string): string =>
  words[/^ko\b/i.test(language) ? 'ko' : 'en'][`homework.${key}`];
