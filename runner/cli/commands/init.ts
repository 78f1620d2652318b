import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import { CONFIG_NAME } from '../../config/open-config.ts';
import { isFile, isFolder, readText, tryTo } from '../../host/files/files.ts';
import { nearestFolder } from '../../host/files/paths.ts';
import { packagePath, VERSION } from '../../host/package.ts';
import { sourceKindIn } from '../../sources/choose.ts';
import type { SourceKind } from '../../sources/source.ts';
import { say } from '../output.ts';

const WORKFLOW = '.github/workflows/kit-rt.yml';

const template = (name: string): string => readText(packagePath('runner/cli/init-files', name));

/** The content of each file that `init` writes. A project with a build system has tests of its own. */
const filesFor = (kind: SourceKind | undefined): Record<string, string> => ({
  ...(kind
    ? { [CONFIG_NAME]: template('project.json').replace('OPTION', kind.option) }
    : { [CONFIG_NAME]: template('config.json'), 'cases/first.c': template('first.c') }),
  [WORKFLOW]: template('workflow.yml'),
});

export function init(): number {
  // Someone who already has cases here goes on with them.
  const kind = isFolder('cases') ? undefined : sourceKindIn('.');
  for (const [file, content] of Object.entries(filesFor(kind)))
    say(writeIfAbsent(file, content) ? `Wrote ${file}` : `Kept  ${file}, which is there already`);
  const tests = kind ? `this ${kind.title} project's tests` : 'the cases';
  say(`\n"kit-rt test" runs ${tests}, and "kit-rt setup" installs the tools that it lacks.\n`);
  say(hasKitRtDependency() ? COMMIT_ADVICE : installAdvice());
  const repository = nearestFolder(process.cwd(), (folder) =>
    existsSync(path.join(folder, '.git')),
  );
  if (repository !== undefined && repository !== process.cwd()) {
    say(
      `\nGitHub reads workflows only at the top of the repository. Move ${WORKFLOW} to ${repository}, and point its steps here as "A project in a subfolder" in ${packagePath('docs/ci.md')} shows.`,
    );
  }
  return 0;
}

function writeIfAbsent(file: string, content: string): boolean {
  const write = (): boolean => {
    mkdirSync(path.dirname(file), { recursive: true });
    if (lstatSync(file, { throwIfNoEntry: false })) return false;
    writeFileSync(file, content, { flag: 'wx' });
    return true;
  };
  return tryTo(`write ${file}`, write, 'Mend that, and run "kit-rt init" again.');
}

// The workflow's `npm ci` installs what the lock file lists.
const hasKitRtDependency = (): boolean =>
  isFile('package-lock.json') && readText('package-lock.json').includes('"node_modules/kit-rt"');

const COMMIT_ADVICE = `The workflow runs on push. Commit these files with package.json and package-lock.json,
and keep node_modules/ and results/ out of git.`;

function installAdvice(): string {
  const tarball = `kit-rt-${VERSION}.tgz`;
  const commands = [
    ...(isFile('package.json') ? [] : [`echo '{ "private": true }' > package.json`]),
    `npm pack ${quote(packagePath())}`,
    `npm install --save-dev ./${tarball}`,
  ];
  return `The workflow uses the project's own kit-rt, and there is none yet. Before you push, run:

  ${commands.join('\n  ')}

Then commit these files with ${tarball}, package.json and package-lock.json,
and keep node_modules/ and results/ out of git.`;
}
