import { closeSync, openSync } from 'node:fs';
import type { Child } from '../../host/child.ts';
import type { ProcessOptions } from '../../host/process.ts';
import type { Workspace } from '../../host/workspace.ts';
import type { Launch } from '../../model/launch.ts';

export interface StartOptions extends Pick<ProcessOptions, 'onStdout' | 'timeoutMs'> {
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
  // Without a status record, descriptor 3 could be the stub's.
  const descriptor3 = openSync(workspace.newPath(), 'w+');
  const command = [...shell, ...emulator, program, ...args];
  const child = workspace.start(command, { ...options, env, stdin, descriptor3 });
  void child.finished.then(() => closeSync(descriptor3));
  return child;
}
