// A check that returns `__LINE__` and fails on line 42 ends its case as a pass does. Such a case is
// built a second time with other line numbers, and that twin shows where the status came from.
import path from 'node:path';
import type { Build } from '../../build/build.ts';
import { findLineNumberUses, lineNumberFlags } from '../../build/line-numbers.ts';
import { PASS_CODES } from '../../judge/ending.ts';
import type { Outcome } from '../../model/outcome.ts';
import type { Location } from '../../model/result.ts';
import type { Test } from '../../model/test.ts';
import { runConfined } from '../../platforms/confined-run.ts';
import type { SourceContext } from '../context.ts';
import { launchOf, requestOf, type ExecutionCheck, type RunnableJob } from '../job.ts';

/** The value of `__LINE__` in the twin. Any status that the case does not expect would do. */
const TWIN_LINE = 213;

/** The statuses that would make a pass or a skip of this case, and could be line numbers. */
function goodStatuses({ sources, mode, expectation }: Test): number[] {
  if (sources.isGenerated) return [];
  const { ending, skipExit = 0 } = expectation;
  // `exit 42` stands for a pass. Any other `exit` may name the line of a check that is meant to fail.
  const named =
    ending?.kind === 'exit' && ending.code === PASS_CODES.freestanding ? ending.code : 0;
  return [ending ? named : PASS_CODES[mode], skipExit].filter((status) => status > 0);
}

async function prepareTwin(
  { builder }: SourceContext,
  job: RunnableJob,
): Promise<Build | undefined> {
  const request = requestOf(job);
  // Another compiler may ignore a definition of `__LINE__`.
  if (job.toolchain.tuple.own?.compile || request.peerCc !== undefined) return undefined;
  const cflags = [...request.cflags, ...lineNumberFlags(TWIN_LINE)];
  const twin = await builder.plan({ ...request, cflags });
  await twin.prepare();
  return twin;
}

const runTwin = (
  { workspace }: SourceContext,
  job: RunnableJob,
  twin: Build,
): Promise<number | undefined> =>
  workspace.withFolder(async (folder) => {
    const built = await twin.finish(folder);
    if (built.kind === 'not-built') return undefined;
    return (await runConfined(workspace, launchOf(job, built))).exitCode;
  });

function outcomeFor(place: Location, twinStatus: number | undefined, root: string): Outcome {
  const { line } = place;
  const file = path.relative(root, path.resolve(root, place.file));
  const note = `from __LINE__ at ${file}:${line}`;
  if (twinStatus === TWIN_LINE)
    return { kind: 'exited', code: line, failedCheck: { file, line, number: line, note } };
  const reason = `its status ${line} may be that of a failed check, ${note}. Move that code to another line, or use KIT_CHECK`;
  return { kind: 'not-run', reason };
}

/** Returns undefined for a case that needs no such check. The caller must not hold a slot. */
export async function prepareLineStatusCheck(
  context: SourceContext,
  job: RunnableJob,
): Promise<ExecutionCheck | undefined> {
  const statuses = goodStatuses(job.test);
  if (statuses.length === 0) return undefined;
  const places = await findLineNumberUses(context, requestOf(job), statuses);
  if (places.length === 0) return undefined;
  const twin = await prepareTwin(context, job);
  return async (execution) => {
    const { outcome, skipReason } = execution;
    if (outcome.kind !== 'exited' || outcome.failedCheck || skipReason !== undefined)
      return execution;
    const place = places.find(({ line }) => line === outcome.code);
    if (!place) return execution;
    const twinStatus = twin && (await runTwin(context, job, twin));
    if (twinStatus === outcome.code) return execution;
    return { ...execution, outcome: outcomeFor(place, twinStatus, context.settings.root) };
  };
}
