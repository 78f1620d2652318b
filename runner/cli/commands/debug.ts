import { RECORDED_FOLDERS } from '../../build/compiler-flags.ts';
import type { Launch } from '../../execute/executor.ts';
import { runUnderGdb } from '../../execute/gdb/debugger.ts';
import { which } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import { entryPointOf } from '../../model/test.ts';
import type { RunnableJob } from '../../plan/job.ts';
import { planRun } from '../../plan/plan.ts';
import { withEngine } from '../../run/engine.ts';
import { onlyJobOf, takeOverRun } from '../../run/evaluate/single-job.ts';
import { withProgramOfTest } from '../../run/projects/debuggee.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { warn } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';
import { showStep } from '../step-progress.ts';

export function debug(file: string, flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const settings = await settingsOfOneCase(file, flags);
    const gdb = which('gdb-multiarch');
    if (!gdb)
      throw new UserError('debug needs gdb-multiarch, which was not found. Install that package.');
    return withEngine(settings, { signal, warn, showProgress: showStep }, async (engine) => {
      const attachGdb = (launch: Launch, job: RunnableJob): Promise<number> => {
        if (!launch.executor.startWithGdbStub)
          throw new UserError(
            `debug needs the gdb stub of qemu-user, and ${launch.tuple.name} runs without qemu. Choose another --tuple.`,
          );
        return runUnderGdb(engine.workspace, launch, {
          gdb,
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
