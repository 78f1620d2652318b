import type { Command } from 'commander';
import type { Options } from '../config/options.ts';
import { withErrorPrefix } from '../model/errors.ts';
import { splitWords } from '../model/text/words.ts';

/**
 * The parsed flags that commander passes to a command. They are `Options`, with `tuple` and `tag`
 * in place of `tuples` and `tags`, plus the flags that only the command line has.
 */
export interface Flags extends Options {
  tuple?: string[];
  tag?: string[];
  failed?: boolean;
  watch?: boolean;
  verbose?: boolean;
  quiet?: boolean;
  json?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const collectWords =
  (flag: string) =>
  (value: string, earlier: string[] = []): string[] => [
    ...earlier,
    ...withErrorPrefix(flag, () => splitWords(value)),
  ];

export function toOptions(paths: string[], flags: Flags): Options {
  return { ...flags, cases: paths, tuples: flags.tuple, tags: flags.tag };
}

export const withConfigFlag = (command: Command): Command =>
  command.option('--config <file>', 'the config (default: the nearest kit-rt.json)');

export const withTupleFlags = (command: Command): Command =>
  withConfigFlag(command).option(
    '--tuple <names>',
    'tuples, or "all"; repeatable (default: aa64,x64,rv64)',
    collect,
  );

export const withProjectFlags = (command: Command): Command =>
  command
    .option('--cmake <dir>', 'a CMake project, whose own tests take the place of cases')
    .option('--meson <dir>', 'a Meson project, whose own tests take the place of cases');

export const withVariantFlags = (command: Command): Command =>
  withTupleFlags(command)
    .option('--opt <levels>', 'optimization levels, such as 0,2,s (default: 0)', collect)
    .option('--cc <compiler>', 'a clang or GCC; repeatable, each a variant', collect)
    .option('--cpu <cpu>', 'an emulated CPU; repeatable, each a variant', collect);

export const withCacheFlags = (command: Command): Command =>
  command
    .option('--cache-dir <dir>', 'the cache folder; also KIT_RT_CACHE_DIR')
    .option('--cache', 'use the cache, whatever the config says')
    .option('--no-cache', 'neither read nor write the cache')
    .option('--cache-size <size>', 'the size that the cache is held to (default: 1GB)');

export const withBuildFlags = (command: Command): Command =>
  withCacheFlags(
    withProjectFlags(withVariantFlags(command))
      .option('--define <name=value>', 'an option of that project; repeatable', collect)
      .option(
        '--protocol <name>',
        'how to read the tests inside a program: gtest, unity, catch2, tap or none',
      )
      .option('--hosted', 'cases have main, link a static libc, and pass with 0')
      .option('--no-hosted', 'cases have test_main, whatever the config says')
      .option('--cflags <flags>', 'compiler flags for every case', collectWords('--cflags'))
      .option('--ldflags <flags>', 'linker flags for every case', collectWords('--ldflags'))
      .option('--peer-cc <compiler>', 'a second compiler, for the files named *.peer.c')
      .option(
        '--peer-cflags <flags>',
        'flags that it gets in place of --cflags',
        collectWords('--peer-cflags'),
      )
      .option('-I, --include <dir>', 'a folder to search for headers; repeatable', collect)
      .option(
        '--sources <path>',
        'code under test, linked into every case: a file, a folder or a glob; repeatable',
        collect,
      )
      .option('--args <words>', "words added to every program's arguments", collectWords('--args'))
      .option('--link <how>', 'static or dynamic, for hosted cases (default: static)')
      .option('--sanitize <names>', 'undefined, address or both; a finding fails', collect)
      .option('--timeout <time>', 'time for one run (default: 10s)')
      .option('--timeout-factor <n>', 'multiplies the time limit of every test')
      .option('--build-timeout <time>', 'time for one compile or link (default: 60s)')
      .option('--max-frames <n>', 'frames shown per thread (default: 64)')
      .option('--out <dir>', 'the results folder (default: results)')
      .option('--plain', 'one ordinary compiler command per case; no batches and no cache'),
  );

export const withAgreeFlags = (command: Command): Command =>
  command
    .option('--agree', 'a case must print the same on every tuple and variant')
    .option('--no-agree', 'do not compare them, whatever the config says');

export const withJunitFlags = (command: Command): Command =>
  command
    .option('--junit-locations', 'add file and line to each test case of junit.xml')
    .option('--no-junit-locations', 'leave them out, whatever the config says');

export const withRerunFlags = (command: Command): Command =>
  command
    .option(
      '--rerun-for-stacks',
      'run a program again for its stack, even if that repeats a side effect',
    )
    .option('--no-rerun-for-stacks', 'never repeat one, whatever the config says');

export const withTestFlags = (command: Command): Command =>
  withRerunFlags(withJunitFlags(withAgreeFlags(withBuildFlags(command))))
    .option('--bundled', 'run the bundled suite')
    .option('--filter <regex>', 'only cases whose id matches; repeatable', collect)
    .option('--exclude <regex>', 'no cases whose id matches; repeatable', collect)
    .option('--tag <tag>', 'only cases with this tag or in this folder; repeatable', collect)
    .option('--shard <i/n>', 'only the i-th of n equal parts, from 1')
    .option('--changed', 'only what changed since it last passed')
    .option('--failed', "only the last run's failures")
    .option('--watch', 'run again whatever a saved file touches')
    .option('-j, --jobs <n>', 'processes at once (default: all cores)')
    .option('--retries <n>', 'further tries after a failure; a pass is then flaky')
    .option('--repeat <n>', 'runs of each case, all of which must pass')
    .option('--fail-fast', 'stop at the first failure')
    .option('--update', 'rewrite the expected-output files that differ')
    .option('--known <file>', 'a file of known failures, each of which is then an xfail')
    .option('--update-known', 'rewrite that file from this run')
    .option('--strace', "show each case's system calls")
    .option('-v, --verbose', 'show the output, warnings and commands of passing cases too')
    .option('-q, --quiet', 'no line per result');

export const withAbiFlags = (command: Command): Command =>
  withJunitFlags(withCacheFlags(withTupleFlags(command)))
    .option('--cc <compiler>', "give two; a single one is crossed with the tuple's own", collect)
    .option('--peer-cc <compiler>', 'another way to name the second compiler')
    .option('--count <n>', 'signatures on each variant (default: 500)')
    .option('--seed <text>', 'decides the signatures (default: 1)')
    .option('--opt <levels>', 'optimization levels, such as 0,2,s (default: 0)', collect)
    .option('--cpu <cpu>', 'an emulated CPU; repeatable, each a variant', collect)
    .option('--cflags <flags>', 'flags for both compilers', collectWords('--cflags'))
    .option(
      '--peer-cflags <flags>',
      'flags that the second gets in place of --cflags',
      collectWords('--peer-cflags'),
    )
    .option('--ldflags <flags>', 'linker flags', collectWords('--ldflags'))
    .option('--timeout <time>', 'time for one run (default: 10s)')
    .option('--timeout-factor <n>', 'multiplies the time limits')
    .option('--build-timeout <time>', 'time for one compile or link (default: 60s)')
    .option('--out <dir>', 'the results folder (default: results)')
    .option('--shard <i/n>', 'only the i-th of n equal parts, from 1')
    .option('-j, --jobs <n>', 'processes at once (default: all cores)')
    .option('--known <file>', 'a file of known findings, each of which is then an xfail')
    .option('--update-known', "add this run's findings to that file")
    .option('-v, --verbose', 'show the commands that build each finding')
    .option('-q, --quiet', 'no line per result');
