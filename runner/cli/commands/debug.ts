import { RECORDED_FOLDERS } from '../../build/compiler-flags.ts';
import { UserError } from '../../model/errors.ts';
import { entryPointOf } from '../../model/test.ts';
import { platformOf } from '../../platforms/choose.ts';
import type { Launch } from '../../platforms/executor.ts';
import { withProgramOfTest } from '../../run/debuggee.ts';
import { withEngine } from '../../run/engine.ts';
import { onlyJobOf, takeOverRun } from '../../run/evaluate/single-job.ts';
import { planRun } from '../../run/plan.ts';
import type { RunnableJob } from '../../sources/job.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { warn } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';
import { showStep } from '../step-progress.ts';

export function debug(file: string, flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const settings = await settingsOfOneCase(file, flags);
    return withEngine(settings, { signal, warn, showProgress: showStep }, async (engine) => {
      const attachGdb = async (launch: Launch, job: RunnableJob): Promise<number> => {
        const platform = platformOf(launch.tuple);
        if (!platform.debug)
          throw new UserError(
            `debug needs the gdb stub of qemu-user, and ${launch.tuple.name} runs without qemu. Choose another --tuple.`,
          );
        return platform.debug(engine.workspace, launch, {
          cwd: settings.root,
          entryPoint: entryPointOf(job.test),
          sourceFolders: RECORDED_FOLDERS,
          onOutput: (chunk) => void process.stdout.write(chunk),
          signal,
        });
      };
      const plan = await planRun(engine);
      if (settings.project) return withProgramOfTest(engine, plan, file.normalize(), attachGdb);
      const job = onlyJobOf(plan);
      return takeOverRun(engine, job, (launch) => attachGdb(launch, job));
    });
  });
}
