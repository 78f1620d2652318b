import { exitStatusOf } from '../model/report.ts';
import { createReporter } from '../report/reporters.ts';
import { runTests } from '../run/run.ts';
import type { Flags } from './flags.ts';
import { interruptible } from './interrupt.ts';
import { warn } from './output.ts';
import { settingsFrom } from './settings.ts';

export function test(paths: string[], flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    if (flags.watch) return (await import('./watch.ts')).watch(paths, flags, signal);
    const settings = await settingsFrom(paths, flags);
    const reporter = createReporter({ ...flags, out: settings.out, root: settings.root });
    const report = await runTests(settings, { reporter, signal, warn });
    return report ? exitStatusOf(report) : 2;
  });
}
