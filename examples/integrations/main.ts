import type { AddressInfo } from 'node:net';
import { createFlockServer } from './node-server';

const server = createFlockServer(1).listen(0, '127.0.0.1', () => {
  console.log(`The flock is at http://127.0.0.1:${(server.address() as AddressInfo).port}/. Ctrl+C ends it.`);
});
