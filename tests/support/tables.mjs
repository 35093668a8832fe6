// Files as spreadsheets save them.
import { strToU8, zipSync } from 'fflate';

/** "번호,이름,키,몸무게", then 똠방, 철수, 영희, 민수 and 지우; 철수's weight is missing. */
export const CP949 = Buffer.from(
  'b9f8c8a32cc0ccb8a72cc5b02cb8f6b9abb0d40d0a312c8c63b9e62c3137302c36300d0a322cc3b6bcf62c3132302c0d0a332cbfb5c8f12c3132312c32350d0a342cb9cebcf62c3137322c36320d0a352cc1f6bfec2c3131392c32340d0a',
  'hex',
);

const NAMESPACE = 'http://schemas.openxmlformats.org';
const RELATION = `${NAMESPACE}/officeDocument/2006/relationships`;

/** The number formats that a cell `{ value, format }` can have, by their built-in numbers. */
const FORMATS = { 'm/d/yy': 14, 'h:mm:ss': 21, '[h]:mm:ss': 46 };
const STYLES = [0, ...Object.values(FORMATS)];

function cell_xml(cell, at) {
  if (typeof cell === 'string')
    return `<c r="${at}" t="inlineStr"><is><t>${cell.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`;
  const style = cell?.format ? ` s="${STYLES.indexOf(FORMATS[cell.format])}"` : '';
  return `<c r="${at}"${style}>${cell === null ? '' : `<v>${cell.value ?? cell}</v>`}</c>`;
}

function sheet_xml({ rows, merged = [], hidden_rows = [], hidden_column }, extra) {
  const lines = rows.map(
    (row, i) =>
      `<row r="${i + 1}"${hidden_rows.includes(i) ? ' hidden="1"' : ''}>${row.map((value, j) => cell_xml(value, String.fromCharCode(65 + j) + (i + 1))).join('')}</row>`,
  );
  const columns = hidden_column
    ? `<cols><col min="${hidden_column + 1}" max="${hidden_column + 1}" hidden="1"/></cols>`
    : '';
  const merges = merged.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return `<worksheet xmlns="${NAMESPACE}/spreadsheetml/2006/main">${columns}<sheetData>${lines.join('')}${extra}</sheetData>${merges && `<mergeCells>${merges}</mergeCells>`}</worksheet>`;
}

/**
 * An xlsx file of sheets by name. Each is its rows, or `{ rows, merged, hidden_rows, hidden_column,
 * hidden }`, or `{ chart: true }`. `extra` is XML to put after each sheet's rows.
 */
export function workbook(given, extra = '') {
  const sheets = Object.entries(given).map(([name, sheet], i) => {
    const kind = sheet.chart ? 'chartsheet' : 'worksheet';
    const path = `${kind}s/sheet${i}.xml`;
    return { name, i, kind, path, ...(Array.isArray(sheet) ? { rows: sheet } : sheet) };
  });
  const each = (write) => sheets.map(write).join('');
  const main = `xmlns="${NAMESPACE}/spreadsheetml/2006/main"`;
  const type = (path, kind) =>
    `<Override PartName="/xl/${path}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${NAMESPACE}/package/2006/content-types">${type('workbook.xml', 'sheet.main')}${type('styles.xml', 'styles')}${each(({ path, kind }) => type(path, kind))}</Types>`,
    '_rels/.rels': `<Relationships xmlns="${NAMESPACE}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${RELATION}"><sheets>${each(({ name, i, hidden }) => `<sheet name="${name}" sheetId="${i + 1}"${hidden ? ' state="hidden"' : ''} r:id="rId${i}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships xmlns="${NAMESPACE}/package/2006/relationships">${each(({ i, kind, path }) => `<Relationship Id="rId${i}" Type="${RELATION}/${kind}" Target="${path}"/>`)}</Relationships>`,
    'xl/styles.xml': `<styleSheet ${main}><cellXfs>${STYLES.map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
  };
  for (const sheet of sheets)
    parts[`xl/${sheet.path}`] = sheet.chart ? `<chartsheet ${main}/>` : sheet_xml(sheet, extra);
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]))),
  );
}
