import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { listProcesses } from './strays.ts';

const groupOf = (pid: string): string | undefined =>
  /^.*\) \S \d+ (\d+)/s.exec(readFileSync(`/proc/${pid}/stat`, 'latin1'))?.[1];

/** Lists the files that kit-rt's pipeline has open for writing, as with `> log` or `| tee log`. */
export function outputFilesOfPipeline(): string[] {
  const group = groupOf('self');
  return [...listProcesses()].flatMap((pid) => {
    try {
      // The group has the id of its first process, so older ones need not be looked at.
      if (Number(pid) < Number(group) || groupOf(pid) !== group) return [];
      const links = readdirSync(`/proc/${pid}/fd`).map((name) => `/proc/${pid}/fd/${name}`);
      // The mode of such a link shows how the file was opened.
      const isForWriting = (link: string): boolean =>
        ((lstatSync(link, { throwIfNoEntry: false })?.mode ?? 0) & 0o200) !== 0;
      return links.filter(isForWriting).map((link) => readlinkSync(link));
    } catch {
      // The process has ended, or is another user's.
      return [];
    }
  });
}
