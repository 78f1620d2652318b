import { readlinkSync } from 'node:fs';
import { unlessThrown } from '../../model/errors.ts';
import { linkStatOf, namesIn } from '../files/files.ts';
import { listProcesses, readProcessFile } from './proc-files.ts';

const groupOf = (pid: string): string | undefined =>
  /^.*\) \S \d+ (\d+)/s.exec(readProcessFile(pid, 'stat'))?.[1];

/** Lists the files that kit-rt's pipeline has open for writing, as with `> log` or `| tee log`. */
export function outputFilesOfPipeline(): string[] {
  const group = groupOf('self');
  // The group has the id of its first process, so older ones need not be looked at.
  return (
    [...listProcesses()]
      .filter((pid) => Number(pid) >= Number(group) && groupOf(pid) === group)
      .flatMap((pid) => namesIn(`/proc/${pid}/fd`).map((name) => `/proc/${pid}/fd/${name}`))
      // The mode of such a link shows how the file was opened.
      .filter((link) => ((linkStatOf(link)?.mode ?? 0) & 0o200) !== 0)
      .flatMap((link) => unlessThrown(() => readlinkSync(link)) ?? [])
  );
}
