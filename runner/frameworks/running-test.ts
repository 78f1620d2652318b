import path from 'node:path';
import type { DeclaredTest } from '../model/framework-report.ts';
import type { Protocol } from '../model/protocol.ts';
import type { Frame, Thread } from '../model/stack.ts';

const CATCH2_BODY = /C_A_T_C_H_+T_E_S_T_|CATCH2_INTERNAL_T/;
const DOCTEST_BODY = /DOCTEST_ANON_(?:FUNC|TMP)_/;
const UNITY_RUNNERS = ['UnityDefaultTestRun', 'UnityTestRunner', 'run_test'];

/** Macros join a group and a name with `_`, which can be undone only if neither has one. */
const splitName = (joined: string): [string, string] | undefined => {
  const [group, name, ...more] = joined.split('_');
  return group && name && more.length === 0 ? [group, name] : undefined;
};

const plainName = (frame: Frame | undefined): string => frame?.function?.replace(/\(.*/, '') ?? '';

function googleTestIn(frames: Frame[]): string | undefined {
  const joined = frames
    .map((frame) => /(\w+)_Test(?:<.*>)?::TestBody\b/.exec(frame.function ?? '')?.[1])
    .findLast(Boolean);
  return joined && (splitName(joined)?.join('.') ?? joined);
}

function unityTestIn(frames: Frame[]): string | undefined {
  const runner = frames.findLastIndex((frame) => UNITY_RUNNERS.includes(plainName(frame)));
  // An older generated runner calls each test straight from `main`.
  const name =
    runner > 0
      ? plainName(frames[runner - 1])
      : frames.map(plainName).findLast((one) => /^test(?!_main$)/.test(one));
  if (!name || name.startsWith('Unity')) return undefined;
  const parts = splitName(/^TEST_(\w+)_$/.exec(name)?.[1] ?? '');
  return parts ? `TEST(${parts.join(', ')})` : name;
}

/** `START_TEST` adds `_fn` to the name of a test's function. */
function checkTestIn(frames: Frame[]): string | undefined {
  const runner = frames.findLastIndex((frame) => plainName(frame).startsWith('srunner_run'));
  const names = frames.slice(0, Math.max(0, runner)).map(plainName);
  return names.findLast((name) => name.endsWith('_fn'))?.replace(/_fn$/, '');
}

/** Catch2 and doctest number their test functions, so the name is that of the last test declared above. */
function numberedTestIn(
  frames: Frame[],
  body: RegExp,
  declared: DeclaredTest[],
): string | undefined {
  const { file, line } = frames.findLast((frame) => body.test(frame.function ?? '')) ?? {};
  if (!file || !line) return undefined;
  const above = declared.flatMap(({ name, location }) =>
    location && path.normalize(location.file) === path.normalize(file) && location.line <= line
      ? { name, line: location.line }
      : [],
  );
  return above.toSorted((a, b) => a.line - b.line).at(-1)?.name;
}

/** Names the test that a crashed or hung program was running, where its output did not. */
export function testOnStack(
  threads: Thread[],
  protocols: Protocol[],
  declared: DeclaredTest[],
): string | undefined {
  return threads
    .flatMap(({ frames }) => [
      protocols.includes('gtest') ? googleTestIn(frames) : undefined,
      protocols.includes('catch2') ? numberedTestIn(frames, CATCH2_BODY, declared) : undefined,
      protocols.includes('doctest') ? numberedTestIn(frames, DOCTEST_BODY, declared) : undefined,
      protocols.includes('check') ? checkTestIn(frames) : undefined,
      protocols.includes('unity') ? unityTestIn(frames) : undefined,
    ])
    .find(Boolean);
}
