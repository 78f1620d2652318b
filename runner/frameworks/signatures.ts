import { closeSync, openSync, readSync } from 'node:fs';
import { statOf } from '../host/files/files.ts';
import { memo, unique } from '../model/collections.ts';
import { codeOf } from '../model/errors.ts';
import type { Framework } from '../model/test.ts';

/** GoogleTest and Catch2 bring this text with them, so one search rules both out of a C program. */
const CPP = 'basic_string';

/**
 * A program has a framework if it holds every text of one signature. Symbols cover a framework in
 * a shared library, and the framework's own data covers a stripped program. None is a text that a
 * program would hold by naming a framework or imitating its output.
 */
const SIGNATURES: [Framework, string[]][] = [
  ['gtest', [CPP, '_ZN7testing8internal23MakeAndRegisterTestInfo']],
  ['gtest', [CPP, 'This program contains tests written using Google Test']],
  ['catch2-v2', [CPP, '--list-test-names-only\0', 'Run with -? for options']],
  ['catch2-v2', [CPP, '_ZN5Catch7AutoRegC1EPNS_12ITestInvoker']],
  ['catch2-v3', [CPP, '--allow-running-no-tests\0', 'Run with -? for options']],
  ['catch2-v3', [CPP, '_ZN5Catch7AutoRegC1ENS_6Detail']],
  ['unity', ['UnityBegin\0', 'UnityEnd\0']],
  ['unity', [' Failures \0', ' Ignored \0', ' Tests \0']],
  ['cmocka', ['cmocka', '_cmocka_run_group_tests\0']],
  ['cmocka', ['cmocka', 'cmocka_group_setup\0', 'CMOCKA_MESSAGE_OUTPUT\0']],
  // The runners that cmocka 1.0 deprecated.
  ['cmocka', ['cmocka', 'libcmocka.so', '_run_tests\0']],
  ['cmocka', ['cmocka', 'libcmocka.so', '_run_group_tests\0']],
  ['check', ['srunner_create\0', 'srunner_run']],
  ['check', ['Running suite(s):\0', 'CK_RUN_SUITE\0']],
  ['doctest', ['doctest', '_ZN7doctest6detail7regTestE']],
  ['doctest', ['doctest', '_ZN7doctest7Context3runEv']],
  ['doctest', ['doctest', 'unskipped test cases passing the current filters: \0']],
];

const ELF_MAGIC = '\x7fELF';
const LARGEST_PIECE = 4 * 2 ** 20;
/** Pieces overlap by more than the longest text, so that none is missed at a boundary. */
const OVERLAP = 64;
const MOST_REMEMBERED = 1000;

const remembered = new Map<string, Framework[]>();
let piece: Buffer | undefined;

/** Lists the test frameworks in an ELF program. Each version of a file is searched only once. */
export function frameworksIn(file: string): Framework[] {
  const stat = statOf(file);
  if (!stat?.isFile()) return [];
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  return memo(remembered, `${file}\0${stat.size} ${stat.ctimeMs}`, () => {
    try {
      return search(file);
    } catch (error) {
      // A tool may be executable and not readable.
      if (codeOf(error) === 'EACCES') return [];
      throw error;
    }
  });
}

/** Like `frameworksIn`, for a program that is in memory. */
export const frameworksInBytes = (bytes: Buffer): Framework[] =>
  isElf(bytes) ? frameworksWith((text) => holds(bytes, text)) : [];

const isElf = (bytes: Buffer): boolean =>
  bytes.toString('latin1', 0, ELF_MAGIC.length) === ELF_MAGIC;

const holds = (bytes: Buffer, text: string): boolean => bytes.includes(text, 0, 'latin1');

function frameworksWith(hasText: (text: string) => boolean): Framework[] {
  const answers = new Map<string, boolean>();
  const has = (text: string): boolean => memo(answers, text, () => hasText(text));
  return unique(SIGNATURES.filter(([, texts]) => texts.every(has)).map(([framework]) => framework));
}

function search(file: string): Framework[] {
  const descriptor = openSync(file, 'r');
  try {
    const buffer = (piece ??= Buffer.allocUnsafe(LARGEST_PIECE));
    const read = (at: number): Buffer =>
      buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, at));
    let bytes = read(0);
    if (!isElf(bytes)) return [];
    const missing = new Set(SIGNATURES.flatMap(([, texts]) => texts));
    for (let at = 0; bytes.length === buffer.length; bytes = read((at += buffer.length - OVERLAP)))
      for (const text of missing) if (holds(bytes, text)) missing.delete(text);
    return frameworksWith((text) => !missing.has(text) || holds(bytes, text));
  } finally {
    closeSync(descriptor);
  }
}
