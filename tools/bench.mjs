// Builds, then runs the benchmark. Arguments choose rows.
import { run } from './shell.mjs';
import { set_up } from './toolchain.mjs';

set_up();
run(process.execPath, ['tools/build.mjs']);
run(process.execPath, ['tests/bench/run.mjs', ...process.argv.slice(2)]);
