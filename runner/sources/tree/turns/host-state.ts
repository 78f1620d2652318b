// What other processes hold on the host, and an enclosure does not show.
import type { Stats } from 'node:fs';
import { readText } from '../../../host/files/files.ts';
import { readProcessFile } from '../../../host/process/proc-files.ts';

/** The state of a connection that has closed, and only waits out its last packets. */
const TIME_WAIT = '06';

/** Whether a bind to this port could fail on the host. `reuses` is the socket's SO_REUSEADDR. */
export function isPortTaken(port: number, reuses: boolean): boolean {
  const rows = ['tcp', 'tcp6', 'udp', 'udp6'].flatMap((table) =>
    Array.from(readProcessFile('self', `net/${table}`).matchAll(/^ *\d+: \w+:(\w+) \S+ (\w+)/gm)),
  );
  return rows.some(
    ([, own = '', state]) => parseInt(own, 16) === port && !(reuses && state === TIME_WAIT),
  );
}

/** Whether a process has a lock on a file with this inode number, on any disk. */
export const isLocked = ({ ino }: Stats): boolean => readText('/proc/locks').includes(`:${ino} `);
