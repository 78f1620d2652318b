// The supervisor is compiled at its first use on a machine. A package could not hold it, since an
// install from git, like the image's first stage, comes before there is any compiler.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { machine } from 'node:os';
import { unique } from '../../model/collections.ts';
import { unlessThrown, UserError } from '../../model/errors.ts';
import { userCacheHome } from '../cache/cache-folder.ts';
import { digestOf } from '../cache/digest.ts';
import { isFile, isFolder, namesIn, readBytes, replaceFile, statOf } from '../files/files.ts';
import { packagePath } from '../package.ts';
import { installedFolder } from '../user-packages.ts';
import { searchPath, versionedNames, versionsOf, which } from './which.ts';

/** The supervisor cannot be built or started here, so no command can run. */
export class NoSupervisor extends UserError {}

const SOURCES = packagePath('runner/supervisor');
const FLAGS = ['-std=gnu11', '-D_GNU_SOURCE', '-O1'];
/** A static program forks more quickly, but not every system has a static C library, or GNU ld. */
const WAYS_TO_LINK = [['-static'], [], ['-static', '-fuse-ld=lld'], ['-fuse-ld=lld']];
const LIBRARY_SOURCE = 'forks/fork-server.preload.c';
/** No other compiler would do better. */
const IS_MACHINES_FAULT =
  /too large|size limit|no space|quota|temporarily|ETIMEDOUT|EAGAIN|EMFILE/i;
const STATUS_USAGE = 2;
const LONGEST_BUILD_MS = 60_000;
const KEPT_MS = 30 * 24 * 3600_000;

const sourceFiles = (): string[] =>
  readdirSync(SOURCES, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[ch]$/.test(name))
    .toSorted();

/** It belongs to the install and not to a project, so `--cache-dir` does not move it. */
const keepingFolder = (): string => `${userCacheHome()}/kit-rt-supervisor`;

let keptName: string | undefined;

/** Where this kit-rt's supervisor is kept, whether or not it has been built. */
export function keptSupervisor(): string {
  const contents = (): string[] =>
    sourceFiles().map((name) => readFileSync(`${SOURCES}/${name}`, 'latin1'));
  keptName ??= `supervisor-${digestOf(machine(), FLAGS, contents()).slice(0, 16)}`;
  return `${keepingFolder()}/${keptName}`;
}

/** The library that makes a tool a fork server. Builds do without if it is not there. */
export const forkLibraryOf = (program: string): string => `${program}.so`;

/** The system's own come first, since one on `PATH` may be the very compiler that is under test. */
function hostCompilers(): string[] {
  const names = ['cc', 'gcc', 'clang'];
  const versioned = versionedNames();
  return unique([
    ...names.flatMap((name) => which(`/usr/bin/${name}`) ?? []),
    ...['clang', 'gcc'].flatMap((name) => versionsOf(name, versioned)),
    ...names.flatMap((name) => which(name) ?? []),
  ]);
}

/** `setup --user` unpacks the host's C library with clang, where clang does not look for it. */
function unpackedLibcFlags(): string[] {
  const [usr, triple] = [`${installedFolder()}/tools/usr`, `${machine()}-linux-gnu`];
  if (!isFolder(`${usr}/include`)) return [];
  const headers = [`${usr}/include/${triple}`, `${usr}/include`];
  const gcc = `${usr}/lib/gcc/${triple}`;
  const libraries = [`${usr}/lib/${triple}`, ...namesIn(gcc).map((version) => `${gcc}/${version}`)];
  return [
    ...headers.flatMap((one) => ['-idirafter', one]),
    ...libraries.flatMap((one) => ['-B', one, '-L', one]),
  ];
}

/** Gives what went wrong, unless the compiler has made a program that runs on this machine. */
function compile(
  compiler: string,
  flags: string[],
  scratch: string,
  program: string,
): string | undefined {
  const options = {
    env: {
      ...process.env,
      LC_ALL: 'C',
      PATH: [...searchPath(), '/usr/bin'].join(':'),
      TMPDIR: scratch,
    },
    timeout: LONGEST_BUILD_MS,
    encoding: 'utf8',
  } as const;
  // As one unit it compiles in a third of the time.
  const units = sourceFiles().filter((name) => name.endsWith('.c') && name !== LIBRARY_SOURCE);
  const input = units.map((name) => `#include "${name}"\n`).join('');
  const args = [...FLAGS, ...flags, '-iquote', SOURCES, '-xc', '-', '-o', program];
  const { status, stderr, error } = spawnSync(compiler, args, { ...options, input });
  if (status !== 0)
    return /^.*(?:error|cannot).*/im.exec(stderr ?? '')?.[0] ?? error?.message ?? 'it failed';
  // The library takes its functions from the tool that loads it.
  const shared = [
    '-shared',
    '-fPIC',
    `${SOURCES}/${LIBRARY_SOURCE}`,
    '-nostdlib',
    '-o',
    forkLibraryOf(program),
  ];
  spawnSync(
    compiler,
    [...FLAGS, ...flags.filter((flag) => flag !== '-static'), ...shared],
    options,
  );
  const trial = spawnSync(program, options);
  return trial.status === STATUS_USAGE ? undefined : `its program does not run in ${scratch}`;
}

/** Gives the program's lasting path, or with no home to write to, the one that it has. */
function keep(program: string): string {
  const [folder, kept] = [keepingFolder(), keptSupervisor()];
  unlessThrown(() => {
    mkdirSync(folder, { recursive: true });
    for (const other of namesIn(folder).map((name) => `${folder}/${name}`))
      if ((statOf(other)?.atimeMs ?? 0) < Date.now() - KEPT_MS) rmSync(other, { force: true });
    if (isFile(forkLibraryOf(program)))
      replaceFile(forkLibraryOf(kept), [readBytes(forkLibraryOf(program))]);
    replaceFile(kept, [readBytes(program)], 0o755);
  });
  return isFile(kept) && spawnSync(kept).status === STATUS_USAGE ? kept : program;
}

/** Compiles the supervisor, which takes about a second, and gives its path. */
export function buildSupervisor(scratch: string, mayKeep: boolean): string {
  const program = `${scratch}/supervisor`;
  let cause: string | undefined;
  for (const compiler of hostCompilers())
    for (const linking of WAYS_TO_LINK) {
      const failure = compile(compiler, [...unpackedLibcFlags(), ...linking], scratch, program);
      if (failure === undefined) return mayKeep ? keep(program) : program;
      if (IS_MACHINES_FAULT.test(failure))
        throw new NoSupervisor(
          `kit-rt cannot compile a small program of its own: ${failure}. Check the disk's room and "ulimit -a".`,
        );
      cause ??= `${compiler} failed: ${failure}`;
    }
  throw new NoSupervisor(
    `kit-rt compiles a small program of its own for this machine, but ${cause ?? 'found no cc, gcc or clang'}. Run "kit-rt setup", or install clang or GCC with the C library's headers.`,
  );
}
