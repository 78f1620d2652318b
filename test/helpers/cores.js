import { readFileSync } from 'node:fs';
import { writesGuestCore } from '../../runner/platforms/linux/cores.ts';
import { tupleNamed } from './programs.js';

/** Whether the hard limit, which only root can raise, lets any process write a core. */
export const areCoresAllowed = !/^Max core file size +\w+ +0 /m.test(
  readFileSync('/proc/self/limits', 'utf8'),
);

/** Whether kit-rt reads this tuple's stacks from a core on this machine. */
export const hasCores = (tuple) => areCoresAllowed && writesGuestCore(tupleNamed(tuple));

/** With these variables, Node programs see the setting of a machine that pipes cores to a handler. */
export const PIPED_CORES = {
  NODE_OPTIONS: `--import=${new URL('piped-cores.js', import.meta.url).href}`,
};
