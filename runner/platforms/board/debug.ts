// kit-rt stands between gdb and the board's stub, and serves the program as it does in a test.
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { Workspace } from '../../host/process/workspace.ts';
import { undefinedOn, UserError } from '../../model/errors.ts';
import { copyData } from '../copy-data.ts';
import type { Launch } from '../executor.ts';
import { encodePacket, PacketReader } from '../gdb/packets.ts';
import { newSocketAddress } from '../gdb/socket.ts';
import { attachGdb, requireGdb } from '../gdb/terminal.ts';
import type { GdbSession } from '../platform.ts';
import { servedCommand } from './emulator-command.ts';
import { firmwareOf } from './run.ts';
import { BoardSession } from './session.ts';
import { BoardStub, EmulatorEnded } from './stub.ts';

/** gdb's numbers for the signals of a board's faults. */
const GDB_SIGNALS: Record<string, string> = {
  SIGILL: '04',
  SIGTRAP: '05',
  SIGABRT: '06',
  SIGFPE: '08',
  SIGBUS: '0a',
  SIGSEGV: '0b',
  SIGSYS: '0c',
};

const consoleLine = (text: string): string =>
  `O${Buffer.from(`kit-rt: ${text}\n`).toString('hex')}`;

/** Answers gdb's packets. Most go to the stub as they are. */
class BoardRelay {
  readonly #stub: BoardStub;
  readonly #session: BoardSession;
  /** The program has had a fault, of this signal. It can be examined, and dies when it is resumed. */
  #fatalSignal: string | undefined;
  #isInterrupted = false;
  /** The addresses of gdb's own breakpoints, which may coincide with the session's. */
  readonly #breakpoints = new Set<number>();

  constructor(stub: BoardStub, session: BoardSession) {
    this.#stub = stub;
    this.#session = session;
  }

  interrupt(): void {
    this.#isInterrupted = true;
    this.#stub.interrupt();
  }

  async repliesTo(packet: string): Promise<string[]> {
    if (/^(?:[csCS]|vCont;)/.test(packet)) return this.#resume(packet);
    // The stub would let the program run on with nobody to serve it, or end qemu with no reply.
    if (/^(?:D|vKill)/.test(packet)) return ['OK'];
    if (packet === 'k') return [];
    const [, letter, address = ''] = /^([Zz])[01],([\da-f]+)/.exec(packet) ?? [];
    if (letter) this.#breakpoints[letter === 'Z' ? 'add' : 'delete'](parseInt(address, 16));
    const reply = await this.#stub.request(packet);
    // This question of gdb's makes qemu drop every breakpoint.
    if (packet === '?') await this.#session.arm();
    return [reply];
  }

  async #resume(first: string): Promise<string[]> {
    if (this.#fatalSignal) return [`X${this.#fatalSignal}`];
    const isStep = /^(?:vCont;)?s/i.test(first);
    this.#isInterrupted = false;
    for (let packet = first; ;) {
      const stop = await this.#stub.request(packet);
      const event = await this.#session.examine(
        stop,
        (pc) => isStep || this.#isInterrupted || this.#breakpoints.has(pc),
      );
      if (event.kind === 'exited') return [`W${event.status.toString(16).padStart(2, '0')}`];
      if (event.kind === 'paused') return [stop];
      if (event.kind === 'crashed') {
        const { signal, cause = signal } = event.fault;
        this.#fatalSignal = GDB_SIGNALS[signal] ?? '06';
        const thread = /thread:[^;]+;/.exec(stop)?.[0] ?? '';
        return [consoleLine(cause), `T${this.#fatalSignal}${thread}`];
      }
      packet = isStep || this.#isInterrupted ? event.resume.replace('c', 's') : event.resume;
    }
  }
}

function serveGdb(gdb: Socket, relay: BoardRelay): void {
  const reader = new PacketReader();
  const answer = async (packet: string): Promise<void> => {
    gdb.write('+');
    const replies = (await relay.repliesTo(packet).catch(undefinedOn(EmulatorEnded))) ?? ['X06'];
    gdb.write(replies.map(encodePacket).join(''), 'latin1');
  };
  gdb.on('error', () => {});
  gdb.setEncoding('latin1').on('data', (text: string) => {
    if (/^[+-]*\x03+$/.test(text)) return relay.interrupt();
    for (const message of reader.push(text))
      if (message.kind === 'packet') void answer(message.text);
  });
}

export async function debugOnBoard(
  workspace: Workspace,
  launch: Launch,
  gdbSession: GdbSession,
): Promise<number> {
  const gdb = await requireGdb(workspace, launch.tuple);
  const firmware = firmwareOf(launch);
  if ('outcome' in firmware)
    throw new UserError(`${launch.program} has no symbols. Do not strip it.`);
  const folder = workspace.newFolder();
  if (launch.data) copyData(launch.data, folder);
  const stub = new BoardStub(workspace, servedCommand(launch));
  const session = new BoardSession(stub, launch, firmware, {
    folder,
    onOutput: gdbSession.onOutput,
  });
  const place = newSocketAddress(workspace);
  const server = createServer((socket) => serveGdb(socket, new BoardRelay(stub, session)));
  try {
    await once(server.listen(place.path), 'listening');
    const target = {
      program: launch.program,
      cwd: gdbSession.cwd,
      setUp: [],
      socketPath: place.path,
    };
    return await attachGdb(gdb, gdbSession, target);
  } finally {
    server.close();
    place.release();
    session.close();
    await stub.close();
  }
}
