// A static file server on loopback.
import { createServer } from 'node:http';
import sirv from 'sirv';

/**
 * @param {string} folder
 * @param {number} port if it is taken, any free one serves instead
 * @returns {Promise<{server: import('node:http').Server, address: string}>}
 */
export function serve(folder, port) {
  const server = createServer(sirv(folder, { dev: true }));
  return new Promise((resolve) => {
    server.once('error', () => server.listen(0, '127.0.0.1'));
    server.listen(port, '127.0.0.1', () => {
      const bound = /** @type {import('node:net').AddressInfo} */ (server.address());
      resolve({ server, address: `http://127.0.0.1:${bound.port}/` });
    });
  });
}
