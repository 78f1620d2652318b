import path from 'node:path';
import { hasMusl } from '../../model/tuple.ts';
import { cacheKeyOf } from '../../host/cache/digest.ts';
import { languageOf } from '../../model/text/language.ts';
import type { Compiler, Linker } from '../../toolchain/toolchain.ts';
import type { NoObject } from '../batch/batcher.ts';
import {
  choosesLinker,
  compileFlags,
  inputArguments,
  linkFlags,
  mainFileFlags,
  pathForTools,
} from '../compiler-flags.ts';
import { UNKNOWN_INPUTS } from '../inputs/inputs.ts';
import { dependencyOption } from '../inputs/libraries.ts';
import { isPreprocessed } from '../inputs/tracker.ts';
import type {
  BuildContext,
  BuildMethod,
  BuildRequest,
  HeaderQuery,
  TrackedResult,
} from '../method.ts';
import { lacksAtomics } from '../runtime.ts';
import type { ObjectFile, Unit } from './objects.ts';
import { OBJECTS, PROGRAM, type Recipe } from './recipe.ts';
import { runDriver } from './run-driver.ts';

/**
 * Pairs each source of a request with its recipe. This takes slots, so the caller must not hold
 * one.
 */
export function unitsOf(
  { recipes, toolRunner }: BuildContext,
  request: BuildRequest,
  compiler: Compiler,
): Promise<Unit[]> {
  // The flags are computed on demand, since a large run keeps thousands of units in memory.
  const flagsFor = (file: string): string[] => [
    ...compileFlags(request, compiler, toolRunner.root),
    // Coverage tells static functions apart by their file's name, and a batch names no file. So all
    // files of a program but the first are given their names.
    ...(request.hasCoverage && file !== request.files[0] ? mainFileFlags(path.basename(file)) : []),
  ];
  const units = request.files.flatMap((file) => {
    const language = languageOf(file) ?? 'linkable';
    if (language === 'linkable') return [];
    const call = { compiler, language, compileFlags: flagsFor(file) };
    return recipes
      .recipe({ ...call, linkFlags: linkFlags(request, request.toolchain.linker) })
      .then((recipe) => ({
        source: pathForTools(file, toolRunner.root),
        recipe,
        command: () => [
          compiler.path,
          ...flagsFor(file),
          '-c',
          ...inputArguments([file], toolRunner.root),
        ],
      }));
  });
  return Promise.all(units);
}

/** The objects and archives among a request's files, as the linker is given them. */
export const linkablesOf = ({ files }: BuildRequest, root: string): string[] =>
  files.filter((file) => languageOf(file) === 'linkable').map((file) => pathForTools(file, root));

const hasRecipe = (unit: Unit): unit is Unit & { recipe: Recipe } => unit.recipe !== undefined;

/**
 * Builds with clang or GCC. The result must match that of one ordinary driver command. Where the
 * driver's steps are known they are run directly, and unless that succeeds cleanly the ordinary
 * command is run after all.
 */
export async function driverMethod(
  context: BuildContext,
  request: BuildRequest,
  compiler: Compiler,
): Promise<BuildMethod> {
  const { toolRunner, tracker, objects } = context;
  const { files, toolchain } = request;
  const [runtime, units] = await Promise.all([
    context.runtimes.get(request),
    unitsOf(context, request, compiler),
  ]);
  const recipe = units[0]?.recipe;
  const identities = units.map((unit) => objects.identityOf(unit));
  const isTracked = [...identities, runtime ? runtime.identity : ''].every(
    (id) => id !== undefined,
  );
  let compiled: (ObjectFile | NoObject)[] = [];

  const plainCommand = (
    program: string,
    linker: Linker | undefined,
    runtimeObjects: string[],
    symbolOptions: string[],
  ): string[] => [
    compiler.path,
    ...compileFlags(request, compiler, toolRunner.root),
    ...symbolOptions.map((option) => `-Wl,${option}`),
    ...inputArguments(files, toolRunner.root, runtimeObjects),
    ...linkFlags(request, linker),
    '-o',
    program,
  ];

  async function linkDirectly(
    program: string,
    runtimeObjects: string[],
    symbolOptions: string[],
  ): Promise<TrackedResult | undefined> {
    const ready = compiled.filter((object) => typeof object !== 'string');
    if (!recipe || ready.length < units.length) return undefined;
    const objectOf = (source: string): string =>
      ready[units.findIndex((unit) => unit.source === source)]?.file ?? source;
    const inputs = files.map((file) => objectOf(pathForTools(file, toolRunner.root)));
    const command = recipe.link.flatMap((word) =>
      word === OBJECTS
        ? [...symbolOptions, ...inputs, ...runtimeObjects]
        : word === PROGRAM
          ? program
          : word,
    );
    const [depfile, startedAt] = [`${program}.d`, Date.now()];
    if (isTracked) command.push(dependencyOption(depfile));
    if (!(await context.linker.linksCleanly(command, toolchain))) return undefined;
    const linked = tracker.linked(
      recipe.link,
      linkablesOf(request, toolRunner.root),
      depfile,
      startedAt,
    );
    return {
      ok: true,
      diagnostics: ready.map((object) => object.diagnostics).join(''),
      trackedSteps: [...ready.map((object) => object.tracked), linked],
    };
  }

  async function linkWithFallbacks(
    program: string,
    runtimeObjects: string[],
    symbolOptions: string[],
    hasAtomics = false,
  ): Promise<TrackedResult> {
    const { linker, lld } = toolchain;
    const buildWithDriver = (
      chosen: Linker | undefined,
      link: string[] | undefined,
    ): Promise<TrackedResult> =>
      runDriver(context, plainCommand(program, chosen, runtimeObjects, symbolOptions), {
        isTracked,
        sources: units,
        link,
        linkables: linkablesOf(request, toolRunner.root),
      });
    const result =
      (await linkDirectly(program, runtimeObjects, symbolOptions)) ??
      (await buildWithDriver(linker, recipe?.link));
    if (runtime && !hasAtomics && lacksAtomics(result)) {
      const hasLibatomic =
        toolchain.mode === 'hosted' && !toolchain.parts && !hasMusl(toolchain.tuple);
      const own = hasLibatomic ? undefined : await runtime.atomicsObject();
      const inputs = [...runtimeObjects, own?.file ?? '-latomic'];
      const linked = await linkWithFallbacks(program, inputs, symbolOptions, true);
      return { ...linked, trackedSteps: [...linked.trackedSteps, ...(own ? [own.tracked] : [])] };
    }
    const mayBeLinkersFault = !result.ok && result.wasRejected && !compiled.includes('refused');
    if (!mayBeLinkersFault || !lld || linker?.kind === 'lld') return result;
    // Nothing shows when the first linker would stop rejecting the program, so the result of this
    // second try is not cached.
    const second = await buildWithDriver(lld, undefined);
    return {
      ...second,
      trackedSteps: [...result.trackedSteps, ...second.trackedSteps, UNKNOWN_INPUTS],
    };
  }

  return {
    identity: isTracked
      ? cacheKeyOf(
          'program',
          recipe?.identity,
          files.map((file) => pathForTools(file, toolRunner.root)),
          identities,
          runtime?.identity,
        )
      : undefined,
    commands: () => [plainCommand('program', toolchain.linker, runtime ? ['runtime.o'] : [], [])],
    headerQueries: () => headerQueriesOf(context, request, compiler, units),
    async prepare() {
      const isDirect =
        recipe?.isDirect &&
        !context.isPlain &&
        !choosesLinker([...request.cflags, ...request.ldflags]);
      const wanted = isDirect && units.every(hasRecipe) ? units.map((one) => objects.get(one)) : [];
      [compiled] = await Promise.all([Promise.all(wanted), runtime?.object()]);
    },
    async objectOf(file) {
      const unit = units.find(({ source }) => source === pathForTools(file, toolRunner.root));
      if (!unit) return undefined;
      const ready = compiled[units.indexOf(unit)];
      if (typeof ready === 'object') return ready.file;
      const output = `${toolRunner.workspace.newPath()}.o`;
      const made = await context.slots.use('compile', () =>
        objects.compileWithoutSlot(unit, output),
      );
      return 'file' in made ? made.file : undefined;
    },
    async make(program) {
      const object = await runtime?.object();
      const symbolOptions = (await runtime?.undefinedSymbolOptions(files)) ?? [];
      const result = await linkWithFallbacks(program, object ? [object.file] : [], symbolOptions);
      return {
        ...result,
        trackedSteps: [...result.trackedSteps, ...(object ? [object.tracked] : [])],
      };
    },
  };
}

export const headerQueriesOf = (
  { toolRunner }: BuildContext,
  request: BuildRequest,
  compiler: Compiler,
  units: Unit[],
): HeaderQuery[] =>
  units
    .filter(({ source }) => isPreprocessed(source))
    .map(({ source, recipe }) => ({
      source,
      command: recipe?.frontEnd ?? [
        compiler.path,
        ...compileFlags(request, compiler, toolRunner.root),
      ],
      isFrontEnd: recipe?.frontEnd !== undefined,
    }));
