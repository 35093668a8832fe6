// Writes docs/reference.md from the last build.
import { writeFileSync } from 'node:fs';
import { REFERENCE, reference_page } from './page.mjs';

writeFileSync(REFERENCE, reference_page());
