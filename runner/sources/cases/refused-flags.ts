// A test that is expected to fail must not hide a slip in its flags, so the tools are asked whether
// they refuse those flags for any code.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { memo, unique } from '../../model/collections.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { firstError, undefinedSymbol } from '../../model/text/build-messages.ts';
import { canBeCase, isCompiled, isPeerFile } from '../../model/text/language.ts';
import type { SourceContext } from '../context.ts';
import type { RunnableJob } from '../job.ts';

/** ISO C forbids an empty file, and some flags make that an error. */
const HARMLESS_CODE = 'typedef int kit_blank;\n';

/** The compiler blames places such as `<command line>` for a bad `-D` or `-include`. */
function blamesCode({ diagnostics, summary }: BuildFailure): boolean {
  const file = firstError(diagnostics)?.location?.file;
  return (file !== undefined && !file.startsWith('<')) || undefinedSymbol('').test(summary);
}

const blankNameFor = (file: string): string =>
  `blank${isPeerFile(file) ? '.peer' : ''}${path.extname(file)}`;

/** Tells a refused command line from refused code. Each command line is tried only once. */
export class FlagChecker {
  readonly #context: SourceContext;
  readonly #errors = new Map<string, Promise<string | undefined>>();

  constructor(context: SourceContext) {
    this.#context = context;
  }

  /** Whether blank files, built with the job's flags, fail just as the job did. */
  async isRefused(job: RunnableJob, failure: BuildFailure): Promise<boolean> {
    if (blamesCode(failure)) return false;
    const { files, ...flags } = job.test.sources;
    const names = unique(files.filter(isCompiled).map(blankNameFor));
    const key = JSON.stringify([job.key.tuple, job.key.variant, job.test.mode, names, flags]);
    return failure.summary === (await memo(this.#errors, key, () => this.#errorOf(job, names)));
  }

  async #errorOf(
    { toolchain, variant, test }: RunnableJob,
    names: string[],
  ): Promise<string | undefined> {
    const { workspace, builder, slots } = this.#context;
    const folder = workspace.newFolder();
    const files = names.map((name) => `${folder}/${name}`);
    for (const file of files) writeFileSync(file, canBeCase(file) ? HARMLESS_CODE : '');
    const request = { toolchain, opt: variant.opt, ...test.sources, files };
    const build = await builder.plan(request);
    await build.prepare();
    const built = await slots.use('compile', () => build.finish(folder));
    return built.kind === 'not-built' ? built.summary : undefined;
  }
}
