import { readFileSync } from 'node:fs';
import { UserError } from '../../model/errors.ts';
import { which } from './which.ts';

let ownLimit: { soft: number; hard: number; prlimit: string | undefined } | undefined;

function readOwnLimit(): NonNullable<typeof ownLimit> {
  const limits = readFileSync('/proc/self/limits', 'utf8');
  const [, soft, hard] = /^Max core file size +(\w+) +(\w+)/m.exec(limits) ?? [];
  const bytes = (text?: string): number => (text === 'unlimited' ? Infinity : Number(text));
  const prlimit = which('prlimit') ?? which('/usr/bin/prlimit');
  return { soft: bytes(soft), hard: bytes(hard), prlimit };
}

/** Wraps the command, if necessary, so that a crash writes a core file of at most `bytes`. */
export function withCoreLimit(command: readonly string[], bytes: number): readonly string[] {
  ownLimit ??= readOwnLimit();
  const limit = Math.min(bytes, ownLimit.hard);
  if (limit === ownLimit.soft) return command;
  if (ownLimit.prlimit) return [ownLimit.prlimit, `--core=${limit}:`, '--', ...command];
  if (ownLimit.soft === 0) return command;
  throw new UserError('prlimit is missing, so crashes would leave core files. Install util-linux.');
}
