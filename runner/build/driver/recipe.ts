import { realpathSync } from 'node:fs';
import type { ToolAnswer } from '../../host/cache/cache.ts';
import { digestOf } from '../../host/cache/digest.ts';
import { isScript } from '../../host/files/scripts.ts';
import { packagePath } from '../../host/package.ts';
import { which } from '../../host/process/which.ts';
import { unique } from '../../model/collections.ts';
import type { Language } from '../../model/text/language.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { Compiler } from '../../toolchain/toolchain.ts';
import type { CompileStep } from '../inputs/headers.ts';
import { environmentOf, filesBehindJobs } from './driver-inputs.ts';
import { askForJobs, askForLinker, type SearchPath } from './driver-jobs.ts';

export const PROBE_SOURCE = packagePath('toolchains/probe.c');

/** Placeholders for the object files and the output program in `Recipe.link`. */
export const OBJECTS = 'kit-rt-objects';
export const PROGRAM = 'kit-rt-program';

/** Takes the place of the runtime's object, because clang warns if no input follows `-x none`. */
const RUNTIME_STAND_IN = '/dev/null';

/** What a compiler driver does with one set of flags, learnt from `-###`. */
export interface Recipe {
  /** A digest of the compile and link commands, and of every tool that they run. */
  identity: string;
  /** Like `identity`, but for the compile step alone. */
  compileIdentity: string;
  compile: CompileStep;
  /** The linker's command. */
  link: string[];
  /** The `clang -cc1` command without its input and output. Undefined for GCC or a wrapper. */
  frontEnd: string[] | undefined;
  /** `frontEnd` can compile a batch, and both it and `link` can be run without the driver. */
  isDirect: boolean;
  /** The tools would not report all that they read, so nothing that they build is cached. */
  hidesInputs: boolean;
}

interface Observed extends Omit<Recipe, 'identity' | 'compileIdentity'> {
  compileTools: string[];
  linkTools: string[];
}

export interface DriverCall {
  compiler: Compiler;
  language: Language;
  compileFlags: string[];
  linkFlags: string[];
}

export type AskForSearchPath = (call: DriverCall) => Promise<SearchPath | undefined>;

/** Asks the driver for its recipe, or the cache. Gives undefined if the flags are rejected. */
export async function learnRecipe(
  toolRunner: ToolRunner,
  call: DriverCall,
  searchPathOf: AskForSearchPath,
): Promise<Recipe | undefined> {
  const asked = ['recipe', toolRunner.root, call, environmentOf(toolRunner)];
  const observed = await toolRunner.cache.remember(asked, () =>
    observe(toolRunner, call, searchPathOf),
  );
  if (!observed) return undefined;
  const identify = (files: string[]): Promise<string[]> =>
    Promise.all(files.map((file) => toolRunner.digestOfTool(file)));
  const compileIdentity = digestOf(await identify(observed.compileTools), observed.compile);
  const identity = digestOf(compileIdentity, await identify(observed.linkTools), observed.link);
  return { ...observed, identity, compileIdentity };
}

async function observe(
  toolRunner: ToolRunner,
  call: DriverCall,
  searchPathOf: AskForSearchPath,
): Promise<ToolAnswer<Observed | null>> {
  const { compiler, language, compileFlags, linkFlags } = call;
  const input = ['-x', language, PROBE_SOURCE, '-x', 'none', RUNTIME_STAND_IN];
  const flags = [...compileFlags, ...linkFlags];
  const [answer, searchPath, gccLinker] = await Promise.all([
    askForJobs(toolRunner, compiler, [...compileFlags, ...input, ...linkFlags, '-o', PROGRAM]),
    searchPathOf(call),
    compiler.family === 'gcc' ? askForLinker(toolRunner, compiler, flags) : '',
  ]);
  const jobs = (answer?.jobs ?? []).map((job) =>
    job
      .map((word) => (word.includes(toolRunner.workspace.scratch) ? OBJECTS : word))
      .filter((word, at, words) => word !== RUNTIME_STAND_IN || words[at - 1] !== OBJECTS),
  );
  const [compiles, [link]] = [jobs.slice(0, -1), jobs.slice(-1)];
  const [first] = compiles;
  if (!answer || !first || !link) return { value: null, watched: null };

  const found = (names: (string | undefined)[]): string[] =>
    unique(names.flatMap((name) => (name && which(toolRunner.locate(name))) || []));
  const compileTools = found([compiler.path, ...compiles.map(([tool]) => tool)]);
  const linkTools = found([link[0], gccLinker]);
  const programs = [...compileTools, ...linkTools];
  const [driver] = found([compiler.family === 'gcc' ? answer.gccName : first[0]]);
  const isItself = driver !== undefined && realpathSync(driver) === realpathSync(compiler.path);
  const isWrapped = !isItself || programs.some(isScript);
  // A wrapper must see every compile, so it is never bypassed.
  const frontEnd = isItself ? frontEndOf(first) : undefined;
  const words = compiles.flatMap((job) => job.slice(1)).filter((word) => word !== PROBE_SOURCE);
  const value: Observed = {
    compileTools,
    linkTools,
    compile: {
      words,
      folders: searchPath?.headerFolders ?? [],
      isGcc: compiler.family === 'gcc',
      isWrapped,
    },
    link,
    frontEnd,
    isDirect: jobs.length === 2 && answer.isQuiet && !!frontEnd && canBatch(frontEnd),
    hidesInputs: !searchPath || words.some(hidesHeaders) || link.some(isResponseFile),
  };
  return {
    value,
    watched:
      searchPath && !isWrapped
        ? filesBehindJobs(toolRunner, { ...answer, ...searchPath, flags, programs })
        : null,
  };
}

const isResponseFile = (word: string): boolean => word.startsWith('@');

/**
 * Whether this option keeps kit-rt from learning all that a compile reads. The compiler does not
 * report modules, overlays or profiles, and a user's dependency option would clash with kit-rt's.
 */
const hidesHeaders = (word: string): boolean =>
  isResponseFile(word) ||
  /^-(?:M[A-Z]*|dependency-(?:file|dot)|include-pch|fmodules(?:-ts)?|ivfsoverlay|vfsoverlay)$/.test(
    word,
  ) ||
  /^-f(?:module-file|prebuilt-module-path|profile-use|auto-profile|branch-prob)/.test(word);

/** The `-mllvm` options that the driver or a platform adds. Each only sets a value, the same for all. */
const STATELESS_LLVM_OPTION =
  /^-(?:mips-ssection-threshold=\d+|mgpopt|optimize-regalloc|treat-scalable-fixed-error-as-warning)$/;

/** Any other `-mllvm` option may count across inputs, as `-opt-bisect-limit` does. */
const canBatch = (frontEnd: string[]): boolean =>
  frontEnd.every((word, at) =>
    word === '-mllvm'
      ? STATELESS_LLVM_OPTION.test(frontEnd[at + 1] ?? '')
      : !preventsBatching(word),
  );

/** Matches options that write a file for each input, or carry state from one input to the next. */
const preventsBatching = (word: string): boolean =>
  ['-H', '--show-includes'].includes(word) ||
  /kit-rt-(?:program|objects)|\bprobe\.\w+$|pragma|^-(?:dependency-|header-include|load|f(?:pass-)?plugin|fmodules$|include-pch|verify|ftime-|mllvm)/i.test(
    word,
  );

/** Options that are removed from a batch's command, along with the value that follows them. */
const DROPPED_WITH_VALUE = ['-o', '-dumpdir'];

/** Turns the driver's compile job into a `clang -cc1` command that can take any source. */
function frontEndOf(job: string[]): string[] | undefined {
  if (job[1] !== '-cc1' || !job.includes('-emit-obj') || job.at(-1) !== PROBE_SOURCE)
    return undefined;
  return job.slice(0, -1).filter((word, index) => {
    const isNameOption =
      [word, job[index + 1]].includes('probe.c') &&
      [word, job[index - 1]].includes('-main-file-name');
    const isDropped = [word, job[index - 1] ?? ''].some((one) => DROPPED_WITH_VALUE.includes(one));
    return !isNameOption && !isDropped && word !== '-disable-free';
  });
}
