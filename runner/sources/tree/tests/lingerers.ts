import { randomUUID } from 'node:crypto';
import type { Child, FinishedProcess } from '../../../host/process/child.ts';
import { now } from '../../../host/process/clock.ts';
import type { LauncherOptions } from '../../../host/process/launcher.ts';
import type { Workspace } from '../../../host/process/workspace.ts';

/**
 * Holds the commands whose background processes must outlive them, such as a fixture that starts a
 * server. Such a command says that it has ended by printing `marker`.
 */
export class Lingerers {
  readonly marker = `\x01${randomUUID()}`;
  readonly #children: Child[] = [];

  /** Resolves at the marker. The command's real ending is then in the tracer's log. */
  run(workspace: Workspace, command: string[], options: LauncherOptions): Promise<FinishedProcess> {
    const startedAt = now();
    return new Promise((resolve) => {
      let held: Buffer | undefined = Buffer.alloc(0);
      const onStdout = (chunk: Buffer): void => {
        if (!held) return;
        const bytes = Buffer.concat([held, chunk]);
        const at = bytes.indexOf(this.marker);
        // The end of this chunk may be the start of the marker.
        const safe = at < 0 ? Math.max(0, bytes.length - this.marker.length) : at;
        child.stdout.push(bytes.subarray(0, safe));
        held = at < 0 ? bytes.subarray(safe) : undefined;
        if (held || child.hasEnded) return;
        child.liftDeadline();
        const ending = { kind: 'not-started', reason: 'its ending was lost' } as const;
        resolve({
          ending,
          stdout: child.stdout,
          stderr: child.stderr,
          durationMs: now() - startedAt,
        });
      };
      const child = workspace.launch(command, { ...options, onStdout });
      this.#children.push(child);
      void child.finished.then((finished) => {
        if (held) child.stdout.push(held);
        resolve(finished);
      });
    });
  }

  /** Kills whatever the commands have left running. */
  async end(): Promise<void> {
    const children = this.#children.splice(0);
    for (const child of children) child.cancel();
    await Promise.all(children.map((child) => child.finished));
  }
}
