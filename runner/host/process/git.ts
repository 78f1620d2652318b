import { existsSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../model/collections.ts';
import { realPathOf } from '../files/files.ts';
import { nearestFolder } from '../files/paths.ts';
import { which } from './which.ts';
import type { Workspace } from './workspace.ts';

export const repositoryOf = (folder: string): string | undefined =>
  nearestFolder(folder, (one) => existsSync(`${one}/.git`));

/** Where git is missing or refuses, the answer is none. */
async function askGit(workspace: Workspace, repository: string, words: string[]): Promise<string> {
  const git = which('git');
  if (!git) return '';
  const chunks: Buffer[] = [];
  await workspace.run([git, ...words], {
    cwd: repository,
    onStdout: (chunk) => chunks.push(chunk),
  });
  return Buffer.concat(chunks).toString();
}

const listFiles = async (
  workspace: Workspace,
  repository: string,
  ...options: string[]
): Promise<string[]> =>
  (await askGit(workspace, repository, ['ls-files', '-z', ...options])).split('\0').filter(Boolean);

/** Gives the folder with the repository's index, and the one with its objects. A worktree has two. */
export async function gitFoldersOf(workspace: Workspace, repository: string): Promise<string[]> {
  const answer = await askGit(workspace, repository, [
    'rev-parse',
    '--git-dir',
    '--git-common-dir',
  ]);
  const folders = answer.split('\n').filter(Boolean);
  return folders.flatMap((one) => realPathOf(path.resolve(repository, one)) ?? []);
}

/** Maps each path that git does not ignore to whether git tracks it. */
export async function filesKnownToGit(
  workspace: Workspace,
  repository: string,
): Promise<Map<string, boolean>> {
  const tracked = await listFiles(workspace, repository);
  const others = await listFiles(workspace, repository, '--others', '--exclude-standard');
  return new Map([
    ...tracked.map((name) => [name, true] as const),
    ...others.map((name) => [name.replace(/\/$/, ''), false] as const),
  ]);
}

/** Asks git which of these files it tracks. */
export async function trackedByGit(workspace: Workspace, files: string[]): Promise<Set<string>> {
  const tracked = new Set<string>();
  for (const [repository, own] of groupBy(
    files,
    (file) => repositoryOf(path.dirname(file)) ?? '',
  )) {
    const names = new Set(repository ? ['.git', ...(await listFiles(workspace, repository))] : []);
    for (const file of own) if (names.has(path.relative(repository, file))) tracked.add(file);
  }
  return tracked;
}
