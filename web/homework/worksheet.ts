// Printable sheets for a class, and after them their key, as one page of HTML.
import { escaped, svg_address } from '../scene/link.ts';
import { say } from './words.ts';

const MOST_STUDENTS = 1000;
/** The size at which an exercise is laid out. */
export const SHEET_SIZE = { width: 720, height: 440 };

/** One student's instance of one exercise: the view's request `worksheet`. */
export interface Worksheet {
  title: string;
  intro: string;
  svg: string;
  sections?: Section[];
}

interface Section {
  title: string;
  items: { label: string; answer: string; working: string }[];
}

const STYLE = `
@page { margin: 15mm; }
body { max-width: 180mm; margin: 0 auto; color: #000; background: #fff; font: 10.5pt/1.4 system-ui, sans-serif; overflow-wrap: anywhere; word-break: keep-all; }
article + article { break-before: page; }
header { display: flex; gap: 8mm; justify-content: space-between; align-items: baseline; margin-bottom: 3mm; border-bottom: 1.5pt solid; }
h1 { margin: 0 0 1mm; font-size: 14pt; }
header p { margin: 0; }
.blank { display: inline-block; width: 50mm; }
.intro { white-space: pre-line; }
img { display: block; max-width: 100%; max-height: 90mm; margin: 0 auto; }
.tables { margin-top: 3mm; columns: 3; column-gap: 5mm; }
table { width: 100%; font-size: 9.5pt; margin-bottom: 4mm; border-collapse: collapse; break-inside: avoid; }
caption { padding-bottom: 1mm; font-weight: 600; text-align: left; }
th, td { padding: 0.6mm 2mm; border: 0.5pt solid #666; font-weight: 400; text-align: left; }
.sheet td { width: 50%; height: 5.5mm; }
.key th { width: 17%; }
.key .answer { width: 18%; font-weight: 600; }
.room { height: 70mm; margin-top: 4mm; padding: 2mm; border: 0.5pt solid #666; }
@media screen { article { margin: 12mm 4mm 24mm; } }`;

/** Each name once, in order. With none there is one sheet, with room to write a name. */
export function class_list(names: string[]): string[] {
  const students = [...new Set(names.map((name) => name.trim()).filter(Boolean))];
  if (students.length > MOST_STUDENTS)
    throw new Error(`There are ${students.length} students, and the most is ${MOST_STUDENTS}.`);
  return students.length > 0 ? students : [''];
}

function table({ title, items }: Section, solved: boolean): string {
  const rows = items.map(({ label, answer, working }) => {
    const cells = solved
      ? `<td class="answer">${escaped(answer)}</td><td>${escaped(working)}</td>`
      : '<td></td>';
    return `<tr><th scope="row">${escaped(label)}</th>${cells}</tr>`;
  });
  return `<table><caption>${escaped(title)}</caption>${rows.join('')}</table>`;
}

function header(title: string, student: string, language: string): string {
  const name = student ? `<b>${escaped(student)}</b>` : '<span class="blank"></span>';
  return `<header><h1>${escaped(title)}</h1><p>${say(language, 'student')}: ${name}</p></header>`;
}

function sheet({ title, intro, svg, sections = [] }: Worksheet, student: string, language: string) {
  const picture = svg && `<img alt="${say(language, 'picture')}" src="${svg_address(svg)}">`;
  const blanks =
    sections.length > 0
      ? `<div class="tables">${sections.map((section) => table(section, false)).join('')}</div>`
      : `<div class="room">${say(language, 'room')}</div>`;
  return `<article class="sheet" lang="${language}">${header(title, student, language)}<p class="intro">${escaped(intro)}</p>${picture}${blanks}</article>`;
}

function key({ title, sections = [] }: Worksheet, student: string, language: string): string {
  if (sections.length === 0) return '';
  const top = header(`${say(language, 'key')}: ${title}`, student, language);
  return `<article class="key" lang="${language}">${top}${sections.map((section) => table(section, true)).join('')}</article>`;
}

export interface Exercise {
  language: 'en' | 'ko';
  worksheet(student: string): Promise<Worksheet>;
}

export async function worksheets_html(exercises: Exercise[], students: string[]): Promise<string> {
  const [sheets, keys]: string[][] = [[], []];
  for (const student of students) {
    for (const exercise of exercises) {
      const worksheet = await exercise.worksheet(student);
      sheets.push(sheet(worksheet, student, exercise.language));
      keys.push(key(worksheet, student, exercise.language));
    }
  }
  const { language } = exercises[0];
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${say(language, 'worksheets')}</title>
<style>${STYLE}</style>
${[...sheets, ...keys].filter(Boolean).join('\n')}
</html>
`;
}
