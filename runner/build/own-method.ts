import { digestOf, identityOf } from '../host/digest.ts';
import { which } from '../host/which.ts';
import { UserError } from '../model/errors.ts';
import { languageOf } from '../model/language.ts';
import { fillTemplate, usesPlaceholder } from '../model/template.ts';
import { attempt } from './diagnostics.ts';
import { filesNamedBy, hidesInputs, librariesOf, searchPathOf } from './flag-inputs.ts';
import {
  compileFlags,
  INCLUDE_FOLDER,
  inputArguments,
  linkFlags,
  spell,
  targetFlags,
  userLinkFlags,
} from './flags.ts';
import type { BuildContext, Method } from './method.ts';
import type { Attempt, BuildRequest, Compiler } from './toolchain.ts';

/** Builds with a tuple's own `compile` or `link` command. The driver does the step that it leaves. */
export async function ownMethod(context: BuildContext, request: BuildRequest): Promise<Method> {
  const { tools, scanner } = context;
  const { toolchain, files, opt, cflags } = request;
  const { tuple, mode } = toolchain;
  const [ownCompile, ownLink] = [tuple.own?.compile, tuple.own?.link[mode]];
  const ldflags = userLinkFlags(request);
  requirePlaceholder(tuple.name, ownCompile, 'cflags', cflags);
  requirePlaceholder(tuple.name, ownLink, 'ldflags', ldflags);
  const runtime = await context.recipes.runtime(toolchain);
  // A toolchain lacks a driver only where its own commands cover both steps.
  const driver = toolchain.compiler as Compiler;
  const shared = { opt, sysroot: tuple.own?.sysroot ?? '' };

  const compileCommand = (file: string, output: string): string[] =>
    ownCompile
      ? fillTemplate(ownCompile, {
          ...shared,
          input: spell(file, tools.root),
          output,
          cflags,
          include: INCLUDE_FOLDER,
        })
      : [
          driver.path,
          ...compileFlags(request, driver, tools.root),
          '-c',
          ...inputArguments([file], tools.root),
          '-o',
          output,
        ];

  const linkCommand = (inputs: string[], output: string, asked: string[]): string[] =>
    ownLink
      ? fillTemplate(ownLink, { ...shared, inputs, output, ldflags })
      : [
          driver.path,
          ...targetFlags(toolchain, driver, tools.root),
          ...asked.map((option) => `-Wl,${option}`),
          ...inputs,
          ...linkFlags(request, toolchain.linker),
          '-o',
          output,
        ];

  const commandsFor = (program: string, runtimeObjects: string[], asked: string[]): string[][] => {
    const isSource = (file: string): boolean => languageOf(file) !== 'linkable';
    const objectOf = (file: string): string =>
      isSource(file) ? `${program}.${files.indexOf(file)}.o` : spell(file, tools.root);
    return [
      ...files.filter(isSource).map((file) => compileCommand(file, objectOf(file))),
      linkCommand([...files.map(objectOf), ...runtimeObjects], program, asked),
    ];
  };

  async function make(program: string): Promise<Attempt> {
    const runtimeObjects = runtime ? [await runtime.object()] : [];
    const asked = (await runtime?.symbolsToAskFor(files)) ?? [];
    let diagnostics = '';
    for (const command of commandsFor(program, runtimeObjects, asked)) {
      const result = await attempt(tools, command);
      diagnostics += result.diagnostics;
      if (!result.ok) return { ...result, diagnostics };
    }
    return { ok: true, diagnostics };
  }

  const commands = commandsFor('program', runtime ? ['runtime.o'] : [], []);
  const words = commands.flat();
  const searchPath = searchPathOf([...(commands[0] ?? []), `-I${INCLUDE_FOLDER}`]);
  const closures = files.map((file) => scanner.closureOf(file, searchPath));
  const named = [
    ...(tuple.own?.tools ?? []),
    ...filesNamedBy(words, tools.root),
    ...librariesOf(words, tools.root).candidates,
  ];
  // What an unknown compiler reads besides is known only to its user, who vouches with `tools`.
  const isKnown =
    tuple.own?.tools && closures.every(({ digest }) => digest) && !hidesInputs(words, []);
  const identities = (): string[] => [
    ...named.map(identityOf),
    ...commands.map(([tool = '']) => identityOf(which(tool) ?? tool)),
  ];
  return {
    key: isKnown
      ? digestOf(
          'own',
          commands,
          closures.map(({ digest }) => digest),
          identities(),
          runtime?.key,
        )
      : undefined,
    scanned: closures.flatMap((closure) => closure.files),
    named,
    commands: () => commands,
    async prepare() {
      await runtime?.object();
    },
    make,
  };
}

/** Flags that silently went nowhere would test something other than what was asked. */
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
