import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { quote } from 'shlex';
import * as v from 'valibot';
import { isFile, readText } from '../../host/files/files.ts';
import { unique } from '../../model/collections.ts';
import { UserError } from '../../model/errors.ts';
import { findTestsSwitch } from '../find-project.ts';
import { CopiedBuild, type CopyRecipe, type RecipePart } from '../tree/copy/copied-build.ts';
import { clean, mayHoldLeftovers } from '../tree/make/leftovers.ts';
import { copiedProjectOf, MAKE_TOOL, runMake, textOrEmpty } from '../tree/make/run-make.ts';
import {
  likelyMakeFlags,
  listMakeTargets,
  targetsSchema,
  testsOfTargets,
  WHY_NO_TARGET,
} from '../tree/make/targets.ts';
import {
  NAMES_TESTS,
  PKG_CONFIG,
  requireBuildTool,
  type BuildSystem,
  type SystemContext,
  type SystemDriver,
} from '../tree/system.ts';
import { parseListing, type ListedTest, type ListingContext } from '../tree/tests/listing.ts';
import { automakeTests } from './automake-tests.ts';
import {
  harnessFolderSchema,
  LISTING_MAKEFILE,
  readHarnessNotes,
  replacesCheck,
  standInScript,
} from './harness.ts';
import { missingForConfigure, notFoundByConfigure } from './not-found.ts';

const listingSchema = v.object({
  source: v.string(),
  objects: v.string(),
  harness: v.array(harnessFolderSchema),
  targets: targetsSchema,
});

type AutotoolsListing = v.InferOutput<typeof listingSchema>;

/** The variables that change what autoreconf makes. */
const AUTORECONF_VARIABLES = /^(?:PATH|ACLOCAL\w*|AUTO\w+|LIBTOOLIZE|M4\w*|PERL\w*)$/;

/** A project with such a macro needs this tool, whose package has the same name. */
const TOOLS_BY_MACRO: [RegExp, string][] = [
  [/^\s*AM_GNU_GETTEXT/m, 'autopoint'],
  [/^\s*AM_GNU_GETTEXT/m, 'gettext'],
  [/^\s*A[CM]_PROG_LEX/m, 'flex'],
  [/^\s*AC_PROG_YACC/m, 'bison'],
];

export const AUTOTOOLS: BuildSystem = {
  option: 'autotools',
  title: 'Autotools',
  files: ['configure.ac', 'configure.in', 'configure'],
  tools: [
    MAKE_TOOL,
    { what: 'autoreconf', choices: ['autoconf'] },
    { what: 'automake', choices: ['automake'] },
    { what: 'libtoolize', choices: ['libtool'] },
    PKG_CONFIG,
  ],
  moreToolsFor(folder) {
    const text = textOrEmpty(`${folder}/configure.ac`);
    return TOOLS_BY_MACRO.flatMap(([macro, what]) =>
      macro.test(text) ? { what, choices: [what] } : [],
    );
  },
  subfolders: [],
  namesTests: {
    // A `configure` that was written by hand may go with a plain Makefile.
    file: /^(?:GNUm|M)akefile(?:\.am|\.in)?$|\.(?:am|mk)$/,
    texts: [/^(?:TESTS\s*\+?=|(?:check|test)(?:-local)?\s*:)/m],
  },
  testsSwitchIn(folder) {
    const name = findTestsSwitch(folder, ['configure.ac'], /HELP_STRING\(\[?--(enable-[\w-]+)/g);
    return name ? { configureArgs: [`--${name}`] } : undefined;
  },
  buildsInCopy: true,
  // `make check` runs one test at a time, and many count on that.
  usualTestJobs: () => 1,
  missingLibrary: {
    says: /not found|not met|missing|required|[Cc]ould not find/,
    flag: '--configure-args=PKG_CONFIG_PATH=/its/lib/pkgconfig',
  },
  drive: autotoolsDriver,
  readTests: readAutotoolsTests,
};

function readAutotoolsTests(json: string, context: ListingContext): ListedTest[] {
  const { harness, targets, ...folders } = parseListing(listingSchema, json, 'Autotools');
  const { makeTargets, makeCommands } = context.project;
  if (harness.length === 0 || makeTargets.length + makeCommands.length > 0)
    return testsOfTargets(targets, context);
  // The runs would share their tests' ids and logs.
  if (unique(harness.map(({ folder }) => folder)).length < harness.length)
    throw new UserError(
      `"make check" runs Automake's harness twice in one folder, so its tests cannot be told apart. Run it as one test with --make-target check.`,
    );
  return automakeTests(harness, folders, context);
}

function autotoolsDriver(context: SystemContext): SystemDriver {
  const { project, build, toolsFolder, scripts } = context;
  const { originals, source, listing, env } = copiedProjectOf(context);
  const make = requireBuildTool('make', project);
  const isCopied = (name: string): boolean =>
    originals.files.has(path.relative(originals.top, `${project.folder}/${name}`));
  // Only Automake promises that a project builds outside its own folder.
  const isAutomake = ['Makefile.am', 'GNUmakefile.am'].some(isCopied);
  const objects = isAutomake ? `${build}/objects` : source;
  const [standIn, listingMakefile, notes] = [
    `${toolsFolder}/make`,
    `${toolsFolder}/list.mk`,
    `${build}/notes`,
  ];
  // A full path lets stacks name the user's files, but configure refuses one with a space in it.
  const script =
    /\s/.test(source) || !isAutomake
      ? `./${path.relative(objects, `${source}/configure`)}`
      : `${source}/configure`;
  const configureCommand = [script, ...project.defines, ...project.configureArgs];
  const wasConfigured = isFile(`${project.folder}/config.status`) && mayHoldLeftovers(originals);
  const namesTests = project.makeTargets.length > 0;
  const { packages } = scripts.tools.tuple;

  const prepare: RecipePart = async (run) => {
    const failed = isCopied('configure')
      ? undefined
      : await run(
          'running autoreconf',
          [requireBuildTool('autoreconf', project), '--install'],
          source,
        );
    if (failed || !wasConfigured) return failed;
    // Only the project knows what its build has left. The user's Makefiles name the user's folder, so new ones are made first.
    for (const name of ['config.status', 'config.cache'])
      rmSync(`${source}/${name}`, { force: true });
    const unconfigured = await run(
      'cleaning',
      ['./configure', ...configureCommand.slice(1)],
      source,
    );
    if (!unconfigured) await clean(run, [make, '-k', 'distclean'], context);
    return unconfigured && { ...unconfigured, missing: missingForConfigure(unconfigured.output) };
  };

  const configure: RecipePart = async (run, steps) => {
    mkdirSync(objects, { recursive: true });
    const failed = await run('configuring', configureCommand, objects);
    if (failed) steps.note(`# The details are in ${objects}/config.log`);
    return failed && { ...failed, missing: missingForConfigure(failed.output) };
  };

  const recipeFor = (inherited: Record<string, string>): CopyRecipe => ({
    prepare:
      isCopied('configure') && !wasConfigured
        ? undefined
        : {
            identity: [
              Object.entries(process.env)
                .filter(([name]) => AUTORECONF_VARIABLES.test(name))
                .map((pair) => pair.join('='))
                .toSorted(),
              packages?.names,
              wasConfigured && configureCommand.slice(1),
            ],
            run: prepare,
          },
    configure,
    async build(run, steps) {
      mkdirSync(notes);
      const jobs = isAutomake || project.areJobsGiven ? project.makeJobs : 1;
      const hasOwnCheck = isAutomake && replacesCheck(originals, project.folder, objects);
      const failed =
        (await runMake(run, [make], objects, jobs)) ??
        (isAutomake && !hasOwnCheck && !namesTests
          ? await runMake(run, [make, 'check', `MAKE=${quote(standIn)}`], objects, jobs)
          : undefined);
      const harness = failed ?? (await readHarnessNotes(notes, make, steps, inherited));
      // The notes hold the whole environment, which must not stay in a cache that CI keeps.
      rmSync(notes, { recursive: true, force: true });
      if (!Array.isArray(harness)) return harness;
      const targets = await listMakeTargets(steps, [make], objects);
      if ('output' in targets) return targets;
      // Automake gives every project a target `check`, whether or not that does anything.
      const written = textOrEmpty(`${source}/Makefile.am`).match(/^[\w.-]+(?=\s*:)/gm);
      if (isAutomake && !hasOwnCheck)
        targets.ownTargets = targets.targets.filter((name) => written?.includes(name));
      writeFileSync(
        listing,
        JSON.stringify({ source, objects, harness, targets } satisfies AutotoolsListing),
      );
      return undefined;
    },
  });

  function likelyTestFlags(): string[][] {
    const options =
      textOrEmpty(`${source}/configure`).match(/(?<=^ {2})--(?:enable|with)-[\w-]+/gm) ?? [];
    return [
      ...unique(options)
        .filter((one) => NAMES_TESTS.test(one))
        .map((one) => [`--configure-args=${one}`]),
      ...likelyMakeFlags(parseListing(listingSchema, readText(listing), 'Autotools').targets),
    ];
  }

  return {
    files: {
      [standIn]: standInScript(make, listingMakefile, notes),
      [listingMakefile]: LISTING_MAKEFILE,
    },
    // libtool builds no shared library if the linker that it finds is the host's.
    env: {
      ...env,
      LD: 'ld',
      ...(packages && { ACLOCAL_PATH: `${packages.root}/usr/share/aclocal` }),
    },
    identity: [make, configureCommand, namesTests],
    commands: () => [configureCommand, [make, '-C', objects]],
    settle: (parts, place) =>
      new CopiedBuild(parts, place, originals, recipeFor(parts.env)).settle(),
    listTests: () => Promise.resolve(readText(listing)),
    notFound: () => notFoundByConfigure(textOrEmpty(`${objects}/config.log`)),
    likelyTestFlags,
    whyNoTests: isAutomake ? undefined : WHY_NO_TARGET,
  };
}
