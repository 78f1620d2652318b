import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { signalNameOf } from '../../../host/process/ending.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import { hasThreadInStub, hostThreads, interruptThread } from '../../threads.ts';
import { digitsOfSignal, isSameSignal } from './gdb-signals.ts';
import { encodePacket, eventOf } from '../../gdb/packets.ts';
import { connectTo, DYING_MS, endingWithin, type WaitingStub } from './session.ts';
import { newSocketAddress } from '../../gdb/socket.ts';

/** What gdb sends, between packets, for Ctrl-C. */
const BREAK = /^[+-]*\x03+$/;
/** A packet that reports a stop. qemu writes each packet whole, and escapes any `$` inside one. */
const STOP_PACKET = /\$(T[0-9a-f]{2}thread:[^#]*)#../g;
const INTERRUPT_ATTEMPTS = 25;
/** A packet that makes gdb print a line while it waits for a stop. */
const CANNOT_STOP = encodePacket(
  `O${Buffer.from(
    'kit-rt: the case blocks every signal that could stop it. Press Ctrl-C again to give it up, and use a breakpoint.\n',
  ).toString('hex')}`,
);

/**
 * Runs `work` with a socket that relays between gdb and the stub. qemu-user does not read its
 * socket while the case runs, and does not catch every signal. The relay therefore stops the case
 * with a signal that qemu does catch, and tells gdb of the one that it stands for.
 */
export async function withRelay<T>(
  workspace: Workspace,
  waiting: WaitingStub,
  work: (socketPath: string) => Promise<T>,
): Promise<T> {
  const stub = (await connectTo(waiting.socketPath)).on('error', () => {});
  const place = newSocketAddress(workspace);
  const server = createServer((gdb) => relay(gdb, stub, waiting));
  try {
    await once(server.listen(place.path), 'listening');
    return await work(place.path);
  } finally {
    server.close();
    stub.destroy();
    place.release();
  }
}

function relay(gdb: Socket, stub: Socket, waiting: WaitingStub): void {
  const standIns = new StandIns(waiting);
  gdb.on('error', () => {}).on('close', () => stub.destroy());
  gdb.setEncoding('latin1').on('data', (text: string) => {
    const isBreak = BREAK.test(text);
    stub.write(isBreak ? text.replaceAll('\x03', '') : text, 'latin1');
    if (isBreak) void standIns.interrupt().then((isDone) => isDone || gdb.write(CANNOT_STOP));
  });
  stub.setEncoding('latin1').on('data', (text: string) => {
    const told = text.replace(STOP_PACKET, (_, stop: string) =>
      encodePacket(standIns.reveal(stop)),
    );
    gdb.write(told, 'latin1');
  });
  // If a signal kills qemu unannounced, gdb would say only that the connection was closed.
  stub.on('close', () => {
    void endingWithin(waiting.child, DYING_MS).then((ending) =>
      gdb.end(
        ending?.kind === 'signalled' ? encodePacket(`X${digitsOfSignal(ending.signal)}`) : '',
      ),
    );
  });
}

/** Keeps track of the signals that were sent in place of others. */
class StandIns {
  readonly #waiting: WaitingStub;
  /** The signal that each thread has been sent for Ctrl-C, until it stops for it. */
  readonly #interrupts = new Map<number | undefined, string>();
  /** The indexes of the diverted signals that gdb has been told of. */
  readonly #told = new Set<number>();

  constructor(waiting: WaitingStub) {
    this.#waiting = waiting;
  }

  /** Stops one thread for Ctrl-C, a running one if possible. Returns false if none can be stopped. */
  async interrupt(): Promise<boolean> {
    const pid = this.#waiting.child.pid ?? 0;
    // qemu itself blocks every signal for a moment in some system calls.
    for (let attempt = 0; attempt < INTERRUPT_ATTEMPTS; attempt++) {
      const threads = hostThreads(pid).filter((one) => one.usableSignal);
      const thread = threads.find(({ isRunning }) => isRunning) ?? threads[0];
      if (thread?.usableSignal && interruptThread(thread)) {
        this.#interrupts.set(thread.tid, signalNameOf(thread.usableSignal));
        return true;
      }
      if (hasThreadInStub(pid)) return true;
      await sleep(20);
    }
    return false;
  }

  /** Rewrites the report of a stop, if its signal stands for another. */
  reveal(stop: string): string {
    const event = eventOf(stop);
    const signal = event?.kind === 'stopped' && this.#takeMeantSignal(event.tid, event.signal);
    return signal ? `T${digitsOfSignal(signal)}${stop.slice(3)}` : stop;
  }

  #takeMeantSignal(tid: number | undefined, number: number): string | undefined {
    const interrupt = this.#interrupts.get(tid);
    if (interrupt && isSameSignal(number, interrupt)) {
      this.#interrupts.delete(tid);
      return 'SIGINT';
    }
    if (!isSameSignal(number, 'SIGQUIT')) return undefined;
    const diverted = this.#waiting.diverted();
    const index = diverted.findIndex((one, at) => one.tid === tid && !this.#told.has(at));
    this.#told.add(index);
    return diverted[index]?.signal;
  }
}
