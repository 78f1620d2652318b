import { execa } from 'execa';

// Each line lists the live process groups. Input ends without "done" only if kit-rt was killed.
const SCRIPT = `
while read -r line; do
  [ "$line" = done ] && exit
  groups=$line
done
for group in $groups; do kill -s KILL -- "-$group"; done
PATH=/usr/bin:/bin:$PATH
for stray in $(grep -lsF "$SCRATCH/" /proc/[0-9]*/cmdline | cut -d/ -f3); do kill -s KILL "$stray"; done
rm -rf "$SCRATCH" || { sleep 1; chmod -R u+rwx "$SCRATCH"; rm -rf "$SCRATCH"; }
`;

export interface Watchdog {
  watch(groups: number[]): void;
  dismiss(): Promise<void>;
}

/** A shell that outlives a SIGKILL of kit-rt to end its children and remove its scratch folder. */
export function startWatchdog(scratch: string): Watchdog {
  const shell = execa('/bin/sh', ['-c', SCRIPT], {
    cwd: '/',
    env: { SCRATCH: scratch },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    reject: false,
  });
  shell.stdin.on('error', () => {});
  return {
    watch(groups) {
      shell.stdin.write(`${groups.join(' ')}\n`);
    },
    async dismiss() {
      shell.stdin.end('done\n');
      await shell;
    },
  };
}
