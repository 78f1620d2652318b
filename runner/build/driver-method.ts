import { digestOf } from '../host/digest.ts';
import { languageOf, type Language } from '../model/language.ts';
import { attempt } from './diagnostics.ts';
import { choosesLinker, compileFlags, inputArguments, linkFlags, spell } from './flags.ts';
import type { Closure } from './includes.ts';
import type { BuildContext, Method } from './method.ts';
import type { ObjectFile } from './objects.ts';
import { OBJECTS, PROGRAM, type Recipe } from './recipe.ts';
import type { Attempt, BuildRequest, Compiler, Linker } from './toolchain.ts';

interface Input {
  file: string;
  language: Language;
  recipe: Recipe;
  closure: Closure;
}

/**
 * Builds with clang or GCC. The reference is one ordinary driver command. Where the driver's steps
 * are known they are run directly, and anything short of a clean success goes back to that command.
 */
export async function driverMethod(
  context: BuildContext,
  request: BuildRequest,
  compiler: Compiler,
): Promise<Method> {
  const { tools, recipes, objects, links } = context;
  const { files, toolchain } = request;
  // Made on demand, since a large run holds thousands of these methods.
  const flags = (): string[] => compileFlags(request, compiler, tools.root);
  const runtime = await recipes.runtime(toolchain);
  const inputs = await describeInputs(context, request, compiler, flags());
  const link = inputs?.[0]?.recipe.direct?.link;
  const isDirect = !context.isPlain && !choosesLinker([...request.cflags, ...request.ldflags]);
  let compiled: (ObjectFile | undefined)[] = [];

  const plainCommand = (
    program: string,
    linker: Linker | undefined,
    runtimeObjects: string[],
    asked: string[],
  ): string[] => [
    compiler.path,
    ...flags(),
    ...asked.map((option) => `-Wl,${option}`),
    ...inputArguments(files, tools.root, runtimeObjects),
    ...linkFlags(request, linker),
    '-o',
    program,
  ];

  const objectOf = ({
    file,
    language,
    recipe,
    closure,
  }: Input): Promise<ObjectFile | undefined> => {
    const input = spell(file, tools.root);
    if (language === 'linkable') return Promise.resolve({ file: input, diagnostics: '' });
    const batchCommand = recipe.direct?.compile;
    const command = batchCommand ?? [
      compiler.path,
      ...flags(),
      '-c',
      ...inputArguments([file], tools.root),
    ];
    return objects.get({
      input,
      closure,
      command,
      identity: recipe.compileIdentity,
      isBatchable: !!batchCommand,
    });
  };

  async function make(program: string): Promise<Attempt> {
    const runtimeObjects = runtime ? [await runtime.object()] : [];
    const asked = (await runtime?.symbolsToAskFor(files)) ?? [];
    const ready = compiled.filter((object) => object !== undefined);
    if (link && ready.length === files.length) {
      const linked = [...asked, ...ready.map((object) => object.file), ...runtimeObjects];
      const command = link.flatMap((word) =>
        word === OBJECTS ? linked : word === PROGRAM ? program : word,
      );
      if (await links.link(command)) {
        return { ok: true, diagnostics: ready.map((object) => object.diagnostics).join('') };
      }
    }
    const { linker, lld } = toolchain;
    const result = await attempt(tools, plainCommand(program, linker, runtimeObjects, asked));
    const isOpenToLld =
      lld && linker?.kind !== 'lld' && result.diagnostics.includes('linker command failed');
    return !result.ok && isOpenToLld
      ? attempt(tools, plainCommand(program, lld, runtimeObjects, asked))
      : result;
  }

  const isKnown = inputs?.every(({ closure }) => closure.digest !== undefined);
  const parts = inputs?.map(({ recipe, closure }) => [recipe.identity, closure.digest]);
  return {
    key: isKnown ? digestOf('program', parts, runtime?.key) : undefined,
    scanned: [...(inputs?.flatMap(({ closure }) => closure.files) ?? [])],
    named: inputs?.[0]?.recipe.files ?? [],
    commands: () => [plainCommand('program', toolchain.linker, runtime ? ['runtime.o'] : [], [])],
    async prepare() {
      const wanted = inputs && link && isDirect ? inputs.map(objectOf) : [];
      [compiled] = await Promise.all([Promise.all(wanted), runtime?.object()]);
    },
    make,
  };
}

async function describeInputs(
  { recipes, scanner }: BuildContext,
  request: BuildRequest,
  compiler: Compiler,
  flags: string[],
): Promise<Input[] | undefined> {
  const inputs: Input[] = [];
  for (const file of request.files) {
    const language = languageOf(file) ?? 'linkable';
    const question = {
      compiler,
      language,
      compileFlags: flags,
      linkFlags: linkFlags(request, request.toolchain.linker),
    };
    const recipe = language === 'linkable' ? inputs[0]?.recipe : await recipes.recipe(question);
    if (!recipe) return undefined;
    inputs.push({ file, language, recipe, closure: scanner.closureOf(file, recipe.searchPath) });
  }
  return inputs;
}
