// Files as spreadsheets save them.
import { strToU8, zipSync } from 'fflate';

/** "번호,이름,키,몸무게", then 똠방, 철수, 영희, 민수 and 지우; 철수's weight is missing. */
export const CP949 = Buffer.from(
  'b9f8c8a32cc0ccb8a72cc5b02cb8f6b9abb0d40d0a312c8c63b9e62c3137302c36300d0a322cc3b6bcf62c3132302c0d0a332cbfb5c8f12c3132312c32350d0a342cb9cebcf62c3137322c36320d0a352cc1f6bfec2c3131392c32340d0a',
  'hex',
);

const NAMESPACE = 'http://schemas.openxmlformats.org';
const RELATION = `${NAMESPACE}/officeDocument/2006/relationships`;

function sheet_xml(rows, extra) {
  const cell = (value, at) =>
    typeof value === 'string'
      ? `<c r="${at}" t="inlineStr"><is><t>${value.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`
      : `<c r="${at}">${value === null ? '' : `<v>${value}</v>`}</c>`;
  const lines = rows.map(
    (row, i) =>
      `<row r="${i + 1}">${row.map((value, j) => cell(value, String.fromCharCode(65 + j) + (i + 1))).join('')}</row>`,
  );
  return `<worksheet xmlns="${NAMESPACE}/spreadsheetml/2006/main"><sheetData>${lines.join('')}${extra}</sheetData></worksheet>`;
}

/** An xlsx file of rows by sheet name. `extra` is XML to put after each sheet's rows. */
export function workbook(sheets, extra = '') {
  const each = (write) => Object.keys(sheets).map(write).join('');
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${NAMESPACE}/package/2006/content-types"/>`,
    '_rels/.rels': `<Relationships xmlns="${NAMESPACE}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    'xl/workbook.xml': `<workbook xmlns="${NAMESPACE}/spreadsheetml/2006/main" xmlns:r="${RELATION}"><sheets>${each((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="rId${i}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${NAMESPACE}/package/2006/relationships">${each((_, i) => `<Relationship Id="rId${i}" Type="${RELATION}/worksheet" Target="worksheets/sheet${i}.xml"/>`)}</Relationships>`,
  };
  for (const [i, rows] of Object.values(sheets).entries())
    parts[`xl/worksheets/sheet${i}.xml`] = sheet_xml(rows, extra);
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}
