// cvise has a clang of its own, which takes no flags. Unless it finds the target's headers, it drops
// every declaration that needs them, and its passes silently do nothing.
import { writeFileSync } from 'node:fs';
import { compileFlags } from '../../build/compiler-flags.ts';
import { askForSearchPath } from '../../build/driver/driver-jobs.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { languageOf } from '../../model/text/language.ts';
import type { Engine } from '../../run/engine.ts';
import { requestOf, type RunnableJob } from '../../sources/job.ts';
import { clangJobOf } from '../sanitized.ts';

/** In hosted mode, which is the only one that cvise has, these go on to the host's C library. */
const FORWARDING_HEADERS = ['stdint.h', 'limits.h', 'stdatomic.h'];

function freestandingShims(workspace: Workspace): string {
  const folder = workspace.newFolder();
  for (const name of FORWARDING_HEADERS)
    writeFileSync(
      `${folder}/${name}`,
      `#undef __STDC_HOSTED__\n#define __STDC_HOSTED__ 0\n#include_next <${name}>\n`,
    );
  return folder;
}

/** Lists the folders in which cvise must look for the job's headers. */
export async function headerFoldersOf(engine: Engine, failing: RunnableJob): Promise<string[]> {
  const { toolRunner, workspace } = engine;
  const job = await clangJobOf(engine, failing);
  const clang = job?.toolchain.compiler;
  if (!clang) return [];
  const { test } = job;
  const flags = compileFlags(requestOf(job), clang, toolRunner.root);
  const found = await askForSearchPath(toolRunner, clang, languageOf(test.file) ?? 'c', flags);
  return [
    ...(test.mode === 'freestanding' ? [freestandingShims(workspace)] : []),
    ...(found?.headerFolders ?? []).map((folder) => toolRunner.snapshot.locate(folder)),
  ];
}
