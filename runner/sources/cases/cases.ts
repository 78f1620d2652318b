import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { statOf } from '../../host/files/files.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { firstFew } from '../../model/text/words.ts';
import type { SourceContext } from '../context.ts';
import { isRunnable, isSkipped, type Job } from '../job.ts';
import type { ConfigRules } from '../rules/config-rules.ts';
import type { Selected } from '../rules/selected.ts';
import { requireSanitizers } from '../sanitizers.ts';
import type { OpenSource, TestSource } from '../source.ts';
import { discoverCaseFiles } from './case-files.ts';
import { CaseJobs } from './case-jobs.ts';
import { casePathsOf } from './case-paths.ts';
import { CaseWatch } from './case-watch.ts';
import { fingerprintCases } from './fingerprints.ts';
import { warnOfIdlePeer } from './peers.ts';
import { describeCasesForShards } from './shard-record.ts';
import { unlistedCases } from './unlisted.ts';
import { unusedExpectedFiles } from './unused-expected.ts';
import { withUnusedSources } from './unused-sources.ts';

/** Cases: C and C++ files, and the config's `programs`, which kit-rt compiles itself. */
export function casesSource(settings: Settings): TestSource {
  if (settings.writings('define').some(({ isInConfig }) => !isInConfig))
    throw new UserError(
      '--define sets an option of a project. Add --cmake, --meson, --autotools or --make.',
    );
  return {
    name: 'cases',
    isId: (argument) => settings.programs.length > 0 && !statOf(argument),
    open: openCases,
    watch: (watchOnly) => new CaseWatch(settings, watchOnly),
  };
}

function openCases(context: SourceContext, rules: ConfigRules): OpenSource {
  const { settings, toolchains, warn } = context;
  const { root, cwd, sources } = settings;
  const where = casePathsOf(settings);
  const { tests, ids, warnings } = discoverCaseFiles(settings, where, rules);
  for (const warning of firstFew(warnings)) warn(warning);
  if (ids.length === 0) {
    const shown = where.paths.map((given) => path.relative(cwd, given) || '.').join(', ');
    throw new UserError(
      `no cases in ${shown || 'the config'}. Name .c or .cpp files, or use --bundled.`,
    );
  }
  const caseJobs = new CaseJobs(context);
  const unlisted = unlistedCases(settings, where, rules);
  return {
    list: async ({ tuple, cc }) => ({
      tests,
      ids,
      compiler: await toolchains.likelyCompiler(tuple, cc),
      jobFor: (selected) => caseJobs.jobFor(selected),
    }),
    describeForShards: (jobs) => describeCasesForShards(context, jobs),
    vet: (jobs, leftOut) => vetCases(context, jobs, leftOut),
    fingerprint: (jobs) => fingerprintCases(context, jobs),
    beyondListing: unlisted,
    info: { bundledByDefault: where.isBundledByDefault || undefined },
    async review({ suites, jobs }, results) {
      const planned = unique(jobs.map(({ found }) => found));
      const unused = unusedExpectedFiles(where.paths, planned, () => unlisted.findAll());
      return {
        suites: sources.length > 0 ? await withUnusedSources(context, suites, results) : suites,
        unusedExpected:
          unused.length > 0
            ? unused.map((file) => path.relative(root, file)).toSorted()
            : undefined,
      };
    },
  };
}

async function vetCases(context: SourceContext, jobs: Job[], leftOut: Selected[]): Promise<void> {
  const unfit = jobs.flatMap((job) =>
    isSkipped(job) && job.cause === 'variant' ? job.reason : [],
  );
  if (unfit.length > 0 && jobs.every(isSkipped) && !context.settings.shard)
    throw new UserError(
      `nothing can run: ${unique(unfit).join('; ')}. Choose a --tuple that goes with --cc and --cpu.`,
    );
  warnOfIdlePeer(context, [...jobs, ...leftOut]);
  await requireSanitizers(
    context,
    jobs.filter(isRunnable).map((job) => job.toolchain),
  );
}
