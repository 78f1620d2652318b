// Has a project's programs count what they run, and collects that after each test.
import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { ARCH_FOLDER } from '../../../build/compiler-flags.ts';
import {
  projectCoverageFlags,
  coverageDefines,
  coverageLinkFlags,
  wrapsWideAdd,
} from '../../../build/coverage-flags.ts';
import { namesIn, readBytes } from '../../../host/files/files.ts';
import type { TracedGuest } from '../../../host/process/tracer.ts';
import { removeTree, type Workspace } from '../../../host/process/workspace.ts';
import { groupBy } from '../../../model/collections.ts';
import { readTallies, type ProgramCounts } from '../../../platforms/tallies.ts';
import type { CrossTools } from '../../../toolchain/cross/cross-tools.ts';
import type { ToolRunner } from '../../../toolchain/tool-runner.ts';
import { usesLld, type UserFlags } from '../tools/compiler-scripts.ts';
import { compileForProject, type ExtendedFlags } from '../tools/project-object.ts';

const programCopiesIn = (folder: string): string => `${folder}/programs`;

/** Makes the folder to which the programs write, for as long as the run lasts. */
export function openTallies(workspace: Workspace, folder: string): void {
  mkdirSync(programCopiesIn(folder), { recursive: true });
  workspace.onClose(() => removeTree(folder));
}

const asCString = (text: string): string =>
  `"${Array.from(Buffer.from(text), (byte) => `\\${byte.toString(8)}`).join('')}"`;

export async function withCounting(
  toolRunner: ToolRunner,
  tools: CrossTools,
  flags: UserFlags,
  { tallies, toolsFolder }: Record<'tallies' | 'toolsFolder', string>,
): Promise<ExtendedFlags> {
  const { tuple } = tools;
  const object = `${toolsFolder}/tallies.o`;
  const bytes = await compileForProject(toolRunner, tools, 'project_tallies.c', [
    '-w',
    '-fno-stack-protector',
    `-I${ARCH_FOLDER}/${tuple.arch}`,
    ...coverageDefines(tuple),
    `-DKIT_TALLY_FOLDER=${asCString(tallies)}`,
  ]);
  const ldflags = [
    '-Xlinker',
    object,
    '-Wl,--wrap=_exit,--wrap=_Exit',
    ...coverageLinkFlags(tuple, usesLld(tools, flags)),
    ...flags.ldflags,
    ...(wrapsWideAdd(tuple) ? ['-latomic'] : []),
  ];
  return {
    flags: { ...flags, cflags: [...projectCoverageFlags(tuple), ...flags.cflags], ldflags },
    objects: { [object]: bytes },
  };
}

/** Takes the tallies of these programs out of the folder, and leaves those of other tests. */
export function takeCounts(folder: string, guests: TracedGuest[]): ProgramCounts[] {
  const byProcess = groupBy(namesIn(folder), (name) => parseInt(name, 16));
  const programs = new Map(guests.map(({ pid, program }) => [pid, program]));
  return [...programs].flatMap(([pid, program]) =>
    (byProcess.get(pid) ?? []).map((name) => {
      const tallies = readTallies(readBytes(`${folder}/${name}`));
      rmSync(`${folder}/${name}`);
      const file = `${programCopiesIn(folder)}/${path.extname(name).slice(1)}`;
      return { file, name: path.basename(program), ...tallies };
    }),
  );
}
