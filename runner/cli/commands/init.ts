import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import { CONFIG_NAME } from '../../config/open-config.ts';
import { isFile, isFolder, readText, tryTo } from '../../host/files/files.ts';
import { nearestFolder } from '../../host/files/paths.ts';
import { packagePath, VERSION } from '../../host/package.ts';
import { SOURCE_KINDS } from '../../sources/choose.ts';
import { findProject, type FoundProject } from '../../sources/find-project.ts';
import { parseActionReference, withRemoteAction, withSubmodules } from '../init-workflow.ts';
import { say } from '../output.ts';

const WORKFLOW = '.github/workflows/kit-rt.yml';

const template = (name: string): string => readText(packagePath('runner/cli/init-files', name));

function configFor({ kind, folder }: FoundProject): string {
  const options = {
    [kind.option]: path.relative('.', folder) || '.',
    ...kind.testsSwitchIn?.(folder),
  };
  const lines = Object.entries(options).map((pair) =>
    pair.map((part) => JSON.stringify(part)).join(': '),
  );
  return template('project.json').replace('"OPTION": "."', () => lines.join(',\n  '));
}

/** The content of each file that `init` writes. A project with a build system has tests of its own. */
const filesFor = (project: FoundProject | undefined, workflow: string): Record<string, string> => ({
  ...(project
    ? { [CONFIG_NAME]: configFor(project) }
    : { [CONFIG_NAME]: template('config.json'), 'cases/first.c': template('first.c') }),
  [WORKFLOW]: workflow,
});

function workflowFor(repository: string, action: string | undefined): string {
  const modules = path.join(repository, '.gitmodules');
  const hasSubmodules = isFile(modules) && /^\s*\[submodule\b/m.test(readText(modules));
  const plain = template('workflow.yml');
  const workflow = action === undefined ? plain : withRemoteAction(plain, action);
  return hasSubmodules ? withSubmodules(workflow) : workflow;
}

export function init(flags: { action?: string }): number {
  const action = flags.action === undefined ? undefined : parseActionReference(flags.action);
  const repository = nearestFolder(process.cwd(), (folder) =>
    existsSync(path.join(folder, '.git')),
  );
  const workflow = workflowFor(repository ?? '.', action);
  // Someone who already has cases here goes on with them.
  const project = isFolder('cases') ? undefined : findProject(process.cwd(), SOURCE_KINDS);
  const files = filesFor(project, workflow);
  // The schema that the config names is in node_modules.
  if (action) files[CONFIG_NAME] = files[CONFIG_NAME]?.replace(/^ *"\$schema".*\n/m, '') ?? '';
  for (const [file, content] of Object.entries(files))
    say(writeIfAbsent(file, content) ? `Wrote ${file}` : `Kept  ${file}, which is there already`);
  const tests = project ? `this ${project.kind.title} project's tests` : 'the cases';
  say(`\n"kit-rt test" runs ${tests}, and "kit-rt setup" installs the tools that it lacks.\n`);
  say(action === undefined ? npmAdvice() : actionAdvice(action));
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

function actionAdvice(action: string): string {
  return isFile(WORKFLOW) && readText(WORKFLOW).includes(`uses: ${action}\n`)
    ? 'The workflow runs on push. Commit these files, and keep results/ out of git.'
    : `${WORKFLOW} does not use ${action}. To replace it, remove it and run this command again.`;
}

const npmAdvice = (): string => `${hasKitRtDependency() ? COMMIT_ADVICE : installAdvice()}

For a workflow that needs no npm files, remove ${WORKFLOW} and run
"kit-rt init --action OWNER/REPO@REF", naming a GitHub repository that holds kit-rt.`;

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
