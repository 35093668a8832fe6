// A SCORM 1.2 package: pages, their files, and the manifest that lists them.
import { strToU8, zipSync } from 'fflate';
import { escaped } from '../scene/link.ts';
import { digest } from '../scene/scene_form.ts';

/** The manifest's schema allows no more. */
const LONGEST_TITLE = 200;

/** Where a packed page has the element's files. */
export const PLAYGROUND_FOLDER = 'playground';
/** In this order, so that each exercise has its student before it starts. */
export const SCORM_SCRIPTS = ['scorm.js', 'cluster-playground.classic.js']
  .map((name) => `<script defer src="${PLAYGROUND_FOLDER}/${name}"></script>`)
  .join('');

export interface Course {
  title: string;
  /** Each is one of the `files`, and has a score of its own in the LMS. */
  pages: { path: string; title: string }[];
  files: Record<string, Uint8Array>;
}

function title_code(title: string): string {
  // XML has no way to write most control characters.
  const letters = [...title.replace(/[\p{Cc}\p{Cs}\ufffe\uffff\s]+/gu, ' ').trim()];
  return `<title>${escaped(letters.slice(0, LONGEST_TITLE).join(''))}</title>`;
}

function manifest({ title, pages, files }: Course): string {
  const href = (path: string) => `href="${path.split('/').map(encodeURIComponent).join('/')}"`;
  const items = pages.map(
    (page, i) =>
      `      <item identifier="item-${i}" identifierref="page-${i}">${title_code(page.title)}</item>`,
  );
  const resources = pages.map(
    ({ path }, i) =>
      `    <resource identifier="page-${i}" type="webcontent" adlcp:scormtype="sco" ${href(path)}>
      <file ${href(path)}/>
      <dependency identifierref="shared"/>
    </resource>`,
  );
  const shared = Object.keys(files)
    .filter((path) => !pages.some((page) => page.path === path))
    .map((path) => `      <file ${href(path)}/>`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="cluster-playground-${digest(title) >>> 0}" version="1"
          xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
          xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      ${title_code(title)}
${items.join('\n')}
    </organization>
  </organizations>
  <resources>
${resources.join('\n')}
    <resource identifier="shared" type="webcontent" adlcp:scormtype="asset">
${shared.join('\n')}
    </resource>
  </resources>
</manifest>
`;
}

/** The bytes of its zip file. A browser's page cannot spare the time to compress them. */
export function scorm_package(course: Course, level: 0 | 6): Uint8Array<ArrayBuffer> {
  return zipSync({ ...course.files, 'imsmanifest.xml': strToU8(manifest(course)) }, { level });
}
