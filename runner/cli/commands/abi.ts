import { resolveAbiSettings } from '../../config/abi-settings.ts';
import { runAbi } from '../../hunt/abi/run-abi.ts';
import { exitStatusOf } from '../../model/report.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { warn } from '../output.ts';
import { showStep } from '../step-progress.ts';
import { reporterFor, withdrawalFor, withdrawTestReports } from './test.ts';

export function abiCommand(flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    try {
      const settings = resolveAbiSettings(flags);
      withdrawalFor(flags)(settings.out);
      const reporter = reporterFor(settings, flags);
      return exitStatusOf(
        await runAbi(settings, { reporter, signal, warn, showProgress: showStep }),
      );
    } catch (error) {
      withdrawTestReports(error, flags);
      throw error;
    }
  });
}
