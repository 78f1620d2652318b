// Finds the warnings with which clang points at undefined behaviour, or at C that is no longer valid.
import { compileFlags, inputArguments } from '../../build/compiler-flags.ts';
import { Cancelled } from '../../model/errors.ts';
import { requestOf, type RunnableJob } from '../../sources/job.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { Compiler } from '../../toolchain/toolchain.ts';

/** These are off by default. */
const TURNED_ON = [
  'uninitialized',
  'conditional-uninitialized',
  'implicit-int',
  'implicit-function-declaration',
  'array-bounds-pointer-arithmetic',
  'infinite-recursion',
  'main',
];

/** Matches the names of the warnings that count. One with no name counts too, as does any error. */
const SERIOUS = new RegExp(
  [
    'uninit',
    '^return-',
    '^implicit-(?:int|function-declaration)$',
    '^int-conversion',
    '^incompatible-(?!pointer-types-discards)',
    'pointer-to-\\w+-cast|int-to-\\w*-?pointer-cast|pointer-integer-compare',
    '^deprecated-non-prototype',
    '^c2[3x]-extensions',
    '^builtin-requires-header',
    '^format(?!-security|-extra-args|-zero-length)',
    '^array-bounds',
    '^tentative-definition',
    '^excess-initializers',
    '^division-by-zero',
    '^shift-',
    '^integer-overflow',
    '^unsequenced',
    '^dangling(?!-else)',
    '^null-dereference|^nonnull',
    '^fortify-source',
    '^invalid-noreturn',
    '^infinite-recursion',
    '^undefined-',
    'varargs',
    '^main',
  ].join('|'),
);

const MOST_STDERR = 64 * 2 ** 20;

/** Whether a flag only says which warnings to show. The user's choice must not hide ours. */
const isWarningFlag = (flag: string): boolean =>
  /^-(?:w$|W(?![alp],)|-no-warnings$|pedantic)/.test(flag);

/** Returns the text of each serious warning and error, without its place. */
export function seriousWarningsIn(diagnostics: string): string[] {
  const messages = diagnostics.matchAll(
    /^.*?: (warning|(?:fatal )?error): (.*?)(?: \[-W([^\]]+)\])?$/gm,
  );
  return Array.from(messages).flatMap(([, severity, text = '', name]) =>
    severity !== 'warning' || name === undefined || SERIOUS.test(name)
      ? text.replace(/ at [^()]*:\d+:\d+\)/g, ')')
      : [],
  );
}

/** Returns a warning that `after` has more often than `before`, if there is one. */
export function gainedWarning(before: string[], after: string[]): string | undefined {
  const allowed = new Map<string, number>();
  for (const text of before) allowed.set(text, (allowed.get(text) ?? 0) + 1);
  for (const text of after) {
    const left = allowed.get(text) ?? 0;
    if (left === 0) return text;
    allowed.set(text, left - 1);
  }
  return undefined;
}

/** Parses `file` with the job's flags. This is also the cheapest way to refuse a syntax error. */
export async function seriousWarningsOf(
  { workspace, root, env, timeoutMs }: ToolRunner,
  job: RunnableJob,
  clang: Compiler,
  file: string,
): Promise<string[]> {
  const command = [
    clang.path,
    ...compileFlags(requestOf(job), clang, root).filter((flag) => !isWarningFlag(flag)),
    ...TURNED_ON.map((name) => `-W${name}`),
    '-fsyntax-only',
    '-ferror-limit=0',
    '-fno-caret-diagnostics',
    '-fno-color-diagnostics',
    '-fno-spell-checking',
    '-fdiagnostics-show-option',
    ...inputArguments([file], root),
  ];
  const options = { cwd: root, env, timeoutMs, stderrLimit: MOST_STDERR };
  const { ending, stderr } = await workspace.launch(command, options).finished;
  if (ending.kind === 'cancelled') throw new Cancelled();
  return seriousWarningsIn(stderr.text());
}
