import { Argument, Command, CommanderError, Option } from 'commander';
import { VERSION } from '../host/package.ts';
import { printable } from '../report/text.ts';
import {
  withAbiFlags,
  withAgreeFlags,
  withBuildFlags,
  withConfigFlag,
  withJunitFlags,
  withProjectFlags,
  withRerunFlags,
  withTestFlags,
  withTupleFlags,
  type Flags,
} from './flags.ts';

/**
 * A command-line mistake in a command that writes reports. It carries the flags that were parsed
 * before the mistake, so that stale reports can be withdrawn from the right folder.
 */
export class UsageError extends CommanderError {
  readonly command: string;
  readonly flags: Flags;

  constructor({ exitCode, code, message }: CommanderError, command: Command) {
    super(exitCode, code, message);
    this.command = command.name();
    this.flags = command.opts();
  }
}

const writingReports = (command: Command): Command =>
  command.exitOverride((error) => {
    throw error.exitCode === 0 ? error : new UsageError(error, command);
  });

/** Defines the commands. Each loads its code on demand, and passes its exit status to `finish`. */
export function createCommandLine(finish: (status: number) => void): Command {
  const program = new Command('kit-rt')
    .description('Cross-compiles C cases with clang, runs them under qemu-user, and writes JUnit.')
    .version(VERSION)
    // Otherwise kit-rt would take a `--version` that is meant for the program of `exec`.
    .enablePositionalOptions(process.argv[2] === 'exec')
    .exitOverride()
    .configureOutput({
      outputError: (text, write) => write(printable(text.replace(/^error:/, 'kit-rt:'))),
    })
    .showHelpAfterError('Add --help to see the usage.');
  const command = (usage: string, description: string): Command =>
    program.command(usage).description(description);

  withTestFlags(writingReports(command('test [paths...]', 'build and run cases'))).action(
    async (paths: string[], flags: Flags) =>
      finish(await (await import('./commands/test.ts')).test(paths, flags)),
  );
  // Defining the other commands would take as long as running a case.
  if (process.argv[2] === 'test') return program;

  withTestFlags(command('list [paths...]', 'show what test would run'))
    .option('--json', 'print JSON')
    .action(async (paths: string[], flags: Flags) =>
      finish(await (await import('./commands/list.ts')).list(paths, flags)),
    );
  withAbiFlags(
    writingReports(command('abi', 'cross two compilers on generated signatures')),
  ).action(async (flags: Flags) =>
    finish(await (await import('./commands/abi.ts')).abiCommand(flags)),
  );
  withTupleFlags(command('tuples', 'show the tuples, their traits, and whether each is ready here'))
    .option('--json', 'print JSON')
    .action(async (flags: Flags) =>
      finish(await (await import('./commands/tuples.ts')).tuples(flags)),
    );
  withTupleFlags(
    command('doctor', 'build and run a probe per tuple, and name the fix for each fault'),
  )
    .option('--cc <compiler>', 'the compiler to try')
    .action(async (flags: Flags) =>
      finish(await (await import('./commands/doctor.ts')).doctor(flags)),
    );
  withProjectFlags(
    withTupleFlags(command('setup', 'install the Debian or Ubuntu packages that the tuples lack')),
  )
    .option('-y, --yes', 'do not ask first')
    .option('--user', 'install into your own data folder, without root')
    .option('--remove', 'with --user, remove all that it has installed')
    .option('--dry-run', 'only say what would be installed')
    .action(async (flags: Flags) =>
      finish(await (await import('./commands/setup.ts')).setup(flags)),
    );
  withBuildFlags(
    command('debug <file>', "open gdb on a case or a project's test, stopped at its entry point"),
  ).action(async (file: string, flags: Flags) =>
    finish(await (await import('./commands/debug.ts')).debug(file, flags)),
  );
  withBuildFlags(command('profile <file>', "sample a case's stacks into a flame graph")).action(
    async (file: string, flags: Flags) =>
      finish(await (await import('./commands/profile.ts')).profile(file, flags)),
  );
  withAgreeFlags(withBuildFlags(command('reduce <file>', 'shrink a failing case with cvise')))
    .option('--time <time>', 'keep the best result so far after this long', '5m')
    .option('-j, --jobs <n>', 'candidates checked at once (default: all cores)')
    .action(async (file: string, flags: Flags & { time: string }) =>
      finish(await (await import('./commands/reduce.ts')).reduce(file, flags)),
    );
  withAgreeFlags(
    withBuildFlags(
      command('bisect <file>', 'name the first optimization pass with which a case fails'),
    ),
  ).action(async (file: string, flags: Flags) =>
    finish(await (await import('./commands/bisect.ts')).bisect(file, flags)),
  );
  withRerunFlags(
    withConfigFlag(
      command(
        'exec <program> [args...]',
        'run a program that is already built, and show the stack of a crash',
      ),
    ),
  )
    .option('--tuple <name>', "the tuple (default: the one that the program's ELF header names)")
    .option('--cpu <cpu>', 'the emulated CPU')
    .option('--timeout <time>', 'stop the program after this long, and show its stack')
    .option('--max-frames <n>', 'frames shown per thread (default: 64)')
    .passThroughOptions(process.argv[2] === 'exec')
    .action(async (name: string, args: string[], flags: Flags) =>
      finish(await (await import('./commands/exec.ts')).exec(name, args, flags)),
    );

  withConfigFlag(command('toolchain', 'print what another build system needs to build for a tuple'))
    .option('--tuple <name>', 'the tuple')
    .option('--cc <compiler>', 'a clang or GCC')
    .addOption(
      new Option('--format <format>', 'a toolchain file, a cross file, or variables')
        .choices(['cmake', 'meson', 'env'])
        .default('env'),
    )
    .action(async (flags: Flags & { format: 'cmake' | 'meson' | 'env' }) =>
      finish(await (await import('./commands/toolchain.ts')).toolchain(flags)),
    );

  command(
    'init',
    'write a config and a GitHub workflow, for a project or a first case; overwrite nothing',
  ).action(async () => finish((await import('./commands/init.ts')).init()));
  withProjectFlags(
    withTupleFlags(command('matrix', 'print the jobs of a GitHub Actions matrix as JSON')),
  )
    .option('--shards <n>', 'jobs for each tuple', '1')
    .action(async (flags: Flags & { shards: string }) =>
      finish(await (await import('./commands/matrix.ts')).matrix(flags)),
    );
  withJunitFlags(writingReports(command('merge <folders...>', 'join results folders into one')))
    .option('--out <dir>', 'the folder to write', 'results')
    .option('--expect <json>', 'what "kit-rt matrix" printed; each of its jobs must be there')
    .option('--agree', 'require that every run had --agree; one such run is enough to imply this')
    .action(async (folders: string[], flags: { out: string }) =>
      finish(await (await import('./commands/merge.ts')).merge(folders, flags)),
    );
  command('compare <old> <new>', 'show new failures, fixes and vanished cases').action(
    async (older: string, newer: string) =>
      finish(await (await import('./commands/compare.ts')).compare(older, newer)),
  );
  withConfigFlag(command('cache', "show the build cache's folder and size, or clear it"))
    .addArgument(new Argument('[action]').choices(['info', 'clear']).default('info'))
    .option('--cache-dir <dir>', 'the cache folder; also KIT_RT_CACHE_DIR')
    .action(async (action: string, flags: Flags) =>
      finish(await (await import('./commands/cache.ts')).cache(action, flags)),
    );
  return program;
}
