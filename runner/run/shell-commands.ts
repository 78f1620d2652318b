import path from 'node:path';
import { commandWithCpu } from '../execute/find-executor.ts';
import { argumentFor } from '../host/files/paths.ts';
import type { Launch } from '../execute/executor.ts';
import type { Settings } from '../model/settings.ts';
import { escapePattern, joinWords } from '../model/text/words.ts';
import type { Runnable } from '../plan/job.ts';
import type { Selected } from '../plan/select.ts';

export function launchOf(
  { variant, options, emulator }: Runnable,
  program: string,
  settings: Settings,
): Launch {
  return {
    tuple: variant.tuple,
    emulator: commandWithCpu(emulator, variant.cpu ?? options.cpu),
    isQemu: emulator.isQemu,
    program,
    args: options.args,
    env: Object.fromEntries(options.env),
    stdin: options.stdin,
    timeoutMs: options.timeoutMs ?? settings.timeoutMs,
  };
}

/** Shell commands that do by hand, in the project root, what kit-rt did. */
export function commandsOf(job: Runnable, settings: Settings): string[] {
  const { emulator, args } = launchOf(job, './program', settings);
  const { env, stdinFile } = job.options;
  const run = joinWords([
    'env',
    '-i',
    ...env.map((pair) => pair.join('=')),
    ...emulator,
    './program',
    ...args,
  ]);
  const input =
    stdinFile === undefined ? '' : ` < ${joinWords([path.relative(settings.root, stdinFile)])}`;
  return [...job.build.commands().map(joinWords), run + input];
}

export function rerunCommandOf({ testCase, variant }: Selected, { cwd, rerun }: Settings): string {
  const { tuple, opt, cc, cpu } = variant;
  const file = argumentFor(cwd, testCase.file);
  const isElsewhere = testCase.isBundled && file !== testCase.id + path.extname(file);
  return joinWords([
    ...rerun.command,
    'test',
    ...(isElsewhere ? ['--bundled', '--filter', `^${escapePattern(testCase.id)}$`] : [file]),
    '--tuple',
    tuple.name,
    '--opt',
    opt,
    ...(cc === undefined ? [] : ['--cc', cc]),
    ...(cpu === undefined ? [] : ['--cpu', cpu]),
    ...rerun.flags,
  ]);
}
