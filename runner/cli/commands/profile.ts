import path from 'node:path';
import { exitStatusOf } from '../../model/report.ts';
import { writeProfile } from '../../report/profile/write.ts';
import { summaryOf } from '../../report/profile/summary.ts';
import { tableOf } from '../../report/content/table.ts';
import { drawBlocks } from '../../report/terminal/blocks.ts';
import { nearPath, print } from '../../report/terminal/screen.ts';
import { printableLine } from '../../report/text.ts';
import { profileCase } from '../../diagnose/profile/assemble.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { complain, warn } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';

export function profile(file: string, flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const settings = await settingsOfOneCase(file, flags);
    const { report, profile } = await profileCase(settings, { signal, warn });
    const showPath = (source: string): string => nearPath(path.resolve(settings.root, source));
    for (const block of drawBlocks(tableOf(report), { showPath, page: undefined, verbose: false }))
      print(`${block}\n`);
    for (const problem of report.problems ?? []) warn(problem);
    if (profile) {
      print(summaryOf(profile));
      print(
        `\nwrote ${printableLine(writeProfile(settings.out, profile).map(nearPath).join(', '))}`,
      );
    }
    if (profile?.samples.length !== 0) return exitStatusOf(report);
    complain(
      'the profile has no samples. Keep the case busy for half a second or more, with SIGPROF left alone.',
    );
    return 2;
  });
}
