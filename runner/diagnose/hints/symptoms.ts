import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Settings } from '../../config/settings.ts';
import { isFolder, readText } from '../../host/files/files.ts';
import { memo } from '../../model/collections.ts';
import type { Outcome } from '../../model/outcome.ts';
import type { Result } from '../../model/result.ts';
import type { SanitizerFinding } from '../../model/sanitizer.ts';
import type { ProgramSources, Test } from '../../model/test.ts';
import { errorLinesOf } from '../../model/text/build-messages.ts';
import { scanC } from '../../model/text/c-text.ts';
import { canBeCase } from '../../model/text/language.ts';
import type { Tuple } from '../../model/tuple.ts';
import type { Launch } from '../../platforms/executor.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import { filesOfCommand, importsOf, withOwnLibraries } from './imports.ts';

/** How a test went in a run that is not judged. */
export interface Trial {
  hasPassed: boolean;
  finding: SanitizerFinding | undefined;
  strace: string;
}

/** A test that needs a hint, and the means to learn more of it. */
export interface HintSubject {
  test: Test;
  tuple: Tuple;
  result: Result;
  outcome: Outcome;
  /** It is undefined if the program was not built. */
  launch: Launch | undefined;
  finding: SanitizerFinding | undefined;
  settings: Settings;
  toolRunner: ToolRunner;
  /** Builds the test with these changes and runs it once. Without it, kit-rt has no sources to go by. */
  retry?: (changes: Partial<ProgramSources>, wantsStrace: boolean) => Promise<Trial | undefined>;
}

interface SourceFacts {
  calls: Set<string>;
  /** The first name of each string that could be a relative path. */
  pathStarts: string[];
  /** Whether a call of `iconv_open` may ask for a character set that is not built into glibc. */
  mayNeedGconv: boolean;
  namesMemoryLimit: boolean;
}

/** A library's sources belong to many tests, so each version of a file is scanned only once. */
const FACTS_BY_CONTENT = new Map<string | undefined, SourceFacts>();

const BUILT_IN_SET = String.raw`"(?:UTF-?8|UCS-?[24](?:[BL]E)?|WCHAR_T|(?:US-)?ASCII)(?://\w*)*"`;
const OTHER_CONVERSION = new RegExp(
  String.raw`\biconv_open\s*\((?!\s*${BUILT_IN_SET}\s*,\s*${BUILT_IN_SET}\s*\))`,
  'i',
);

const pathStartOf = (text: string): string => /^(?:\.\/)*((?:\.\.\/)*[^/]*)/.exec(text)?.[1] ?? '';

function readSourceFacts(file: string): SourceFacts {
  const text = readText(file).replace(/^[ \t]*#[ \t]*include.*/gm, '');
  const { code } = scanC(text);
  return {
    calls: new Set(Array.from(code.matchAll(/\b(\w+)\s*\(/g), ([, name = '']) => name)),
    pathStarts: Array.from(text.matchAll(/"([^"\\\n]{1,200})"/g), ([, at = '']) => pathStartOf(at)),
    mayNeedGconv: OTHER_CONVERSION.test(text),
    namesMemoryLimit: /\bRLIMIT_(?:AS|DATA|STACK)\b/.test(code),
  };
}

/** A system call that failed, with the first path that it was given. */
interface FailedCall {
  name: string;
  file: string;
  errno: number;
}

const FAILED_CALL = /\b(\w+)\([^"\n]*"([^"\n]*)".* = -1 errno=(\d+)/g;
const ENOENT = 2;

/** The questions that a hint may ask of a test. Those that run it again are asked last, and once. */
export class Symptoms {
  readonly subject: HintSubject;
  /** The build's error lines. It is empty if the program was built. */
  readonly errors: string;
  /** What the program printed on both streams. */
  readonly output: string;
  #logged: Promise<Trial | undefined> | undefined;
  #imports: Set<string> | undefined;

  constructor(subject: HintSubject) {
    const { outcome, result } = subject;
    this.subject = subject;
    this.errors = outcome.kind === 'not-built' ? errorLinesOf(outcome.diagnostics) : '';
    this.output = `${result.stdout ?? ''}\n${result.stderr ?? ''}`;
  }

  get signal(): string | undefined {
    const { outcome } = this.subject;
    return outcome.kind === 'signalled' ? outcome.signal : undefined;
  }

  /** Whether a case came to an end by itself, so that running it again costs no timeout. */
  get canRetry(): boolean {
    const { retry, outcome } = this.subject;
    return !!retry && (outcome.kind === 'exited' || outcome.kind === 'signalled');
  }

  /** Whether the sources of a hosted case that can be retried call one of these functions. */
  calls(...names: string[]): boolean {
    if (!this.canRetry || this.subject.test.mode !== 'hosted') return false;
    return this.#sourceFacts().some(({ calls }) => names.some((name) => calls.has(name)));
  }

  /** Like `calls`, but without sources it answers from the symbols of the test's programs. */
  uses(...names: string[]): boolean {
    const { retry, launch, outcome } = this.subject;
    if (retry) return this.calls(...names);
    if (!launch || (outcome.kind !== 'exited' && outcome.kind !== 'signalled')) return false;
    const imports = (this.#imports ??= importsOf(filesOfCommand(launch)));
    return names.some((name) => imports.has(name));
  }

  /** For a project's test that ended by itself: its programs, and the project's libraries that they load. */
  get projectFiles(): string[] {
    const { retry, launch, outcome } = this.subject;
    if (retry || !launch || (outcome.kind !== 'exited' && outcome.kind !== 'signalled')) return [];
    return withOwnLibraries(filesOfCommand(launch));
  }

  /** Symbols alone do not say which limit a program sets. */
  get mayLimitMemory(): boolean {
    if (!this.uses('setrlimit', 'setrlimit64', 'prlimit', 'prlimit64')) return false;
    return !this.subject.retry || this.#sourceFacts().some((one) => one.namesMemoryLimit);
  }

  /** glibc looks for its modules even when it needs none, so the system calls alone do not tell. */
  get mayNeedGconv(): boolean {
    return this.calls('iconv_open') && this.#sourceFacts().some((facts) => facts.mayNeedGconv);
  }

  async passesWith(changes: Partial<ProgramSources>): Promise<boolean> {
    return (await this.subject.retry?.(changes, false))?.hasPassed ?? false;
  }

  async passesIfDynamic(): Promise<boolean> {
    const { test, tuple } = this.subject;
    if (test.sources.isDynamic || tuple.own?.link.hosted) return false;
    return this.passesWith({ isDynamic: true });
  }

  /** The log of the case's system calls, from another run. */
  async strace(): Promise<string> {
    return (await (this.#logged ??= this.subject.retry?.({}, true)))?.strace ?? '';
  }

  async failedCalls(): Promise<FailedCall[]> {
    return Array.from(
      (await this.strace()).matchAll(FAILED_CALL),
      ([, name = '', file = '', errno]) => ({ name, file, errno: Number(errno) }),
    );
  }

  /** A file whose path matches, which the case looked for and never found under that name. */
  async missingFile(pattern: RegExp): Promise<string | undefined> {
    const log = await this.strace();
    const opened = Array.from(log.matchAll(/\bopen\w*\([^"\n]*"([^"\n]*)".* = \d+$/gm));
    const found = new Set(opened.map(([, file = '']) => path.basename(file)));
    return (await this.failedCalls()).find(
      ({ file, errno }) =>
        errno === ENOENT && pattern.test(file) && !found.has(path.basename(file)),
    )?.file;
  }

  /** A relative path that the case did not find in its run's folder, and the folder that has it. */
  async missingData(): Promise<{ name: string; folder: string } | undefined> {
    const { test, settings } = this.subject;
    if (!this.canRetry || test.isBundled) return undefined;
    const folders = [path.dirname(test.file), settings.root];
    const { args, env } = test.invocation;
    const values = [...args, ...env.map(([, value]) => value), ...test.sources.cflags];
    const starts = [
      ...this.#sourceFacts().flatMap(({ pathStarts }) => pathStarts),
      ...values.map((value) => pathStartOf(value.replace(/^-[^=]*=|"/g, ''))),
    ];
    const isThere = (name: string): boolean =>
      /[^.]/.test(name) && folders.some((folder) => existsSync(path.join(folder, name)));
    if (!starts.some(isThere) && !this.output.includes('No such file')) return undefined;
    for (const { file, errno } of await this.failedCalls()) {
      if (errno !== ENOENT || file === '' || path.isAbsolute(file)) continue;
      const [name, parent] = [path.normalize(file), path.dirname(path.normalize(file))];
      for (const folder of folders) {
        if (existsSync(path.join(folder, name))) return { name, folder };
        // A file that the case creates needs its folder.
        if (/[^./]/.test(parent) && isFolder(path.join(folder, parent)))
          return { name: parent, folder };
      }
    }
    return undefined;
  }

  #sourceFacts(): SourceFacts[] {
    const {
      test,
      toolRunner: { snapshot },
    } = this.subject;
    return test.sources.files
      .filter((file) => canBeCase(file) && existsSync(file))
      .map((file) => memo(FACTS_BY_CONTENT, snapshot.hashOf(file), () => readSourceFacts(file)));
  }
}
