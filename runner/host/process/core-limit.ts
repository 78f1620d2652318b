import { readFileSync } from 'node:fs';
import { UserError } from '../../model/errors.ts';
import { which } from './which.ts';

let own: { soft: number; hard: number; prlimit: string | undefined } | undefined;

function readOwnLimit(): NonNullable<typeof own> {
  const limits = readFileSync('/proc/self/limits', 'utf8');
  const [, soft, hard] = /^Max core file size +(\w+) +(\w+)/m.exec(limits) ?? [];
  const bytes = (text?: string): number => (text === 'unlimited' ? Infinity : Number(text));
  const prlimit = which('prlimit') ?? which('/usr/bin/prlimit');
  return { soft: bytes(soft), hard: bytes(hard), prlimit };
}

/** The command, made to write a core file of at most `bytes` if it crashes. */
export function withCoreLimit(command: readonly string[], bytes: number): readonly string[] {
  own ??= readOwnLimit();
  const limit = Math.min(bytes, own.hard);
  if (limit === own.soft) return command;
  if (own.prlimit) return [own.prlimit, `--core=${limit}:`, '--', ...command];
  if (own.soft === 0) return command;
  throw new UserError('prlimit is missing, so crashes would leave core files. Install util-linux.');
}
