import { cacheKeyOf } from '../../host/cache/digest.ts';
import { which } from '../../host/process/which.ts';
import { UserError } from '../../model/errors.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { isPeerFile, languageOf } from '../../model/text/language.ts';
import { fillTemplate, usesPlaceholder } from '../../model/text/template.ts';
import type { Compiler } from '../../toolchain/toolchain.ts';
import {
  INCLUDE_FOLDER,
  linkFlags,
  pathForTools,
  targetFlags,
  userLinkFlags,
} from '../compiler-flags.ts';
import { headerQueriesOf, linkablesOf, unitsOf } from '../driver/driver-method.ts';
import { runDriver } from '../driver/run-driver.ts';
import { inputsOf } from '../inputs/inputs.ts';
import type { BuildContext, BuildMethod, BuildRequest, TrackedResult } from '../method.ts';
import { lacksAtomics } from '../runtime.ts';
import { peerPartOf } from './peer-part.ts';
import { possibleHeaders } from './possible-headers.ts';
import { runOwnCompile, runOwnLink } from './run-template.ts';

interface BuildStep {
  command: string[];
  run(): Promise<TrackedResult>;
}

/**
 * Builds with a tuple's own `compile` and `link` commands. If the tuple has only one of them, the
 * compiler driver does the other step. A program with a second compiler is also built here, since it
 * too needs a command for each step.
 */
export async function templateMethod(
  context: BuildContext,
  request: BuildRequest,
): Promise<BuildMethod> {
  const { toolRunner, tracker, objects } = context;
  const { root, snapshot } = toolRunner;
  const { toolchain, files, opt, cflags } = request;
  const { tuple, mode } = toolchain;
  const [ownCompile, ownLink] = [tuple.own?.compile, tuple.own?.link[mode]];
  const [ldflags, listed] = [userLinkFlags(request), tuple.own?.tools];
  requirePlaceholder(tuple.name, ownCompile, 'cflags', cflags);
  requirePlaceholder(tuple.name, ownLink, 'ldflags', ldflags);
  const runtime = await context.runtimes.get(request);
  // A toolchain lacks a driver only where its own commands cover both steps.
  const driver = toolchain.compiler as Compiler;
  const shared = { opt, sysroot: tuple.own?.sysroot ?? '' };
  const sources = files
    .filter((file) => languageOf(file) !== 'linkable')
    .map((file) => pathForTools(file, root));
  const linkables = linkablesOf(request, root);
  // A flag such as `-pthread` or `-flto` is for the link too, if the driver is what compiled with it.
  const driverFlags = (): string[] => [
    ...targetFlags(toolchain, driver, root),
    ...(ownCompile ? [] : [`-O${opt}`, ...cflags]),
    ...(ownCompile || driver.family !== 'clang' ? [] : ['-Qunused-arguments']),
  ];
  const peer = await peerPartOf(context, request);
  const first = peer ? { ...request, files: files.filter((file) => !isPeerFile(file)) } : request;
  const firstUnits = ownCompile ? [] : await unitsOf(context, first, driver);
  const units = [...firstUnits, ...(peer?.units ?? [])];
  const hasPlainPeer = peer !== undefined && peer.units.length === 0;
  const linkRecipe = ownLink
    ? undefined
    : await context.recipes.recipe({
        compiler: driver,
        language: 'c',
        compileFlags: driverFlags(),
        linkFlags: linkFlags(request, toolchain.linker),
      });

  const parts = [
    ...units.map((unit) => objects.identityOf(unit)),
    ...(ownLink ? [] : [linkRecipe?.hidesInputs ? undefined : linkRecipe?.identity]),
    ...(runtime ? [runtime.identity] : []),
  ];
  const isTracked = tracker.isOn && !request.isThrowaway && !parts.includes(undefined);

  function compileStep(source: string, output: string): BuildStep {
    const unit = units.find((one) => one.source === source);
    if (unit) {
      const command = [...unit.command(), '-o', output];
      return { command, run: () => runDriver(context, command, { isTracked, sources: [unit] }) };
    }
    if (peer?.sources.includes(source)) {
      const command = peer.plainCommand(source, output);
      const own = { command, listed: undefined, output };
      return { command, run: () => runOwnCompile(context, own, source) };
    }
    const depfile = `${output}.d`;
    const values = { ...shared, input: source, output, depfile, cflags, include: INCLUDE_FOLDER };
    const command = fillTemplate(ownCompile ?? [], values);
    return { command, run: () => runOwnCompile(context, { command, listed, output }, source) };
  }

  function linkStep(inputs: string[], output: string, symbolOptions: string[]): BuildStep {
    if (ownLink) {
      const depfile = `${output}.d`;
      const command = fillTemplate(ownLink, { ...shared, inputs, output, depfile, ldflags });
      return { command, run: () => runOwnLink(context, { command, listed, output }) };
    }
    const command = [
      driver.path,
      ...driverFlags(),
      ...symbolOptions.map((option) => `-Wl,${option}`),
      ...inputs,
      ...linkFlags(request, toolchain.linker),
      '-o',
      output,
    ];
    const work = { isTracked, sources: [], link: linkRecipe?.link, linkables };
    return { command, run: () => runDriver(context, command, work) };
  }

  function stepsFor(
    program: string,
    runtimeObjects: string[],
    symbolOptions: string[],
  ): BuildStep[] {
    const toolPaths = files.map((file) => pathForTools(file, root));
    const objectOf = (file: string): string =>
      sources.includes(file) ? `${program}.${toolPaths.indexOf(file)}.o` : file;
    return [
      ...sources.map((source) => compileStep(source, objectOf(source))),
      linkStep(
        [...toolPaths.map(objectOf), ...runtimeObjects, ...(peer?.libraries ?? [])],
        program,
        symbolOptions,
      ),
    ];
  }

  const kindOfStep = (source: string | undefined): BuildFailure['step'] =>
    source === undefined ? 'link' : peer?.sources.includes(source) ? 'peer' : 'compile';
  const commands = (): string[][] =>
    stepsFor('program', runtime ? ['runtime.o'] : [], []).map((step) => step.command);
  const ownTools = [ownCompile, ownLink].flatMap((command) => which(command?.[0] ?? '') ?? []);
  const isCacheable = isTracked && !hasPlainPeer && !ownCompile && !ownLink;

  return {
    identity: isCacheable
      ? cacheKeyOf(
          'own',
          commands(),
          parts,
          sources.map((source) => snapshot.hashOf(source)),
        )
      : undefined,
    commands,
    headerQueries: () => [
      ...sources
        .filter((source) => !units.some((unit) => unit.source === source))
        .map((source) => {
          const { command } = compileStep(source, 'object');
          return { source, headers: possibleHeaders(snapshot, source, command, listed ?? []) };
        }),
      ...headerQueriesOf(context, first, driver, firstUnits),
      ...(peer?.headerQueries ?? []),
    ],
    async prepare() {
      await runtime?.object();
    },
    async objectOf(file) {
      const output = `${toolRunner.workspace.newPath()}.o`;
      const step = compileStep(pathForTools(file, root), output);
      return (await context.slots.use('compile', () => step.run())).ok ? output : undefined;
    },
    async make(program) {
      const object = await runtime?.object();
      const symbolOptions = (await runtime?.undefinedSymbolOptions(files)) ?? [];
      const trackedSteps = object ? [object.tracked] : [];
      let diagnostics = '';
      const steps = stepsFor(program, object ? [object.file] : [], symbolOptions);
      for (const [at, step] of steps.entries()) {
        let result = await step.run();
        if (runtime && object && lacksAtomics(result)) {
          const atomics = await runtime.atomicsObject();
          const relink = stepsFor(program, [object.file, atomics.file], symbolOptions).at(-1);
          trackedSteps.push(atomics.tracked);
          result = (await relink?.run()) ?? result;
        }
        diagnostics += result.diagnostics;
        trackedSteps.push(...result.trackedSteps);
        if (!result.ok)
          return { ...result, diagnostics, trackedSteps, step: kindOfStep(sources[at]) };
      }
      trackedSteps.push({ inputs: inputsOf({ files: ownTools }), isCertain: isCacheable });
      return { ok: true, diagnostics, trackedSteps };
    },
  };
}

/**
 * Throws if there are flags but the command has no placeholder for them. Dropping them silently
 * would test something other than what the user asked for.
 */
function requirePlaceholder(
  tuple: string,
  command: string[] | undefined,
  name: string,
  flags: string[],
): void {
  if (!command || flags.length === 0 || usesPlaceholder(command, name)) return;
  throw new UserError(
    `"toolchains.${tuple}" has no place for ${flags.join(' ')}. Add {${name}} to its command.`,
  );
}
