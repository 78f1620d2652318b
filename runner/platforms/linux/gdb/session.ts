import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Child } from '../../../host/process/child.ts';
import { now, within } from '../../../host/process/clock.ts';
import type { ProcessEnding } from '../../../host/process/ending.ts';
import { NO_GUESTS, readTrace, traceLogOf, type Trace } from '../../../host/process/tracer.ts';
import { removeTree, type Workspace } from '../../../host/process/workspace.ts';
import { Cancelled } from '../../../model/errors.ts';
import { endConfinement } from '../../confinement.ts';
import type { Launch } from '../../executor.ts';
import { startUnjudged, type StartOptions } from '../../start.ts';
import { Connection, StubError } from './connection.ts';
import { readAuxiliaryVector } from './queries.ts';
import { newSocketAddress } from '../../gdb/socket.ts';

const START_MS = 30_000;
/** How long qemu may take to end after its stub has closed the connection. */
export const DYING_MS = 1000;
/** After a socket's path, this makes qemu 10 run the program at once. */
const NO_WAITING = ',suspend=n';

export interface StubOptions extends Omit<StartOptions, 'cwd'> {
  /**
   * Lets the case run for this long before the debugger connects, which stops every thread without
   * a signal. A qemu that cannot do so gives a `CannotAttach` error.
   */
  attachAfterMs?: number;
  /** Signals that qemu may not catch. The case runs under the tracer, which diverts them. */
  diverts?: number[];
}

export class CannotAttach extends Error {}

/** A confined program was stopped. The message completes "a second run ...". */
export class WouldHaveSideEffect extends Error {}

/** A qemu process that waits for a debugger before it runs the case's first instruction. */
export interface WaitingStub {
  child: Child;
  socketPath: string;
  /** The signals that the option `diverts` has replaced so far. */
  diverted: () => Trace['diverted'];
}

export interface StubSession extends WaitingStub {
  stub: Connection;
  pid: number;
  auxiliaryVector: Uint8Array;
}

/** Starts the case with the gdb stub enabled, calls `work`, and kills the case when `work` ends. */
export async function withWaitingStub<T>(
  workspace: Workspace,
  launch: Launch,
  { attachAfterMs, diverts, ...options }: StubOptions,
  work: (listener: WaitingStub) => Promise<T>,
): Promise<T> {
  const place = newSocketAddress(workspace);
  const cwd = workspace.newFolder();
  const address = attachAfterMs === undefined ? place.path : place.path + NO_WAITING;
  const child = startUnjudged(workspace, diverting(launch, diverts), { ...options, cwd }, [
    '-g',
    address,
  ]);
  let ended: Promise<string | undefined> | undefined;
  function end(): Promise<string | undefined> {
    child.cancel();
    return (ended ??= child.finished.then(() =>
      launch.executor.isConfined ? endConfinement(traceLogOf(cwd)) : undefined,
    ));
  }
  try {
    // An older qemu takes the option for a part of the path.
    await untilListening(child, [place.path, address]);
    if (address !== place.path && existsSync(address)) throw new CannotAttach();
    if (attachAfterMs !== undefined) await endingWithin(child, attachAfterMs);
    const diverted = (): Trace['diverted'] => (diverts ? readTrace(traceLogOf(cwd)).diverted : []);
    return await work({ child, socketPath: place.path, diverted });
  } catch (error) {
    const stopped = await end();
    if (workspace.isCancelled) throw new Cancelled();
    throw stopped ? new WouldHaveSideEffect(stopped) : error;
  } finally {
    await end();
    place.release();
    removeTree(cwd);
  }
}

function diverting(launch: Launch, diverts: number[] | undefined): Launch {
  if (!diverts) return launch;
  const guestRules = { ...(launch.executor.guestRules ?? NO_GUESTS), diverts: diverts.map(String) };
  return { ...launch, executor: { ...launch.executor, guestRules } };
}

/** Like `withWaitingStub`, but also connects to the stub and passes `work` the connection. */
export function withStubSession<T>(
  workspace: Workspace,
  launch: Launch,
  work: (session: StubSession) => Promise<T>,
  options: StubOptions = {},
): Promise<T> {
  return withWaitingStub(workspace, launch, options, async (waiting) => {
    const { child, socketPath } = waiting;
    const stub = new Connection(await connectTo(socketPath));
    // A forked child of the case may keep the socket open after qemu has ended.
    void child.finished.then(() => stub.close());
    try {
      // Until the target description has been requested, qemu sends POWER's registers in an older
      // layout, or aborts.
      await stub.request('qXfer:features:read:target.xml:0,100');
      const auxiliaryVector = await readAuxiliaryVector(stub);
      return await work({ ...waiting, stub, pid: child.pid ?? 0, auxiliaryVector });
    } finally {
      // Kill the case first, because it would resume once the debugger disconnects.
      child.cancel();
      stub.close();
    }
  });
}

/** Waits for the process to end. Returns undefined if it is still running after that time. */
export const endingWithin = async (child: Child, ms: number): Promise<ProcessEnding | undefined> =>
  (await within(ms, child.finished))?.ending;

async function untilListening(child: Child, socketPaths: string[]): Promise<void> {
  const deadline = now() + START_MS;
  // The supervisor may report the process id after the socket has appeared, so wait for both.
  while (child.pid === undefined || !socketPaths.some(existsSync)) {
    const ended = await Promise.race([child.finished, sleep(2)]);
    if (ended) {
      const said = ended.stderr.text().trim().split('\n')[0];
      throw new StubError(
        `the emulator ended before its gdb stub started${said ? `: ${said}` : ''}`,
      );
    }
    if (now() > deadline) throw new StubError('the emulator did not start its gdb stub');
  }
}

/** Connects with retries, because the socket's file appears a moment before qemu listens on it. */
export async function connectTo(socketPath: string): Promise<Socket> {
  for (let attempt = 0; attempt < 10; attempt++) {
    const socket = connect(socketPath);
    const isConnected = await once(socket, 'connect').then(
      () => true,
      () => false,
    );
    if (isConnected) return socket;
    await sleep(2 ** attempt);
  }
  throw new StubError('cannot connect to the gdb stub');
}
