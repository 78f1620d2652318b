import { packagePath } from '../../../host/package.ts';
import type { Processor } from './processor.ts';

const EMPTY_LIBM = packagePath('toolchains/runtime/board/picolibc');

/** What the 32-bit processors have in common. */
export const WITH_PICOLIBC = {
  pointerSize: 4,
  dataOffset: 0,
  registersEnd: 0,
  untouchedFrames: 2,
  resumesAfterWatchpoint: true,
  hasFiles: true,
  pageSize: 4096,
  loadOption: '-kernel',
  optionsByHand: ['-semihosting'],
  linking: {
    script: 'board.ld',
    compileFlags: ['-ftls-model=local-exec'],
    clangFlags: [],
    libraries: { freestanding: ['-lgcc'], hosted: [`-L${EMPTY_LIBM}`, '-lc', '-lgcc'] },
  },
} satisfies Partial<Processor>;
