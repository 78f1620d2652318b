// Works out which Debian packages a tuple lacks, from what the installed tools say and can do.
import { NoSupervisor } from '../../host/process/supervisor-program.ts';
import { which } from '../../host/process/which.ts';
import type { BoardLibraryLayout } from '../../model/board-libraries.ts';
import { unique } from '../../model/collections.ts';
import { undefinedOn } from '../../model/errors.ts';
import { packagedQemuOf, type Mode, type Tuple } from '../../model/tuple.ts';
import { findExecutor } from '../../platforms/choose.ts';
import {
  crossPackage,
  fastLinkerPath,
  installedClangs,
  llvmTools,
  REFERENCE_LLVM,
} from '../candidates.ts';
import { aimsOf, findLibrary, findsLibc, type AimedCompiler } from '../libraries.ts';
import { HOST_DEBIAN_ARCH } from '../packages/releases.ts';
import type { ToolRunner } from '../tool-runner.ts';
import type { Compiler } from '../toolchain.ts';
import { missingForBoard } from './board-needs.ts';
import type { PackageNeed } from './offer.ts';

/** What a package is for. `reference` means that only an older LLVM release is installed. */
export type Purpose = Mode | 'C++' | 'stacks' | 'speed' | 'reference';

export interface MissingPackage extends PackageNeed {
  serves: Purpose;
  /** Only these parts of some packages are wanted, so `board-libraries.ts` installs this. */
  boardLibraries?: BoardLibraryLayout;
}

/** What the probes found out about a tuple. */
export interface ProbeSummary {
  passed: Mode[];
  faulty: Mode[];
  /** The compilers that built a probe. */
  compilers: Compiler[];
}

const isMode = (serves: Purpose): serves is Mode =>
  serves === 'freestanding' || serves === 'hosted';

/** Until there is a compiler for this machine, no tool can be asked. clang then counts as missing. */
const withoutSupervisor =
  <T>(answer: T) =>
  (error: unknown): T =>
    undefinedOn(NoSupervisor)(error) ?? answer;

/** Lists the packages that a tuple lacks. None is wanted for a mode whose probe has passed. */
export async function missingPackagesOf(
  toolRunner: ToolRunner,
  tuple: Tuple,
  { passed, faulty, compilers }: ProbeSummary,
): Promise<MissingPackage[]> {
  const [clang, lld, symbolizer, qemu, libraries] = await Promise.all([
    missingLlvm(toolRunner, 'clang', 'clang', 'freestanding'),
    missingLlvm(
      toolRunner,
      'ld.lld',
      'lld',
      passed.includes('freestanding') ? 'hosted' : 'freestanding',
    ),
    missingLlvm(toolRunner, 'llvm-symbolizer', 'llvm', 'stacks'),
    missingQemu(toolRunner, tuple),
    missingLibraries(toolRunner, tuple, compilers),
  ]);
  const missing = [
    clang,
    lld,
    symbolizer,
    qemu,
    libraries,
    missingLinkers(tuple),
    await missingForBoard(tuple),
  ]
    .flat()
    .filter(({ serves }) => !isMode(serves) || !passed.includes(serves));
  // If nothing that is missing explains a fault, the LLVM at hand may be unable to build the tuple.
  const [unexplained] = missing.some(({ serves }) => isMode(serves)) || tuple.own ? [] : faulty;
  const replacements = unexplained ? absentReferenceLlvm(unexplained) : [];
  const replaced = new Set(replacements.map(({ what }) => what));
  const required: Purpose[] = faulty.filter((mode) => mode !== 'hosted' || !tuple.optionalLibc);
  return [...replacements, ...missing.filter(({ what }) => !replaced.has(what))].map((one) => ({
    ...one,
    isOptional: !required.includes(one.serves),
  }));
}

const llvmPackage = (tool: string, name: string, serves: Purpose): MissingPackage => ({
  what: `${tool} ${REFERENCE_LLVM}`,
  serves,
  choices: [`${name}-${REFERENCE_LLVM}`, `${name}-*`],
});

const absentReferenceLlvm = (serves: Mode): MissingPackage[] =>
  Object.entries({ clang: 'clang', 'ld.lld': 'lld' })
    .filter(([tool]) => !which(`${tool}-${REFERENCE_LLVM}`))
    .map(([tool, name]) => llvmPackage(tool, name, serves));

/**
 * Reports an LLVM tool as missing unless the reference release or a newer one is installed. An
 * older release works for some tuples, so with one installed the package serves only `reference`.
 */
async function missingLlvm(
  toolRunner: ToolRunner,
  tool: string,
  name: string,
  serves: Purpose,
): Promise<MissingPackage[]> {
  let hasOlder = false;
  for (const file of llvmTools(tool)) {
    const major = /(?:version|LLD) (\d+)\./.exec(
      await toolRunner.versionOf(file).catch(withoutSupervisor('')),
    )?.[1];
    if (Number(major) >= REFERENCE_LLVM) return [];
    hasOlder ||= major !== undefined;
  }
  return [llvmPackage(tool, name, hasOlder ? 'reference' : serves)];
}

async function missingQemu(toolRunner: ToolRunner, tuple: Tuple): Promise<MissingPackage[]> {
  const name = packagedQemuOf(tuple);
  if (name === undefined) return [];
  const file = findExecutor(tuple)?.emulator[0];
  if (file === undefined)
    return [
      { what: 'qemu-user', serves: 'freestanding', choices: ['qemu-user-static', 'qemu-user'] },
    ];
  if (
    which(`${name}-static`) ||
    (await toolRunner.sharedLibrariesOf(file).catch(withoutSupervisor([]))).length === 0
  )
    return [];
  return [{ what: 'a static qemu-user', serves: 'speed', choices: ['qemu-user-static'] }];
}

async function missingLibraries(
  toolRunner: ToolRunner,
  tuple: Tuple,
  chosen: Compiler[],
): Promise<MissingPackage[]> {
  const { debianArch, gnuTriple, traits } = tuple;
  if (debianArch === undefined || tuple.own?.sysroot || tuple.muslFormOf) return [];
  async function ask<T>(question: (aim: AimedCompiler) => Promise<T>): Promise<T | undefined> {
    for await (const compiler of chosen.length > 0 ? chosen : installedClangs(toolRunner)) {
      for (const aim of aimsOf(compiler, tuple, 'freestanding')) {
        const answer = await question(aim);
        if (answer) return answer;
      }
    }
    return undefined;
  }
  const [libgcc, libc, libstdcpp] = await Promise.all([
    ask((aim) => findLibrary(toolRunner, aim, 'libgcc.a')),
    ask((aim) => findsLibc(toolRunner, aim)),
    ask((aim) => findLibrary(toolRunner, aim, 'libstdc++.a')),
  ]).catch(withoutSupervisor([]));
  const libraries: { what: string; name: string; serves: Purpose; found: unknown }[] = [];
  const linksLibgcc = traits.includes('libgcc');
  // A sysroot of packages has all that hosted programs need.
  const isHosted = traits.includes('libc') && !tuple.packages;
  if (linksLibgcc || isHosted) {
    const serves = linksLibgcc ? 'freestanding' : 'hosted';
    libraries.push({ what: 'libgcc', name: 'libgcc-*-dev', serves, found: libgcc });
  }
  if (isHosted) {
    libraries.push(
      { what: 'glibc', name: 'libc6-dev', serves: 'hosted', found: libc },
      { what: 'libstdc++', name: 'libstdc++-*-dev', serves: 'C++', found: libstdcpp },
    );
  }
  // clang takes the newest GCC that it finds, so every library must come from that one.
  const gccMajor = /\/(\d+)[\d.]*\/libgcc\.a$/.exec(libgcc ?? '')?.[1] ?? '*';
  const cross = `-${debianArch}-cross`;
  const suffix = debianArch === HOST_DEBIAN_ARCH ? '' : cross;
  return libraries
    .filter(({ found }) => !found)
    .map(({ what, name, serves }) => ({
      what: `${what} for ${gnuTriple}`,
      serves,
      choices: [name.replace('*', gccMajor) + suffix],
      librarySet: libraries.map((library) => library.name + cross),
    }));
}

function missingLinkers(tuple: Tuple): MissingPackage[] {
  const { fastLinkers, optionalLibc, gnuTriple } = tuple;
  const hostedLinker = optionalLibc?.linker;
  const fastest = Object.values(fastLinkers).flatMap((kinds) => kinds.slice(0, 1));
  return unique([...fastest, ...(hostedLinker ? [hostedLinker] : [])])
    .filter((kind) => !fastLinkerPath(kind, tuple))
    .map((kind) => ({
      what: kind === 'mold' ? 'mold' : `GNU ld for ${gnuTriple}`,
      serves: kind === hostedLinker ? 'hosted' : 'speed',
      choices: [kind === 'mold' ? 'mold' : crossPackage('binutils', tuple)],
    }));
}
