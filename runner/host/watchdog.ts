import { spawn } from 'node:child_process';
import { closeSync, openSync, writeSync } from 'node:fs';

// Input ends without a line only if kit-rt was killed.
const SCRIPT = `
read -r _ && exit
read -r groups < "$SCRATCH/groups"
for group in $groups; do kill -s KILL -- "-$group"; done
PATH=/usr/bin:/bin:$PATH
for stray in $(grep -lsF "$SCRATCH/" /proc/[0-9]*/cmdline | cut -d/ -f3); do kill -s KILL "$stray"; done
rm -rf "$SCRATCH" || { sleep 1; chmod -R u+rwx "$SCRATCH"; rm -rf "$SCRATCH"; }
`;

export interface Watchdog {
  watch(groups: number[]): void;
  dismiss(): void;
}

/** A shell that outlives a SIGKILL of kit-rt to end its children and remove its scratch folder. */
export function startWatchdog(scratch: string): Watchdog {
  // A file, since a pipe would wake the shell twice for every child. Only its first line counts.
  const list = openSync(`${scratch}/groups`, 'w');
  // Taken now, its block cannot be refused when the disk fills later.
  writeSync(list, '\n');
  const shell = spawn('/bin/sh', ['-c', SCRIPT], {
    cwd: '/',
    env: { SCRATCH: scratch },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  });
  shell.stdin.on('error', () => {});
  return {
    watch(groups) {
      // After the dismissal, the descriptor may be another file's.
      if (!shell.stdin.writableEnded) writeSync(list, `${groups.join(' ')}\n`, 0);
    },
    dismiss() {
      closeSync(list);
      shell.stdin.end('\n');
    },
  };
}
