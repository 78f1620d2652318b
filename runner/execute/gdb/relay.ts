import { once } from 'node:events';
import { createServer } from 'node:net';
import type { Workspace } from '../../host/process/workspace.ts';
import { connectTo, type WaitingStub } from './session.ts';
import { newSocketAddress } from './socket.ts';

/** What gdb sends, between packets, for Ctrl-C. */
const BREAK = /^[+-]*\x03+$/;

/**
 * Runs `work` with a socket that relays between gdb and the stub. qemu-user does not read its
 * socket while the case runs, so the relay turns gdb's interrupt request into a SIGINT.
 */
export async function withRelay<T>(
  workspace: Workspace,
  { child, socketPath }: WaitingStub,
  work: (socketPath: string) => Promise<T>,
): Promise<T> {
  const stub = (await connectTo(socketPath)).on('error', () => {});
  const place = newSocketAddress(workspace);
  const server = createServer((gdb) => {
    gdb.on('error', () => {}).on('close', () => stub.destroy());
    stub.on('close', () => gdb.end()).pipe(gdb);
    gdb.on('data', (chunk: Buffer) => {
      const text = chunk.toString('latin1');
      stub.write(BREAK.test(text) ? text.replaceAll('\x03', '') : chunk);
      if (BREAK.test(text)) child.signal('SIGINT');
    });
  });
  try {
    await once(server.listen(place.path), 'listening');
    return await work(place.path);
  } finally {
    server.close();
    stub.destroy();
    place.release();
  }
}
