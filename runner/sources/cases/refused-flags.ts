// A test that is expected to fail must not hide a slip in its flags, so the tools are asked whether
// they refuse those flags for any code.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { memo, unique } from '../../model/collections.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { firstError, undefinedSymbol } from '../../model/text/build-messages.ts';
import { canBeCase, isCompiled, isPeerFile } from '../../model/text/language.ts';
import type { SourceContext } from '../context.ts';
import { requestOf, type JobSource, type RunnableJob } from '../job.ts';

/** ISO C forbids an empty file, and some flags make that an error. */
const HARMLESS_CODE = 'typedef int kit_blank;\n';

/** The compiler blames places such as `<command line>` for a bad `-D` or `-include`. */
function blamesCode({ diagnostics, summary }: BuildFailure): boolean {
  const file = firstError(diagnostics)?.location?.file;
  return (file !== undefined && !file.startsWith('<')) || undefinedSymbol('').test(summary);
}

const blankNameFor = (file: string): string =>
  `blank${isPeerFile(file) ? '.peer' : ''}${path.extname(file)}`;

/** Builds blank files of these names with the job's flags, and gives the error if that fails. */
async function errorOfBlanks(
  { workspace, builder, slots }: SourceContext,
  job: RunnableJob,
  names: string[],
): Promise<string | undefined> {
  const folder = workspace.newFolder();
  const files = names.map((name) => `${folder}/${name}`);
  for (const file of files) writeFileSync(file, canBeCase(file) ? HARMLESS_CODE : '');
  const build = await builder.plan({ ...requestOf(job), files });
  await build.prepare();
  const built = await slots.use('compile', () => build.finish(folder));
  return built.kind === 'not-built' ? built.summary : undefined;
}

/** Gives a check of whether blank files fail just as a job did. Each command line is tried only once. */
export function flagChecker(context: SourceContext): NonNullable<JobSource['refusesAnyCode']> {
  const errors = new Map<string, Promise<string | undefined>>();
  return async (job, failure) => {
    if (blamesCode(failure)) return false;
    const { files, ...flags } = job.test.sources;
    const names = unique(files.filter(isCompiled).map(blankNameFor));
    const key = JSON.stringify([job.key.tuple, job.key.variant, job.test.mode, names, flags]);
    return failure.summary === (await memo(errors, key, () => errorOfBlanks(context, job, names)));
  };
}
