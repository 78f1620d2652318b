import path from 'node:path';
import { TRAP_FLAG } from '../../build/sanitizer-flags.ts';
import { entryPointOf } from '../../model/test.ts';
import { namesBlamedIn, undefinedSymbol } from '../../model/text/build-messages.ts';
import { joinWords } from '../../model/text/words.ts';
import { hasMusl, whyMuslHasNoCpp } from '../../model/tuple.ts';
import { runsUnderQemuUser } from '../../platforms/choose.ts';
import { USE_HOSTED } from '../../sources/cases/build-summary.ts';
import { crossPackage } from '../../toolchain/candidates.ts';
import { firstOnlyInGlibc } from '../../toolchain/packages/glibc-names.ts';
import { boardAdvice } from './boards.ts';
import { importsOf } from './imports.ts';
import {
  adviceToAdd,
  hasCrossLibc,
  missingPartsOf,
  localeAdvice,
  namesLocale,
  packageWithMissingPart,
  sharedOnlyLibraryOf,
  shownPart,
  takesPackages,
  WHOLE_LIBC,
} from './packages.ts';
import { Symptoms, type HintSubject } from './symptoms.ts';

type Absent = false | undefined | null;

/** Gives its advice, unless the test does not have its symptom. */
type Hint = (symptoms: Symptoms) => Promise<string | undefined>;

/** `symptom` returns what it found, which `advice` may then name. */
function hint<Found>(
  symptom: (symptoms: Symptoms, subject: HintSubject) => Found | Absent | Promise<Found | Absent>,
  advice: (found: Found, subject: HintSubject) => string,
): Hint {
  return async (symptoms) => {
    const found = await symptom(symptoms, symptoms.subject);
    return found ? advice(found, symptoms.subject) : undefined;
  };
}

const LIBC_HEADER =
  /\b(?:stdio|stdlib|string|math|assert|errno|unistd|pthread|ctype|time|signal|setjmp)\.h'?:? (?:file not found|No such)/;
const LIBC_FUNCTION = undefinedSymbol('(?:printf|puts|putchar|malloc|free|strlen|strcmp|exit)');
const CPP_LIBRARY =
  /-lstdc\+\+|'(?:c[a-z]+|vector|string|iostream|memory|algorithm|thread)' file not found/;
const CPP_SYMBOL = undefinedSymbol('(?:std::\\w+|operator (?:new|delete)|__gxx_\\w+|__cxa_\\w+)');
const SANITIZER_RUNTIME = /libclang_rt\.\w*san|__(?:ub|a)san_|-l(?:ub|a)san\b/;
const OPENMP = /^(?:omp(?:\.h)?|openmp(?:_\w+)?)$/i;
const TRAP_SIGNALS: unknown[] = ['SIGILL', 'SIGTRAP'];
const LARGE_FILES = '-D_FILE_OFFSET_BITS=64';
const LARGE_STACKS = '-Wl,-z,stack-size=8388608';
const USE_DYNAMIC = 'add "// kit: link dynamic", or pass --link dynamic';
const STARTERS =
  'execl execle execlp execv execve execvp posix_spawn posix_spawnp system popen'.split(' ');
const ENOEXEC = 8;
const SPAWNERS = ['posix_spawn', 'posix_spawnp'];
const DEATH_NOTICE = 'qemu: uncaught target signal';

const isTrapping = ({ signal, subject }: Symptoms): boolean =>
  TRAP_SIGNALS.includes(signal) && subject.test.sources.cflags.some((flag) => TRAP_FLAG.test(flag));

/** A framework links `fork`, `dup2` and `abort` whether or not a test has a use for them. */
const mayReadDyingChild = (symptoms: Symptoms): boolean =>
  symptoms.uses('fork', 'vfork', 'popen', ...SPAWNERS) &&
  (symptoms.output.includes(DEATH_NOTICE) ||
    (!symptoms.subject.result.tests?.length &&
      symptoms.uses('dup2', 'dup3', 'popen', 'posix_spawn_file_actions_adddup2') &&
      symptoms.uses('abort', 'raise', 'assert', '__assert_fail')));

const namesInCrashedThread = ({ threads }: HintSubject['result']): string[] =>
  threads?.[0]?.frames.map((frame) => frame.function ?? '') ?? [];

function printsInHandler(result: HintSubject['result']): boolean {
  const names = namesInCrashedThread(result);
  const inHandler = names.slice(0, Math.max(0, names.indexOf('<signal handler called>')));
  return inHandler.some((name) => name.includes('printf'));
}

/** The first hint whose symptom a failure has is given. The tests hold a case for each name. */
export const HINTS = {
  'source taken for a case': hint(
    ({ errors }, { test, settings }) =>
      settings.pathsAfterSources?.includes(test.file) &&
      undefinedSymbol(entryPointOf(test)).test(errors),
    () =>
      `--sources takes one word, so the files that the shell put after it became cases; quote the glob, as in --sources 'src/*.c', or name the folder`,
  ),
  'no sanitizer runtime': hint(
    ({ errors }, { test }) => !test.sources.sanitizers?.length && SANITIZER_RUNTIME.test(errors),
    () =>
      'the compiler has no sanitizer runtime for this target; pass --cflags=-fno-sanitize=all to do without, or --sanitize undefined or --sanitize address in place of -fsanitize',
  ),
  'no C library': hint(
    ({ errors }, { test }) =>
      test.mode === 'freestanding' && (LIBC_HEADER.test(errors) || LIBC_FUNCTION.test(errors)),
    () => `a freestanding case has no C library; to use one, ${USE_HOSTED}`,
  ),
  'no C++ library for musl': hint(
    ({ errors }, { tuple }) =>
      (CPP_LIBRARY.test(errors) || CPP_SYMBOL.test(errors)) && whyMuslHasNoCpp(tuple),
    (reason) => `${reason}; turn the project's C++ off, or leave the tuple out`,
  ),
  'no unwinder for musl': hint(
    ({ errors }, { tuple }) => tuple.muslFormOf && undefinedSymbol('_dl_find_object').test(errors),
    () =>
      "Debian builds libgcc's unwinder for glibc, so neither _Unwind_Backtrace nor cleanups with -fexceptions link with musl",
  ),
  "host's headers with musl": hint(
    ({ errors }, { tuple }) => tuple.muslFormOf && /^\/usr\/include\//m.test(errors),
    () => "the build reads the host's /usr/include, which is glibc's; drop the flag that names it",
  ),
  'only in glibc': hint(
    ({ errors }, { tuple }) => errors !== '' && firstOnlyInGlibc(tuple, namesBlamedIn(errors)),
    (name) => `only glibc has ${name}, and musl does not; use it only under #ifdef __GLIBC__`,
  ),
  'no C++ library': hint(
    ({ errors }, { retry }) => retry && CPP_LIBRARY.test(errors),
    (_, { test, tuple }) =>
      test.mode === 'hosted'
        ? `"kit-rt setup --tuple ${tuple.name}" installs the C++ library`
        : `a freestanding case has no C++ library; to use one, ${USE_HOSTED}`,
  ),
  'no C++ compiler': hint(
    ({ errors }) => /\bcc1plus\b/.test(errors),
    (_, { tuple }) => `this GCC has no C++ compiler; install ${crossPackage('g++', tuple)}`,
  ),
  'no OpenMP': hint(
    (_, subject) => missingPartsOf(subject).some(({ name }) => OPENMP.test(name)),
    (_, { tuple }) =>
      `clang has no OpenMP library for ${tuple.name}, but GCC has; install ${crossPackage('gcc', tuple)}, and pass --cc gcc`,
  ),
  'only a shared library': hint(
    (_, subject) => sharedOnlyLibraryOf(subject),
    (part) => `its package has ${shownPart(part)} only as a shared library; ${USE_DYNAMIC}`,
  ),
  'missing package': hint(
    (_, subject) => takesPackages(subject.tuple) && packageWithMissingPart(subject),
    ({ part, name, isSure }, subject) =>
      `${shownPart(part)} ${isSure ? 'is' : 'may be'} in the Debian package ${name}; ${adviceToAdd(name, subject)}`,
  ),
  'no package for musl': hint(
    (_, subject) => subject.tuple.muslFormOf !== undefined && packageWithMissingPart(subject),
    ({ part }, { tuple }) =>
      `Debian has ${shownPart(part)} only for glibc; build that library with the compiler that "kit-rt toolchain --tuple ${tuple.name}" prints, and name its folders with -I and -L`,
  ),
  'no helper routine': hint(
    ({ errors }, { tuple }) =>
      undefinedSymbol('__\\w+[sdt][if]\\d?').test(errors) && tuple.lacks['libgcc'],
    (reason) => `a compiler helper routine is missing: ${reason}`,
  ),
  'sanitizer finding': hint(
    (_, { finding }) => finding?.check !== 'address' && finding?.check,
    (check) => `if this is deliberate, turn the check off with the cflags -fno-sanitize=${check}`,
  ),
  'sanitizer trap': hint(
    async (symptoms, { test, retry }) => {
      if (!isTrapping(symptoms) || !symptoms.canRetry) return undefined;
      // The handlers name the check, and only the user's own checks are left on.
      const cflags = test.sources.sanitizers?.length ? [] : ['-fno-sanitize=all'];
      cflags.push(...test.sources.cflags);
      return (await retry?.({ cflags, sanitizers: ['undefined'] }, false))?.finding;
    },
    ({ check, message }) =>
      `the check -fsanitize=${check} trapped: ${message}. --sanitize undefined reports that without a trap`,
  ),
  'sanitizer trap, with no way to build again': hint(
    (symptoms) => isTrapping(symptoms) && !symptoms.canRetry,
    () =>
      'a check of -fsanitize-trap may have trapped; pass --sanitize undefined in its place to learn which',
  ),
  'smashed stack on musl': hint(
    (_, { tuple, result }) =>
      hasMusl(tuple) && namesInCrashedThread(result)[0] === '__stack_chk_fail',
    () =>
      'the stack protector found that its caller had overrun a buffer; musl prints nothing then',
  ),
  "musl's small thread stack": hint(
    (symptoms, { tuple, result, test: { sources } }) =>
      hasMusl(tuple) &&
      symptoms.signal === 'SIGSEGV' &&
      (result.threads?.length ?? 0) > 1 &&
      (symptoms.canRetry
        ? symptoms.passesWith({ ldflags: [...sources.ldflags, LARGE_STACKS] })
        : result.message.includes('stack overflow')),
    () =>
      `musl gives a new thread only 128 KiB of stack; ask for more with pthread_attr_setstacksize, or link with ${LARGE_STACKS}`,
  ),
  'undelivered trap': hint(
    ({ signal }, { tuple, result }) =>
      tuple.arch === 'sparc64' &&
      [...TRAP_SIGNALS, 'SIGFPE'].includes(signal) &&
      result.stackNote &&
      !result.threads?.length,
    () =>
      'qemu 7.2 cannot deliver a trap on SPARC, so no handler runs and there is no stack; use a newer qemu, or find a division by zero with --sanitize undefined',
  ),
  'missing instruction': hint(
    ({ signal }, { tuple }) => signal === 'SIGILL' && !tuple.board,
    (_, { test: { invocation }, tuple }) =>
      `unless this is a deliberate trap, ${invocation.cpu === undefined ? "qemu's default CPU" : `the CPU ${invocation.cpu}`} may lack the instruction; choose another with --cpu ("${tuple.emulator[0] ?? 'qemu'} -cpu help" lists them)`,
  ),
  'misaligned access': hint(
    (_, { result }) =>
      /misaligned access at (\w+), which is not a multiple of (\d+)/.exec(result.message),
    ([, address, alignment], { tuple }) =>
      `${tuple.name} needs an alignment of ${alignment} bytes here, which ${address} lacks; align the data, or copy it with memcpy. --sanitize undefined finds such accesses on any tuple`,
  ),
  killed: hint(
    ({ signal }) => signal === 'SIGKILL',
    () => 'unless the case sent that itself, the system killed it, most often for lack of memory',
  ),
  'returned 0': hint(
    (_, { test, outcome }) =>
      test.mode === 'freestanding' &&
      !test.expectation.ending &&
      outcome.kind === 'exited' &&
      outcome.code === 0,
    () => 'a freestanding case passes by returning 42',
  ),
  'exit 77': hint(
    (_, { test, outcome, result }) =>
      test.mode === 'hosted' &&
      test.expectation.skipExit === undefined &&
      !result.tests?.length &&
      outcome.kind === 'exited' &&
      outcome.code === 77 &&
      !outcome.failedCheck,
    () => 'if 77 means a skip, as it does to Automake, set "skipExit": 77 in kit-rt.json',
  ),
  'missing data': hint((symptoms) => symptoms.missingData(), dataAdvice),
  'large directory offsets': hint(
    (symptoms, { test: { sources }, tuple }) =>
      tuple.traits.includes('32bit') &&
      !sources.cflags.includes(LARGE_FILES) &&
      (symptoms.output.includes('Value too large for defined data type') ||
        (symptoms.calls('readdir', 'readdir_r', 'scandir', 'glob', 'ftw', 'nftw') &&
          symptoms.passesWith({ cflags: [...sources.cflags, LARGE_FILES] }))),
    () =>
      `a 64-bit host's file offsets overflow a 32-bit program's, and readdir then fails with EOVERFLOW; compile with ${LARGE_FILES}`,
  ),
  'needs dynamic linking': hint(
    (symptoms) =>
      symptoms.calls('dlopen', 'dlsym', 'iconv_open', 'setlocale', 'getpwnam', 'getpwuid') &&
      symptoms.passesIfDynamic(),
    () => `it passes when it is linked dynamically; ${USE_DYNAMIC}`,
  ),
  'no character sets': hint(
    (symptoms, { tuple }) =>
      !tuple.packages && symptoms.mayNeedGconv && symptoms.missingFile(/\/gconv\//),
    (_, subject) =>
      `the sysroot of ${subject.tuple.name} has no gconv modules, so iconv_open knows only the character sets built into glibc, such as UTF-8 and UCS-4${takesPackages(subject.tuple) ? `; for a whole C library, ${adviceToAdd(WHOLE_LIBC, subject)}` : ''}`,
  ),
  'no locale': hint(
    async (symptoms, { tuple }) =>
      symptoms.calls('setlocale', 'newlocale') &&
      // The host's locales are little-endian, so finding one does not help a big-endian program.
      (tuple.traits.includes('big-endian') && !tuple.packages
        ? /\/locale\/[^"]+\/LC_/.test(await symptoms.strace())
        : symptoms.missingFile(/\/locale\/.+\/LC_(?!MESSAGES)/)),
    (_, subject) =>
      `the sysroot of ${subject.tuple.name} lacks the locale that the case asked for; ${localeAdvice(subject)}`,
  ),
  'no character sets, in a project': hint(
    (symptoms, subject) =>
      hasCrossLibc(subject) && importsOf(symptoms.projectFiles).has('iconv_open'),
    (_, subject) =>
      `if iconv_open failed, that is since the cross C library of ${subject.tuple.name} has no gconv modules; for a whole one, ${adviceToAdd(WHOLE_LIBC, subject)}`,
  ),
  'no locale, in a project': hint(
    (symptoms, subject) =>
      hasCrossLibc(subject) && subject.tuple.traits.includes('big-endian') && namesLocale(symptoms),
    (_, subject) =>
      `if the test needs a locale, ${subject.tuple.name} cannot read the host's; ${localeAdvice(subject)}`,
  ),
  'no such library': hint(
    (symptoms) => symptoms.calls('dlopen') && symptoms.missingFile(/\.so(?:\.\d+)*$/),
    (file, { test, tuple }) =>
      `dlopen found no ${path.basename(file)} in the sysroot of ${tuple.name}; build it for that tuple, and ${test.sources.isDynamic ? 'name its folder with -L in the ldflags' : `with its folder as -L in the ldflags, ${USE_DYNAMIC}`}`,
  ),
  'starts a foreign program': hint(
    async (symptoms) =>
      symptoms.calls(...STARTERS) &&
      (symptoms.output.includes('Exec format error') ||
        (await symptoms.failedCalls()).some(({ errno }) => errno === ENOEXEC)),
    (_, { tuple }) =>
      `qemu-user hands exec to the host's kernel, which cannot start a program for ${tuple.name} ("Exec format error"). Use fork alone, or run the built program with "kit-rt exec", which follows exec`,
  ),
  'misaligned handler': hint(
    ({ signal }, { tuple, result }) =>
      signal === 'SIGSEGV' &&
      tuple.machine === 'x86_64' &&
      runsUnderQemuUser(tuple) &&
      printsInHandler(result),
    () =>
      "qemu before 9.1 misaligns a signal handler's stack, so printing a double there crashes; use a newer qemu, or give the handler __attribute__((force_align_arg_pointer))",
  ),
  'spawns a missing file': hint(
    (symptoms, { tuple }) => runsUnderQemuUser(tuple) && symptoms.uses(...SPAWNERS),
    () =>
      'if the test expects posix_spawn to fail, the emulator is the cause: under qemu-user it returns 0 for a missing file, and the child exits 127',
  ),
  'memory limit': hint(
    (symptoms, { tuple }) => runsUnderQemuUser(tuple) && symptoms.mayLimitMemory,
    () =>
      'if the test relies on RLIMIT_AS, RLIMIT_DATA or RLIMIT_STACK, the emulator is the cause: qemu-user accepts those limits and ignores them',
  ),
  'death notice of a child': hint(
    (symptoms, { tuple }) => runsUnderQemuUser(tuple) && mayReadDyingChild(symptoms),
    () =>
      `if the test reads the standard error of a child that aborts or crashes, the emulator may be the cause: qemu adds a line there, "${DEATH_NOTICE} ..."`,
  ),
} satisfies Record<string, Hint>;

function dataAdvice(
  { name, folder }: { name: string; folder: string },
  { test, settings }: HintSubject,
): string {
  const lead = `the case looked for ${name}, but each run has a new folder that holds only its "data"`;
  if (name.startsWith('..'))
    return `${lead}, and nothing above it; pass an absolute path, or one that stays inside`;
  const fromRoot = JSON.stringify(path.relative(settings.root, path.join(folder, name)));
  return folder === path.dirname(test.file)
    ? `${lead}; add "// kit: data ${joinWords([name])}", or "data": [${fromRoot}] in kit-rt.json`
    : `${lead}; add "data": [${fromRoot}] and "dataRoot": "." in kit-rt.json`;
}

/** Suggests a fix for a failure that has the symptom of a common mistake. */
export async function hintFor(subject: HintSubject): Promise<string | undefined> {
  const symptoms = new Symptoms(subject);
  const onBoard = boardAdvice(symptoms);
  if (onBoard !== undefined) return onBoard;
  for (const giveAdvice of Object.values(HINTS)) {
    const advice = await giveAdvice(symptoms);
    if (advice !== undefined) return advice;
  }
  return undefined;
}
