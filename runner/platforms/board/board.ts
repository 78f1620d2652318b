import { languageOf } from '../../model/text/language.ts';
import type { Test } from '../../model/test.ts';
import type { Tuple } from '../../model/tuple.ts';
import type { Platform } from '../platform.ts';
import { debugOnBoard } from './debug.ts';
import { commandByHand } from './emulator-command.ts';
import { bareLibrary } from './libraries.ts';
import { processorOf } from './processors/processor.ts';
import { boardProgramParts } from './program-parts.ts';
import { runOnNewBoard } from './run.ts';
import { runOnReusedBoards } from './series.ts';
import { readBoardStack } from './stack-copy.ts';

/** Runs programs with no operating system under qemu-system, and serves them through its gdb stub. */
export const boardPlatform: Platform = {
  libc: bareLibrary,
  programParts: boardProgramParts,
  whyCannotRun,
  takesCpu: () => false,
  executorFor: (tuple, emulator) => ({
    emulator,
    commandByHand,
    reachesOnlyItsFolder: true,
    whyNoGuests: `${tuple.name} is a board, whose programs no script or build step can start`,
    run: runOnNewBoard,
    runInSeries: () =>
      Promise.resolve(
        processorOf(tuple).resetsWholly && !tuple.own ? runOnReusedBoards() : undefined,
      ),
  }),
  readThreads: readBoardStack,
  debug: debugOnBoard,
};

function whyCannotRun(tuple: Tuple, { mode, sources, invocation }: Test): string | undefined {
  const { name } = tuple;
  if (mode === 'freestanding') return undefined;
  if (sources.sanitizers?.includes('address'))
    return `AddressSanitizer needs Linux, and ${name} is a board`;
  if (sources.isDynamic) return `${name} is a board, and has no shared libraries`;
  if (sources.files.some((file) => languageOf(file) === 'c++'))
    return `${name} has no C++ library, so only freestanding C++ runs there`;
  if (invocation.data && !processorOf(tuple).hasFiles)
    return `the C library of ${name} has no files, so a case cannot read its "data"`;
  return undefined;
}
