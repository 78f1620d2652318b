import { writeFileSync } from 'node:fs';
import type { Child, ChildOptions } from '../host/process/child.ts';
import type { Workspace } from '../host/process/workspace.ts';
import type { Launch } from './executor.ts';

export interface StartOptions extends Pick<ChildOptions, 'onStdout' | 'timeoutMs'> {
  cwd: string;
  /** Shell redirections, such as `2>&1`. */
  redirections?: string;
}

/** Starts a case in the surroundings of an ordinary run, to watch it rather than to judge it. */
export function startCase(
  workspace: Workspace,
  launch: Launch,
  { redirections, ...options }: StartOptions,
): Child {
  const { emulator, program, args, env, stdin } = launch;
  // A shell sets variables of its own, which the case must not see.
  const shell = redirections
    ? ['/bin/sh', '-c', `unset PWD OLDPWD SHLVL; exec "$@" ${redirections}`, 'sh']
    : [];
  const [inputFile, recordFile] = [workspace.newPath(), workspace.newPath()];
  writeFileSync(inputFile, stdin ?? '');
  // Without a status record, descriptor 3 could be the stub's.
  writeFileSync(recordFile, '');
  const command = [...shell, ...emulator, program, ...args];
  return workspace.launch(command, {
    ...options,
    env,
    inputFile: stdin && inputFile,
    recordFile,
    coreBytes: 0,
  });
}
