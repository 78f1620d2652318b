import { isFile } from '../../host/files/files.ts';
import type { Outcome } from '../../model/outcome.ts';
import type { Result } from '../../model/result.ts';
import { missingPartsIn } from '../../model/text/build-messages.ts';
import { hasRelease } from '../../toolchain/packages/releases.ts';
import type { RunnableJob } from '../job.ts';
import type { BuildSystem } from './system.ts';

const hiddenFrom = ({ key }: RunnableJob): string =>
  `the host's libraries are hidden from a build for ${key.tuple}`;

const MISSING_TOOL =
  /Can't exec "([\w.-]+)"|: ([\w.+-]+): (?:command )?not found$|^make\S*: ([\w.+-]+): No such file/m;

/** Gives its advice, unless the failure does not have its symptom. */
type ProjectHint = (
  job: RunnableJob,
  outcome: Outcome,
  system: BuildSystem,
  result: Result,
) => string | undefined;

/** The first of these that applies is given. The tests hold a project for each name. */
export const PROJECT_HINTS: Record<string, ProjectHint> = {
  'write to the originals'(_job, _outcome, { buildsInCopy }, { diagnostics, stdout, stderr }) {
    if (!buildsInCopy || ![diagnostics, stdout, stderr].join().includes('Read-only file system'))
      return undefined;
    return 'the project runs in a copy, and may not change your own files; use a relative path, or have git ignore the link or the file that leads to them';
  },
  'header of the host'(job, outcome) {
    const [part] = outcome.kind === 'not-built' ? missingPartsIn(outcome.diagnostics) : [];
    const header = part?.kind === 'header' ? part.name : '';
    if (!isFile(`/usr/include/${header}`)) return undefined;
    return `${hiddenFrom(job)}; if ${header} needs none, pass --cflags=-idirafter/usr/include`;
  },
  'missing library'(job, outcome, { missingLibrary: { says, flag } }) {
    if (outcome.kind !== 'not-built' || !says.test(outcome.summary)) return undefined;
    const { tuple } = job.variant;
    const fetch =
      hasRelease(tuple) && !tuple.muslFormOf ? 'name its Debian package in "packages", or ' : '';
    return `${hiddenFrom(job)}; ${fetch}build this one for it, and pass ${flag}`;
  },
  'missing tool'(_job, outcome, _system, { stdout, stderr }) {
    const isBuild = outcome.kind === 'not-built';
    const said = isBuild ? outcome.diagnostics : [stdout, stderr].join('\n');
    const tool = MISSING_TOOL.exec(said)?.slice(1).join('');
    return (
      tool &&
      `the ${isBuild ? 'build' : 'test'} needs ${tool} on this machine; "kit-rt setup" installs the usual tools, and apt has the others`
    );
  },
  'slow project': (_, outcome) =>
    outcome.kind === 'timed-out'
      ? 'a test can take ten times as long under emulation; to allow for that, pass --timeout-factor 10'
      : undefined,
};
