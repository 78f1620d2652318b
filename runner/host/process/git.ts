import { existsSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../model/collections.ts';
import { nearestFolder } from '../files/paths.ts';
import { which } from './which.ts';
import type { Workspace } from './workspace.ts';

export const repositoryOf = (folder: string): string | undefined =>
  nearestFolder(folder, (one) => existsSync(`${one}/.git`));

/** Asks git which of these files it tracks. Where it is missing or refuses, the answer is none. */
export async function trackedByGit(workspace: Workspace, files: string[]): Promise<Set<string>> {
  const tracked = new Set<string>();
  for (const [repository, own] of groupBy(
    files,
    (file) => repositoryOf(path.dirname(file)) ?? '',
  )) {
    const git = repository && which('git');
    if (!git) continue;
    const chunks: Buffer[] = [];
    await workspace.run([git, 'ls-files', '-z'], {
      cwd: repository,
      onStdout: (chunk) => chunks.push(chunk),
    });
    const names = new Set(['.git', ...Buffer.concat(chunks).toString().split('\0')]);
    for (const file of own) if (names.has(path.relative(repository, file))) tracked.add(file);
  }
  return tracked;
}
