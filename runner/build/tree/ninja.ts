// Asks Ninja what a tree is made of.
import path from 'node:path';
import { isInside } from '../../host/files/paths.ts';

export interface BuildGraph {
  /** The files outside the tree that the build reads. Like all paths here, they are absolute. */
  inputs: string[];
  /** The files outside the tree that the configure step read. */
  configureInputs: string[];
  /** The files outside the tree that the build makes. */
  outputs: string[];
}

export interface NinjaTarget {
  /** The name by which Ninja knows the target, which for a file is its path from the tree. */
  name: string;
  file: string;
  rule: string;
}

/** Runs `ninja -t` with these words, and passes on each line that it prints. */
export type NinjaTool = (words: string[], onLine: (line: string) => void) => Promise<void>;

export async function targetsOf(tool: NinjaTool, build: string): Promise<NinjaTarget[]> {
  const targets: NinjaTarget[] = [];
  await tool(['targets', 'all'], (line) => {
    const [, name, rule] = /^(.+): (\S+)$/.exec(line) ?? [];
    if (name && rule) targets.push({ name, rule, file: path.resolve(build, name) });
  });
  return targets;
}

/** Whether the rule, as CMake or Meson names it, links a program. */
export const isProgram = ({ name, rule }: NinjaTarget): boolean =>
  /_EXECUTABLE_LINKER__/.test(rule) ||
  (/^(?!STATIC)\w+_LINKER(?:_RSP)?$/.test(rule) && !/\.so(?:\.\d+)*$/.test(name));

export async function graphOf(
  tool: NinjaTool,
  tree: string,
  build: string,
  targets: NinjaTarget[],
): Promise<BuildGraph> {
  const [read, configured] = [new Set<string>(), new Set<string>()];
  let isInInputs = false;
  await Promise.all([
    tool(['targets', 'rule'], (line) => read.add(line)),
    tool(['deps'], (line) => line.startsWith('    ') && read.add(line.slice(4))),
    tool(['query', 'build.ninja'], (line) => {
      if (!line.startsWith('    ')) isInInputs = line.startsWith('  input:');
      else if (isInInputs) configured.add(line.replace(/^ {4}(?:\|\|? )?/, ''));
    }),
  ]);
  const outside = (names: Iterable<string>): string[] =>
    [...new Set(Array.from(names, (name) => path.resolve(build, name)))].filter(
      (file) => !isInside(tree, file),
    );
  return {
    inputs: outside(read),
    configureInputs: outside(configured),
    outputs: outside(targets.filter(({ rule }) => rule !== 'phony').map(({ name }) => name)),
  };
}
