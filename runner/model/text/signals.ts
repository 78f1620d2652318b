import { UserError } from '../errors.ts';
import { didYouMean } from './suggest.ts';

const NAMES = `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT
  XCPU XFSZ VTALRM PROF IO PWR SYS`
  .split(/\s+/)
  .map((name) => `SIG${name}`);

/**
 * Stands for any real-time signal. qemu renumbers them, so the host cannot tell which one it was.
 */
export const REAL_TIME_SIGNAL = 'SIGRT';

export function parseSignal(text: string): string {
  const name = `SIG${text.toUpperCase().replace(/^SIG/, '')}`;
  const known = [...NAMES, REAL_TIME_SIGNAL];
  if (known.includes(name)) return name;
  throw new UserError(`"${text}" is not a signal that ends a program. ${didYouMean(name, known)}`);
}
