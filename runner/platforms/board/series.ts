// Runs one program after another in the same qemu. Before each, flash is rewritten, RAM is cleared and
// the machine is reset. A program that touches anything else is stopped, and gets a qemu of its own.
import { truncateSync, writeFileSync } from 'node:fs';
import { Slots } from '../../host/process/slots.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { Cancelled } from '../../model/errors.ts';
import type { Board } from '../../model/tuple.ts';
import {
  NeedsOwnEmulator,
  type ExecuteOptions,
  type Execution,
  type Executor,
  type Launch,
} from '../executor.ts';
import { boardOf, machineCommand, UNDER_STUB } from './emulator-command.ts';
import { endOf, isWithin, regionBetween, type Firmware } from './firmware.ts';
import type { Guard } from './guards.ts';
import { firmwareOf, runLoaded } from './run.ts';
import { BoardSession } from './session.ts';
import { BoardStub, EmulatorEnded } from './stub.ts';

const RESET = `qRcmd,${Buffer.from('system_reset').toString('hex')}`;
/** qemu takes this question for the first of a new gdb, and drops every breakpoint and watchpoint. */
const DISARM = '?';
const LAST_ADDRESS = 2 ** 32 - 1;
const IDLE_MS = 1000;

/** Leaves the program only its RAM, and its flash to read. No reset is trusted to undo the rest. */
function sealOf({ flash, ram }: Board): Guard[] {
  const outside = [
    regionBetween(0, flash.start),
    regionBetween(endOf(flash), ram.start),
    regionBetween(endOf(ram), LAST_ADDRESS),
  ].filter(({ size }) => size > 0);
  return [
    ...outside.map((region): Guard => ({ ...region, kind: 'seal', access: 'either' })),
    { ...flash, kind: 'seal', access: 'write' },
  ];
}

/** The bytes of flash from its start, or undefined if the program stores something elsewhere. */
function flashImageOf({ bytes, segments }: Firmware, { flash }: Board): Buffer | undefined {
  const stored = segments
    .filter(({ size }) => size > 0)
    .map(({ loadAddress, offset, size }) => ({ start: Number(loadAddress), offset, size }));
  if (!stored.every((part) => isWithin(flash, part.start) && endOf(part) <= endOf(flash)))
    return undefined;
  const image = Buffer.alloc(Math.max(...stored.map(endOf)) - flash.start);
  for (const { start, offset, size } of stored)
    bytes.copy(image, start - flash.start, offset, offset + size);
  return image;
}

class ReusedBoard {
  readonly stub: BoardStub;
  idleTimer: NodeJS.Timeout | undefined;
  #flashUsed = 0;

  constructor(workspace: Workspace, launch: Launch) {
    const { ram } = boardOf(launch.tuple);
    const zeros = workspace.newPath();
    writeFileSync(zeros, '');
    truncateSync(zeros, ram.size);
    // qemu loads this file anew at each reset. In its options, a comma is written twice.
    const clearing = `loader,file=${zeros.replaceAll(',', ',,')},addr=${ram.start},force-raw=on`;
    this.stub = new BoardStub(workspace, [
      ...machineCommand(launch),
      ...UNDER_STUB,
      '-device',
      clearing,
    ]);
  }

  async load(image: Buffer, { flash }: Board): Promise<boolean> {
    const overwritten = Buffer.concat([image], Math.max(image.length, this.#flashUsed));
    this.#flashUsed = image.length;
    const [, isWritten, reply] = await Promise.all([
      this.stub.request(DISARM),
      this.stub.write(flash.start, overwritten),
      this.stub.request(RESET),
    ]);
    return isWritten && reply === 'OK';
  }
}

/** Gives a `run` for the programs of one tuple. It keeps a board for each core. */
export function runOnReusedBoards(): Executor['run'] {
  const idle: ReusedBoard[] = [];
  let turns: Slots | undefined;

  function keep(board: ReusedBoard): void {
    idle.push(board);
    board.idleTimer = setTimeout(() => {
      idle.splice(idle.indexOf(board), 1);
      void board.stub.close();
    }, IDLE_MS).unref();
  }

  async function run(
    workspace: Workspace,
    launch: Launch,
    options: ExecuteOptions,
  ): Promise<Execution> {
    const [firmware, map] = [firmwareOf(launch), boardOf(launch.tuple)];
    const image = 'outcome' in firmware ? undefined : flashImageOf(firmware, map);
    if (!image || 'outcome' in firmware) throw new NeedsOwnEmulator({ isLasting: true });
    const board = idle.pop() ?? new ReusedBoard(workspace, launch);
    const { stub } = board;
    clearTimeout(board.idleTimer);
    let isSound = false;
    try {
      if (!(await board.load(image, map))) throw new NeedsOwnEmulator({ isLasting: false });
      options.queue?.onStart?.();
      const session = new BoardSession(stub, launch, firmware, {
        ...options,
        lateGuards: sealOf(map),
      });
      const { execution, ending } = await runLoaded({ stub, firmware, session }, launch, options);
      const isSealedOff = ending.kind === 'crashed' && ending.guard !== undefined;
      isSound = ending.kind === 'exited' || isSealedOff;
      if (ending.kind === 'not-run') throw new NeedsOwnEmulator({ isLasting: false });
      if (isSealedOff) throw new NeedsOwnEmulator({ isLasting: true });
      return execution;
    } catch (error) {
      if (!(error instanceof EmulatorEnded)) throw error;
      throw workspace.isCancelled ? new Cancelled() : new NeedsOwnEmulator({ isLasting: false });
    } finally {
      if (isSound) keep(board);
      else await stub.close();
    }
  }

  return (workspace, launch, options) => {
    // A job that is not queued holds a slot of its own.
    if (!options.queue?.sharedCores) return run(workspace, launch, options);
    turns ??= new Slots(options.queue.sharedCores);
    return turns.use('run', () => run(workspace, launch, options));
  };
}
