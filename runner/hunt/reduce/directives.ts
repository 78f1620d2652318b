// A reduction starts with no comments, so the reduced case's directives are written afresh.
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { argumentFor, rebaseFlags } from '../../host/files/paths.ts';
import { formatSelector, selects } from '../../model/text/selector.ts';
import { joinWords } from '../../model/text/words.ts';
import type { RunnableJob } from '../../sources/job.ts';
import { commonDirectivesIn } from '../../sources/rules/config-rules.ts';
import type { TestRule } from '../../sources/rules/found-test.ts';

/** These would hide the failure, or describe only the original. */
const DROPPED = ['skip', 'xfail', 'tags', 'expected', 'data-root'];

/** Gives the rule's value as a case in `folder` must write it. */
function valueFrom(folder: string, root: string, { fields, setting }: TestRule): string {
  const flags = fields.cflags ?? fields.ldflags;
  if (flags) return joinWords(rebaseFlags(flags, root, folder));
  const files = fields.sources ?? fields.data?.map(({ source }) => source);
  if (files) return joinWords(files.map((file) => argumentFor(folder, file)));
  return fields.stdinFile ? argumentFor(folder, fields.stdinFile) : (setting?.value ?? '');
}

/**
 * Writes the directives with which a case in the results folder is built and run as these jobs
 * were. What the config says of every case is left out, since it applies there too.
 */
export function directivesFor(
  [job, ...others]: [RunnableJob, ...RunnableJob[]],
  settings: Settings,
  keepsExpected: boolean,
): string[] {
  const [{ found, test }, { out, root }] = [job, settings];
  const commonDirectives = commonDirectivesIn(settings);
  const rules = found.rules.filter(({ selector }) =>
    [job, ...others].some(({ selectorWords }) => selects(selector, selectorWords)),
  );
  const lines = rules.flatMap((rule) => {
    const { selector, setting, fields } = rule;
    if (!setting || DROPPED.includes(setting.name) || fields.knownFailure !== undefined) return [];
    if (commonDirectives.some(({ origin }) => origin === setting.origin)) return [];
    const where = selector ? `[${formatSelector(selector)}]` : '';
    return `// kit${where}: ${setting.name} ${valueFrom(out, root, rule)}`.trimEnd();
  });
  const dataRoot = rules.findLast(({ fields }) => fields.dataRoot)?.fields.dataRoot;
  const { outputFile } = test.expectation;
  const isHostedByFlag = test.mode === 'hosted' && !rules.some(({ fields }) => fields.hosted);
  return [
    ...(isHostedByFlag ? ['// kit: hosted'] : []),
    ...(found.peerFile ? [`// kit: sources ${joinWords([argumentFor(out, found.peerFile)])}`] : []),
    ...(test.invocation.data
      ? [`// kit: data-root ${argumentFor(out, dataRoot ?? path.dirname(test.file))}`]
      : []),
    ...(keepsExpected && outputFile ? [`// kit: expected ${argumentFor(out, outputFile)}`] : []),
    ...lines,
  ];
}
