import { resolveAbiSettings } from '../../config/abi-settings.ts';
import { runAbi } from '../../hunt/abi/run-abi.ts';
import { exitStatusOf } from '../../model/report.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { reporterFor, withdrawalFor, withdrawTestReports } from './test.ts';

export const abiCommand = interruptible(async (hooks, flags: Flags) => {
  try {
    const settings = resolveAbiSettings(flags);
    withdrawalFor(flags)(settings.out);
    const reporter = reporterFor(settings, flags);
    return exitStatusOf(await runAbi(settings, { ...hooks, reporter }));
  } catch (error) {
    withdrawTestReports(error, flags);
    throw error;
  }
});
