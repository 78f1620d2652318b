// Gives results to the failures that no one signature causes, and that so have no pair of files.
import path from 'node:path';
import { applyXfail } from '../../../judge/verdict.ts';
import { groupBy } from '../../../model/collections.ts';
import type { BuildFailure } from '../../../model/outcome.ts';
import type { Result } from '../../../model/result.ts';
import { resultWithoutDetails } from '../../../run/evaluate/result.ts';
import { FINDINGS_FOLDER } from '../../../sources/cases/abi-findings.ts';
import type { KnownFailures } from '../../../sources/rules/known-failures.ts';
import type { Selected } from '../../../sources/rules/selected.ts';
import type { BatchFault, Fault } from '../check/fault.ts';
import type { Lack } from '../check/lacks.ts';
import type { Crossing } from '../crossing.ts';
import { FEATURES } from '../signatures/features.ts';
import { buildFailureText, faultTextOf } from './describe.ts';
import { FINDING_WAY, findingNameOf, selectedFor } from './finding.ts';

interface Pairless {
  cause: string;
  fault: Fault;
  message: string;
  hint: string;
}

function ofProbe(crossing: Crossing, feature: Lack['feature'], failure: BuildFailure): Pairless {
  const { word, title } = FEATURES[feature];
  return {
    cause: `${word}-probe`,
    fault: { kind: 'build', failure },
    message: `the probe for ${title} ${buildFailureText(crossing, failure)}`,
    hint: `This is no ordinary rejection, so it does not show that the feature is lacking. The signatures were checked without ${title}.`,
  };
}

function ofBatch(crossing: Crossing, batchFault: BatchFault): Pairless {
  const { fault, count } = batchFault;
  const hint =
    'No one signature causes this, so there is no pair of files. The same command, with the same --seed and --count, builds the same batch.';
  const message =
    fault.kind === 'build'
      ? `a batch of ${count} signatures fails though its parts build: it ${buildFailureText(crossing, fault.failure)}`
      : `a batch of ${count} calls fails though each passes apart: ${faultTextOf(crossing, batchFault)}`;
  return { cause: `batch-${fault.kind}`, fault, message, hint };
}

/** `broken` are the features whose probe failed in some other way than by a rejection. */
export function pairlessResultsOf(
  crossing: Crossing,
  broken: Lack[],
  batchFaults: BatchFault[],
  known: KnownFailures,
): [Selected, Result][] {
  const { root, out } = crossing.engine.settings;
  const folder = path.join(out, FINDINGS_FOLDER);
  const all = [
    ...broken.map(({ feature, failure }) => ofProbe(crossing, feature, failure)),
    ...batchFaults.toSorted((a, b) => a.count - b.count).map((one) => ofBatch(crossing, one)),
  ];
  const byName = groupBy(all, ({ fault, cause }) => findingNameOf(crossing, fault, cause));
  return Array.from(byName, ([name, [{ fault, message, hint }]]) => {
    const selected = selectedFor(crossing, name, path.join(folder, `${name}.c`), known);
    const status = fault.kind === 'build' ? 'build-error' : 'fail';
    const verdict = applyXfail({ status, message }, selected.test.expectation, FINDING_WAY);
    const diagnostics = (fault.kind === 'build' && fault.failure.diagnostics) || undefined;
    const result = resultWithoutDetails(selected.key, verdict, path.relative(root, folder));
    return [selected, { ...result, hint, diagnostics }];
  });
}
