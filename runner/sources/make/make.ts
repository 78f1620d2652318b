import { writeFileSync } from 'node:fs';
import { readText } from '../../host/files/files.ts';
import { CopiedBuild, type RecipePart } from '../tree/copy/copied-build.ts';
import { dropLeftovers, mayHoldLeftovers } from '../tree/make/leftovers.ts';
import { copiedProjectOf, MAKE_TOOL, runMake } from '../tree/make/run-make.ts';
import {
  likelyMakeFlags,
  listMakeTargets,
  targetsSchema,
  testsOfTargets,
  WHY_NO_TARGET,
} from '../tree/make/targets.ts';
import {
  PKG_CONFIG,
  requireBuildTool,
  type BuildSystem,
  type SystemContext,
  type SystemDriver,
} from '../tree/system.ts';
import { parseListing } from '../tree/tests/listing.ts';

export const MAKE: BuildSystem = {
  option: 'make',
  title: 'Make',
  files: ['GNUmakefile', 'makefile', 'Makefile'],
  tools: [MAKE_TOOL, PKG_CONFIG],
  subfolders: ['tests', 'test'],
  namesTests: {
    file: /^(?:GNUm|[mM])akefile$/,
    texts: [/^[^#\s=:][^\n=:]*(?:test|check)[^\n=:]*:(?!=)|^(?:test|check)[^\n=:]*:(?!=)/m],
  },
  buildsInCopy: true,
  usualTestJobs: () => 1,
  missingLibrary: { says: /unable to find library|cannot find -l/, flag: '--ldflags=-L/its/lib' },
  drive: makeDriver,
  readTests: (json, context) => testsOfTargets(parseListing(targetsSchema, json, 'Make'), context),
};

function makeDriver(context: SystemContext): SystemDriver {
  const { project } = context;
  const { originals, source, listing, env } = copiedProjectOf(context);
  const make = [requireBuildTool('make', project), ...project.defines];
  const hasLeftovers = mayHoldLeftovers(originals);

  const build: RecipePart = async (run, steps) => {
    if (hasLeftovers) await dropLeftovers(run, steps, make, context);
    // Many a Makefile leaves out the order of its steps, so it gets several jobs only on request.
    const failed = await runMake(run, make, source, project.areJobsGiven ? project.makeJobs : 1);
    const listed = failed ?? (await listMakeTargets(steps, make, source));
    if ('output' in listed) return listed;
    writeFileSync(listing, JSON.stringify(listed));
    return undefined;
  };

  return {
    files: {},
    env,
    identity: [make, hasLeftovers && project.makeTargets],
    commands: () => [[...make, '-C', source]],
    settle: (parts, place) => new CopiedBuild(parts, place, originals, { build }).settle(),
    listTests: () => Promise.resolve(readText(listing)),
    notFound: () => [],
    likelyTestFlags: () => likelyMakeFlags(parseListing(targetsSchema, readText(listing), 'Make')),
    whyNoTests: WHY_NO_TARGET,
  };
}
