import { RECORDED_FOLDERS } from '../../build/compiler-flags.ts';
import { runUnderGdb } from '../../execute/gdb/debugger.ts';
import { which } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import { entryPointOf } from '../../model/test.ts';
import { planRun } from '../../plan/plan.ts';
import { withEngine } from '../../run/engine.ts';
import { onlyJobOf, takeOverRun } from '../../run/evaluate/single-job.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { warn } from '../output.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';

export function debug(file: string, flags: Flags): Promise<number> {
  return interruptible(async (signal) => {
    const settings = await settingsOfOneCase(file, flags);
    const gdb = which('gdb-multiarch');
    if (!gdb)
      throw new UserError('debug needs gdb-multiarch, which was not found. Install that package.');
    return withEngine(settings, { signal, warn }, async (engine) => {
      const job = onlyJobOf(await planRun(engine));
      return takeOverRun(engine, job, (launch) => {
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
      });
    });
  });
}
