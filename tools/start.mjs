// Builds, then serves the playground. PORT chooses the port.
import { dist, run } from './shell.mjs';
import { set_up } from './toolchain.mjs';

set_up();
run(process.execPath, ['tools/build.mjs']);
// This needs the npm packages that the build installs.
const { serve } = await import('./serve.mjs');
const { address } = await serve(dist, Number(process.env.PORT ?? 8080));
console.log(`Cluster Playground is at ${address}`);
