import { read_catalogue } from '../../tools/catalogue.mjs';

export const catalogue = read_catalogue();
