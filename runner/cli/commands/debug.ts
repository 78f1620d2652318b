import { recordedFoldersOf } from '../../build/compiler-flags.ts';
import { UserError } from '../../model/errors.ts';
import { entryPointOf } from '../../model/test.ts';
import { platformOf } from '../../platforms/choose.ts';
import type { Launch } from '../../platforms/executor.ts';
import { withEngine } from '../../run/engine.ts';
import { withProgramOfTest } from '../../run/one-test.ts';
import { planRun } from '../../run/plan.ts';
import type { RunnableJob } from '../../sources/job.ts';
import type { Flags } from '../flags.ts';
import { interruptible } from '../interrupt.ts';
import { settingsOfOneCase } from '../settings-from-flags.ts';

export const debug = interruptible(async (hooks, file: string, flags: Flags) => {
  const settings = settingsOfOneCase(file, flags);
  return withEngine(settings, hooks, async (engine) => {
    const attachGdb = async (launch: Launch, job: RunnableJob): Promise<number> => {
      const platform = platformOf(launch.tuple);
      if (!platform.debug)
        throw new UserError(
          `debug needs the gdb stub of qemu-user, and ${launch.tuple.name} runs without qemu. Choose another --tuple.`,
        );
      return platform.debug(engine.workspace, launch, {
        cwd: settings.root,
        entryPoint: entryPointOf(job.test),
        sourceFolders: recordedFoldersOf(launch.tuple.packages),
        onOutput: (chunk) => void process.stdout.write(chunk),
        signal: hooks.signal,
      });
    };
    return withProgramOfTest(engine, await planRun(engine), attachGdb);
  });
});
