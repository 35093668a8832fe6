// The pieces of Markdown that the reference is made of. Each gives '' if it has nothing to say.

/** @param {string} text */
export const code = (text) => `\`${text}\``;

/** @param {string} name that of a heading */
export const link = (name) => `[${code(name)}](#${name.toLowerCase()})`;

/** @param {(string | false | undefined)[]} parts */
export const blocks = (...parts) => parts.filter(Boolean).join('\n\n');

/**
 * A column without any text is left out.
 * @param {string[]} headings
 * @param {string[][]} rows
 */
export function table(headings, rows) {
  if (rows.length === 0) return '';
  const line = (/** @type {string[]} */ cells) =>
    `| ${cells
      .filter((_, column) => rows.some((row) => row[column]))
      .map((cell) => cell.replaceAll('|', '\\|').replace(/\s+/g, ' '))
      .join(' | ')} |`;
  return [headings, headings.map(() => '---'), ...rows].map(line).join('\n');
}

/**
 * @param {string} label
 * @param {string[]} items
 */
export const listing = (label, items) => (items.length ? `**${label}:** ${items.join('; ')}` : '');

/** @param {{name: string, type: string}[]} attributes */
export const fitted = (attributes) =>
  listing(
    'Fitted',
    attributes.map(({ name, type }) => code(`${name}: ${type}`)),
  );
