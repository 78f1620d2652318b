import { resolveAbiSettings } from '../../config/abi-settings.ts';
import { runAbi } from '../../hunt/abi/run-abi.ts';
import { exitStatusOf } from '../../model/report.ts';
import type { Flags } from '../flags.ts';
import type { CommandHooks } from '../interrupt.ts';
import { reporterFor, withdrawalFor, withdrawTestReports } from './test.ts';

export async function abiCommand(hooks: CommandHooks, flags: Flags): Promise<number> {
  try {
    const settings = resolveAbiSettings(flags);
    withdrawalFor(flags)(settings.out);
    const reporter = reporterFor(settings, flags);
    return exitStatusOf(await runAbi(settings, { ...hooks, reporter }));
  } catch (error) {
    withdrawTestReports(error, flags);
    throw error;
  }
}
