import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Steps } from './steps.ts';

export interface NinjaTarget {
  /** The name by which Ninja knows the target, which for a file is its path from the tree. */
  name: string;
  file: string;
  rule: string;
}

export async function listTargets(
  steps: Steps,
  ninja: string,
  build: string,
): Promise<NinjaTarget[]> {
  const targets: NinjaTarget[] = [];
  await steps.readLines([ninja, '-t', 'targets', 'all'], build, (line) => {
    const [, name, rule] = /^(.+): (\S+)$/.exec(line) ?? [];
    if (name && rule) targets.push({ name, rule, file: path.resolve(build, name) });
  });
  return targets;
}

/**
 * Makes Ninja forget which headers were read for any objects but these. It would make those headers
 * first, and so hide a dependency that the project has not declared.
 */
export async function forgetOtherHeaders(
  steps: Steps,
  ninja: string,
  build: string,
  objects: string[],
): Promise<void> {
  const file = `${build}/.ninja_kept`;
  const edges = objects.map(
    (object) => `build ${path.relative(build, object).replace(/[$ :]/g, '$$$&')}: kept\n`,
  );
  writeFileSync(file, `rule kept\n  command = false\n  deps = gcc\n${edges.join('')}`);
  await steps.readLines([ninja, '-f', file, '-t', 'recompact'], build, () => {});
  rmSync(file);
}

/** Whether the rule, as CMake or Meson names it, links a program. */
export const isProgram = ({ name, rule }: NinjaTarget): boolean =>
  /_EXECUTABLE_LINKER__/.test(rule) ||
  (/^(?!STATIC)\w+_LINKER(?:_RSP)?$/.test(rule) && !/\.so(?:\.\d+)*$/.test(name));

/** Meson has rules of their own for the targets with `native: true`. */
export const isLinkedForHost = ({ rule }: NinjaTarget): boolean => /_LINKER_FOR_BUILD/.test(rule);

export const isObject = ({ rule }: NinjaTarget): boolean => /_COMPILER/.test(rule);

/** Asks for a dry run of a command that builds. Any other answer than the usual one counts as work. */
export const hasNoWork = async (steps: Steps, command: string[], build: string): Promise<boolean> =>
  (await steps.ask([...command, '-n'], build)) === 'ninja: no work to do.\n';
