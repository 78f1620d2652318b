import { spawn } from 'node:child_process';
import { closeSync, openSync, writeSync } from 'node:fs';

// `dismiss` sends a line. If the input ends without one, kit-rt was killed and the script cleans
// up.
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
  /**
   * Sets the process groups to kill, and the launchers to wake, if kit-rt dies. A launcher may have
   * been stopped. Once woken, it kills its case's orphans and exits.
   */
  watch(groups: number[], launchers: number[]): void;
  dismiss(): void;
}

/** Starts a shell that kills kit-rt's children and removes `scratch` if kit-rt itself is killed. */
export function startWatchdog(scratch: string): Watchdog {
  // The ids go in a file, since a pipe would wake the shell twice for every child. The shell reads
  // only the first two lines, so the file is never truncated.
  const list = openSync(`${scratch}/groups`, 'w');
  // This allocates the file's disk block, so that later writes succeed even if the disk fills.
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
      // `dismiss` closes the descriptor, and its number may then be reused for another file.
      if (!shell.stdin.writableEnded)
        writeSync(list, `${groups.join(' ')}\n${launchers.join(' ')}\n`, 0);
    },
    dismiss() {
      closeSync(list);
      shell.stdin.end('\n');
      shell.unref();
    },
  };
}
