import { realpathSync } from 'node:fs';
import path from 'node:path';
import { digestOf, identityOf } from '../host/digest.ts';
import { isFile } from '../host/files.ts';
import { packagePath } from '../host/package.ts';
import { succeeded } from '../host/child.ts';
import { which } from '../host/which.ts';
import type { Language } from '../model/language.ts';
import { splitWords, unique } from '../model/words.ts';
import {
  filesNamedBy,
  hidesInputs,
  librariesOf,
  searchPathOf,
  type SearchPath,
} from './flag-inputs.ts';
import type { Compiler } from './toolchain.ts';
import type { Tools } from './tools.ts';

export const PROBE_SOURCE = packagePath('toolchains/probe.c');

/** Stand for the objects and the program in `Recipe.direct.link`. */
export const OBJECTS = 'kit-rt-objects';
export const PROGRAM = 'kit-rt-program';

/** clang warns of a `-x none` that no input follows. */
const RUNTIME_STAND_IN = '/dev/null';

/** What a compiler driver does with one set of flags, learnt from `-###`. */
export interface Recipe {
  /** Changes with the commands, and with every tool, library and file that they name. */
  identity: string;
  /** The same for the compile step alone. */
  compileIdentity: string;
  searchPath: SearchPath;
  /** The libraries and other files that the commands name. */
  files: string[];
  /** The commands, where they can be run without the driver. `compile` lacks input and output. */
  direct?: { compile: string[]; link: string[] };
}

interface Observed extends Omit<Recipe, 'identity' | 'compileIdentity'> {
  steps: { tool: string | undefined; digest: string }[];
}

export interface Question {
  compiler: Compiler;
  language: Language;
  compileFlags: string[];
  linkFlags: string[];
}

/** Undefined if the driver refuses the flags, or they lead to inputs that cannot be followed. */
export async function learnRecipe(tools: Tools, question: Question): Promise<Recipe | undefined> {
  const { compiler } = question;
  const observed = await tools.cache.remember(['recipe', tools.root, question], () =>
    observe(tools, question),
  );
  if (!observed) return undefined;
  const driver = await tools.identify(compiler.path);
  const steps = await Promise.all(
    observed.steps.map(async ({ tool, digest }) => [digest, tool && (await tools.identify(tool))]),
  );
  return {
    ...observed,
    identity: digestOf(driver, steps),
    compileIdentity: digestOf(driver, steps.slice(0, -1)),
  };
}

async function observe(
  tools: Tools,
  { compiler, language, compileFlags, linkFlags }: Question,
): Promise<{ value: Observed | null; watched: string[] | null }> {
  const unknown = { value: null, watched: null };
  const input = ['-x', language, PROBE_SOURCE, '-x', 'none', RUNTIME_STAND_IN];
  const finished = await tools.run([
    compiler.path,
    '-###',
    ...compileFlags,
    ...input,
    ...linkFlags,
    '-o',
    PROGRAM,
  ]);
  const text = finished.stderr.text();
  const jobs = text
    .split('\n')
    .filter((line) => /^ [^ (]/.test(line))
    .map((line) =>
      splitWords(line)
        .map((word) => (word.includes(tools.workspace.scratch) ? OBJECTS : word))
        .filter((word, at, words) => word !== RUNTIME_STAND_IN || words[at - 1] !== OBJECTS),
    );
  const [compile, link] = [jobs[0], jobs.at(-1)];
  if (!succeeded(finished) || /\berror: /.test(text) || !compile || !link || compile === link)
    return unknown;

  const libraries = librariesOf(link, tools.root);
  const named = jobs.map((job) =>
    filesNamedBy(job.slice(1), tools.root).filter((file) => file !== PROBE_SOURCE),
  );
  named.at(-1)?.push(...libraries.candidates);
  const files = unique(named.flat()).filter(isFile);
  if (hidesInputs([...compileFlags, ...linkFlags], files)) return unknown;

  const toolOf = (job: string[]): string | undefined => which(job[0] ?? '');
  const isQuiet = !/\bwarning: /.test(text);
  const value: Observed = {
    steps: jobs.map((job, index) => ({
      tool: toolOf(job),
      digest: digestOf(job, named[index]?.filter(isFile).map(identityOf)),
    })),
    files,
    searchPath: searchPathOf(
      compile,
      compiler.family === 'gcc' ? await gccFolders(tools, compiler, language, compileFlags) : [],
    ),
    direct: jobs.length === 2 && isQuiet ? directCommands(compiler, compile, link) : undefined,
  };
  // A library that is installed later, or a newer GCC beside this one, changes the answer.
  const folders = [compiler.path, ...libraries.folders].map((one) => path.dirname(one));
  const configs = Array.from(
    text.matchAll(/^Configuration file: (.*)$/gm),
    (match) => match[1] ?? '',
  );
  const watched = [
    compiler.path,
    ...jobs.flatMap((job) => toolOf(job) ?? []),
    ...configs,
    ...named.flat(),
  ];
  const gccFoldersAbove = folders.filter((folder) => /\/(?:gcc|gcc-cross)\//.test(folder));
  return {
    value,
    watched: libraries.areAllFound ? unique([...watched, ...gccFoldersAbove]) : null,
  };
}

async function gccFolders(
  tools: Tools,
  compiler: Compiler,
  language: Language,
  flags: string[],
): Promise<string[]> {
  const { stderr } = await tools.run([
    compiler.path,
    ...flags,
    '-E',
    '-v',
    '-x',
    language,
    '/dev/null',
  ]);
  const listed =
    /<\.\.\.> search starts here:\n([^]*?)End of search list/.exec(stderr.text())?.[1] ?? '';
  return listed.split('\n').flatMap((line) => line.trim() || []);
}

/** Options whose value is of no use to a batch. */
const DROPPED_WITH_VALUE = ['-o', '-dumpdir'];

function directCommands(compiler: Compiler, job: string[], link: string[]): Recipe['direct'] {
  const [tool = '', mode] = job;
  // A wrapper script must see every compile, so it is never bypassed.
  const isItself = isFile(tool) && realpathSync(tool) === realpathSync(compiler.path);
  if (!isItself || mode !== '-cc1' || !job.includes('-emit-obj') || job.at(-1) !== PROBE_SOURCE)
    return undefined;
  const compile = job.slice(0, -1).filter((word, index) => {
    const isNameOption =
      [word, job[index + 1]].includes('probe.c') &&
      [word, job[index - 1]].includes('-main-file-name');
    const isDropped = [word, job[index - 1] ?? ''].some((one) => DROPPED_WITH_VALUE.includes(one));
    return !isNameOption && !isDropped && word !== '-disable-free';
  });
  // Such options write a file per input, or carry state from one input to the next.
  const isPerInput = (word: string): boolean =>
    /kit-rt-(?:program|objects)|\bprobe\.\w+$|pragma|^-(?:dependency-file|load|f(?:pass-)?plugin|fmodules$|include-pch|verify|ftime-|mllvm)/i.test(
      word,
    );
  return compile.some(isPerInput) ? undefined : { compile, link };
}
