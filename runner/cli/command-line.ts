import { Argument, Command, CommanderError, Option } from 'commander';
import { PACKAGE_KEYS, type OptionKey } from '../config/options.ts';
import { VERSION } from '../host/package.ts';
import { printable } from '../report/text.ts';
import { SOURCE_KINDS } from '../sources/choose.ts';
import { abiCommand } from './commands/abi.ts';
import { bisect } from './commands/bisect.ts';
import { cache } from './commands/cache.ts';
import { compare } from './commands/compare.ts';
import { debug } from './commands/debug.ts';
import { doctor } from './commands/doctor.ts';
import { exec } from './commands/exec.ts';
import { init } from './commands/init.ts';
import { list } from './commands/list.ts';
import { matrix } from './commands/matrix.ts';
import { merge } from './commands/merge.ts';
import { profile } from './commands/profile.ts';
import { reduce } from './commands/reduce.ts';
import { setup } from './commands/setup.ts';
import { test } from './commands/test.ts';
import { toolchain } from './commands/toolchain.ts';
import { tuples } from './commands/tuples.ts';
import {
  ONE_TEST_KEYS,
  withAbiFlags,
  withOptions,
  withTestFlags,
  type Flags,
  type Rewording,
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

/** A flag that names one tuple, compiler or CPU. Given twice, the last one counts. */
const single = (flag: string, help: string, shownDefault = ''): Rewording => ({
  flag,
  help,
  shownDefault,
  type: 'text',
});

/** Defines the commands. Each passes its exit status to `finish`. */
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
  const command = <Args extends unknown[]>(
    usage: string,
    description: string,
    action: (...args: Args) => number | Promise<number>,
    keys: OptionKey[] = [],
    rewordings?: Partial<Record<OptionKey, Rewording>>,
  ): Command =>
    withOptions(program.command(usage), keys, rewordings)
      .description(description)
      .action(async (...args) => finish(await action(...(args as Args))));
  const tupleKeys: OptionKey[] = ['config', 'tuples', ...PACKAGE_KEYS];
  const sourceKeys = [...tupleKeys, ...SOURCE_KINDS.map(({ option }) => option)];

  withTestFlags(writingReports(command('test [paths...]', 'build and run cases', test)));
  withTestFlags(command('list [paths...]', 'show what test would run', list)).option(
    '--json',
    'print JSON',
  );
  withAbiFlags(
    writingReports(command('abi', 'cross two compilers on generated signatures', abiCommand)),
  );
  command(
    'tuples',
    'show the tuples, their traits, and whether each is ready here',
    tuples,
    tupleKeys,
  ).option('--json', 'print JSON');
  command(
    'doctor',
    'build and run a probe per tuple, and name the fix for each fault',
    doctor,
    [...tupleKeys, 'cc'],
    { cc: single('--cc <compiler>', 'the compiler to try') },
  );
  command(
    'setup',
    "install the tools that the tuples lack, and fetch the project's packages",
    setup,
    sourceKeys,
  )
    .option('-y, --yes', 'do not ask first')
    .option('--user', 'install into your own data folder, without root')
    .option('--upgrade', "fetch the project's packages again, in their newest versions")
    .option('--remove', 'with --user, remove all that it has installed')
    .option('--dry-run', 'only say what would be installed');
  command(
    'debug <file>',
    "open gdb on a case or a project's test, stopped at its entry point",
    debug,
    ONE_TEST_KEYS,
  );
  command('profile <file>', "sample a case's stacks into a flame graph", profile, ONE_TEST_KEYS);
  command(
    'reduce <file>',
    'shrink a failing case with cvise',
    reduce,
    [...ONE_TEST_KEYS, 'agree', 'jobs'],
    { jobs: { help: 'candidates checked at once' } },
  ).option('--time <time>', 'keep the best result so far after this long', '5m');
  command('bisect <file>', 'name the first optimization pass with which a case fails', bisect, [
    ...ONE_TEST_KEYS,
    'agree',
  ]);
  command(
    'exec <program> [args...]',
    'run a program that is already built, and show the stack of a crash',
    exec,
    [...tupleKeys, 'cpu', 'timeout', 'maxFrames', 'rerunForStacks'],
    {
      tuples: single('--tuple <name>', 'the tuple', "the one that the program's ELF header names"),
      cpu: single('--cpu <cpu>', 'the emulated CPU'),
      timeout: single('--timeout <time>', 'stop the program after this long, and show its stack'),
    },
  ).passThroughOptions(process.argv[2] === 'exec');
  command(
    'toolchain',
    'print what another build system needs to build for a tuple',
    toolchain,
    [...tupleKeys, 'cc'],
    {
      tuples: single('--tuple <name>', 'the tuple'),
      cc: single('--cc <compiler>', 'a clang or GCC'),
    },
  ).addOption(
    new Option('--format <format>', 'a toolchain file, a cross file, or variables')
      .choices(['cmake', 'meson', 'env'])
      .default('env'),
  );
  command(
    'init',
    'write a config and a GitHub workflow, for a project or a first case; overwrite nothing',
    init,
  ).option('--action <owner/repo@ref>', "use kit-rt's action from there, and no npm files");
  command('matrix', 'print the jobs of a GitHub Actions matrix as JSON', matrix, sourceKeys).option(
    '--shards <n>',
    'jobs for each tuple',
    '1',
  );
  writingReports(
    command('merge <folders...>', 'join results folders into one', merge, ['junitLocations']),
  )
    .option('--out <dir>', 'the folder to write', 'results')
    .option('--expect <json>', 'what "kit-rt matrix" printed; each of its jobs must be there')
    .option('--coverage-min <percent>', 'exit 1 if fewer of the lines ran')
    .option('--agree', 'require that every run had --agree; one such run is enough to imply this');
  command('compare <old> <new>', 'show new failures, fixes and vanished cases', compare);
  command('cache', "show the build cache's folder and size, or clear it", cache, [
    'config',
    'cacheDir',
  ]).addArgument(new Argument('[action]').choices(['info', 'clear']).default('info'));
  return program;
}
