import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import { CONFIG_NAME } from '../../config/project.ts';
import { isFile, readBytes, readText, reasonOf } from '../../host/files/files.ts';
import { nearestFolder } from '../../host/files/paths.ts';
import { packagePath, VERSION } from '../../host/package.ts';
import { UserError } from '../../model/errors.ts';
import { say } from '../output.ts';

const WORKFLOW = '.github/workflows/kit-rt.yml';

/** Each file that `init` writes, and its template in runner/cli/init-files/. */
const TEMPLATES = {
  [CONFIG_NAME]: 'config.json',
  'cases/first.c': 'first.c',
  [WORKFLOW]: 'workflow.yml',
};

export function init(): number {
  for (const [file, template] of Object.entries(TEMPLATES)) {
    const isNew = writeIfAbsent(file, readBytes(packagePath('runner/cli/init-files', template)));
    say(isNew ? `Wrote ${file}` : `Kept  ${file}, which is there already`);
  }
  say('\n"kit-rt test" runs the cases, and "kit-rt setup" installs the tools that it lacks.\n');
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

function writeIfAbsent(file: string, content: Buffer): boolean {
  try {
    mkdirSync(path.dirname(file), { recursive: true });
    if (lstatSync(file, { throwIfNoEntry: false })) return false;
    writeFileSync(file, content, { flag: 'wx' });
    return true;
  } catch (error) {
    throw new UserError(
      `cannot write ${file}: ${reasonOf(error)}. Mend that, and run "kit-rt init" again.`,
    );
  }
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
