// Builds, then runs the benchmark. Arguments choose rows.
import { run } from './shell.mjs';

run(process.execPath, ['tools/build.mjs']);
run(process.execPath, ['tests/bench/run.mjs', ...process.argv.slice(2)]);
