// The workloads. Each file in rows/ exports a list of:
//   id, title
//   target   how many times faster than scikit-learn we aim to be
//   data()   the variables that every side gets, such as { X }
//   ours(variables)   our call; returns what is compared
//   setup    Python that is not timed, such as imports
//   theirs   Python that sets `result`
//   agree(ours, theirs, variables)   throws unless the results agree; by default they must be equal
import { pathToFileURL } from 'node:url';
import { files_under } from '../../tools/shell.mjs';

const files = files_under('tests/bench/rows', /\.mjs$/);
const modules = await Promise.all(files.map((file) => import(pathToFileURL(file))));

export const ROWS = modules.flatMap((module) => module.default);
