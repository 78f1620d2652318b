import { spawn } from 'node:child_process';
import { closeSync, openSync, writeSync } from 'node:fs';

// Input ends without a line only if kit-rt was killed.
const SCRIPT = `
read -r _ && exit
{ read -r groups; read -r launchers; } < "$SCRATCH/groups"
for group in $groups; do kill -s KILL -- "-$group"; done
for launcher in $launchers; do kill -s CONT "$launcher"; done
PATH=/usr/bin:/bin:$PATH
for stray in $(grep -lsF "$SCRATCH/" /proc/[0-9]*/cmdline | cut -d/ -f3); do kill -s KILL "$stray"; done
rm -rf "$SCRATCH" || { sleep 1; chmod -R u+rwx "$SCRATCH"; rm -rf "$SCRATCH"; }
`;

export interface Watchdog {
  /** A launcher that goes on ends its case's orphans and then itself, so a stopped one is woken. */
  watch(groups: number[], launchers: number[]): void;
  dismiss(): void;
}

/** A shell that outlives a SIGKILL of kit-rt to end its children and remove its scratch folder. */
export function startWatchdog(scratch: string): Watchdog {
  // A file, since a pipe would wake the shell twice for every child. Only two lines count.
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
    watch(groups, launchers) {
      // After the dismissal, the descriptor may be another file's.
      if (!shell.stdin.writableEnded)
        writeSync(list, `${groups.join(' ')}\n${launchers.join(' ')}\n`, 0);
    },
    dismiss() {
      closeSync(list);
      shell.stdin.end('\n');
    },
  };
}
