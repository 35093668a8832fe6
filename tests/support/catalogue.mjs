import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dist } from '../../tools/shell.mjs';

export const catalogue = JSON.parse(readFileSync(join(dist, 'catalogue.json'), 'utf8'));
