import path from 'node:path';
import { isFile } from '../../host/files/files.ts';
import { inheritedValues } from '../../host/inherited.ts';
import type { BuildFailure } from '../../model/outcome.ts';
import { firstError } from '../../model/text/build-messages.ts';
import type { FailedStep } from './steps.ts';

const LONGEST_SUMMARY = 300;
/** How many lines before Make's own complaint may hold the error. */
const LONGEST_EXCERPT = 300;

/** Ninja prints a failed edge's outputs, its command, and then what the command printed. */
const FAILED_EDGE =
  /^FAILED: (?:\[code=\d+\] )?(.*?) *\n.*\n((?:(?!\[\d+\/\d+\] |ninja: |FAILED: ).*\n)*)/m;
const CMAKE_ERROR = /^CMake Error(?: at (.+?):(\d+)[^\n]*| in [^\n]*)?:[ \n]((?:.|\n(?= |\n))*)/m;
const CMAKE_CALLER = /^CMake Error [^]*?^Call Stack.*\n(?: {2}\/.*\n)* {2}([^/].*):(\d+) \(/m;
const MESON_ERROR = /^(?:(.+?):(\d+):\d+: )?ERROR: (.*(?:\n.+)*)/m;

interface StepFolders {
  build: string;
  source: string;
  root: string;
}

/** Picks the first real error out of what a failed step printed. */
export function failureOfStep(step: FailedStep, folders: StepFolders): BuildFailure {
  const { trouble } = step;
  // Build tools repeat the commands that they ran.
  const output = inheritedValues().text(step.output);
  const found =
    makeError(output, step.folder) ??
    ninjaError(output, folders) ??
    configureError(output, folders) ??
    autoconfError(output) ??
    lastWords(output);
  const summary = (trouble ?? slowDiscovery(output) ?? found.summary).slice(0, LONGEST_SUMMARY);
  return {
    kind: 'not-built',
    summary,
    diagnostics: found.diagnostics,
    errors: '',
    wasRejected: !trouble,
    missing: step.missing,
  };
}

/** CMake has a limit of its own for listing a GoogleTest program, which no option of kit-rt's reaches. */
function slowDiscovery(output: string): string | undefined {
  const program = /Error running test executable\.\s+Path: '([^]*?)'[^]*?due to timeout/.exec(
    output,
  )?.[1];
  return (
    program &&
    `${path.basename(program)} took too long to list its tests; raise DISCOVERY_TIMEOUT in gtest_discover_tests`
  );
}

type FoundError = Pick<BuildFailure, 'summary' | 'diagnostics'>;

const firstLineOf = (text: string): string | undefined => /\S.*/.exec(text)?.[0];

function ninjaError(output: string, folders: StepFolders): FoundError | undefined {
  const [, target, printed] = FAILED_EDGE.exec(output) ?? [];
  if (target === undefined || printed === undefined) return undefined;
  // Meson names the sources from inside the tree, where the user never is.
  const diagnostics = printed.replace(/(?<=^|\s)(?:\.\.\/)+/gm, (up) =>
    path.join(folders.build, up),
  );
  const said = firstError(diagnostics)?.text ?? configureError(diagnostics, folders)?.summary;
  const name = path.basename(target.split(' ', 1)[0] ?? '');
  const summary =
    said ?? [`making ${name} failed`, firstLineOf(diagnostics)].filter(Boolean).join(': ');
  return { summary, diagnostics };
}

/** Make prints each command, and then its output, up to the one that fails. */
function makeError(output: string, startFolder: string | undefined): FoundError | undefined {
  const failure = /^(?:\S*make(?:\[\d+\])?|\S+:\d+): \*\*\* (?!.*\(ignored\))(.*)/m.exec(output);
  if (startFolder === undefined || !failure) return undefined;
  const before = output.slice(0, failure.index);
  const folders = [startFolder];
  for (const [, verb, folder = ''] of before.matchAll(/: (Entering|Leaving) directory '(.*)'$/gm))
    if (verb === 'Entering') folders.push(folder);
    else if (folders.length > 1) folders.pop();
  const lines = before.trimEnd().split('\n').slice(-LONGEST_EXCERPT);
  const at = lines.findIndex((line) => /\berror: |undefined reference|cannot find -l/.test(line));
  const diagnostics = [...lines.slice(at < 0 ? -10 : at), failure[0]]
    .join('\n')
    .replace(/^[^\s:/][^\s:]*(?=:\d+:)/gm, (file) => path.resolve(folders.at(-1) ?? '', file));
  const said = at < 0 ? undefined : firstError(diagnostics)?.text;
  return { summary: said ?? failure[1]?.replace(/\s+Stop\.$/, '') ?? '', diagnostics };
}

function autoconfError(output: string): FoundError | undefined {
  const error =
    /^(?:configure|autoreconf|\S+\.a[cm]:\d+): error: (?!in [`'])(.*(?:\n+(?!See [`'])\S.*)?)/m.exec(
      output,
    );
  if (!error) return undefined;
  const earlier = output.slice(0, error.index).trimEnd().split('\n').slice(-3);
  return {
    summary: error[1]?.replace(/\s+/g, ' ') ?? '',
    diagnostics: [...earlier, output.slice(error.index)].join('\n'),
  };
}

/** CMake counts from the source folder, and Meson mostly from the one that it runs in. */
function buildFileNamed(file: string, { root, source }: StepFolders): string {
  const [fromRoot, fromSource] = [path.resolve(root, file), path.resolve(source, file)];
  return isFile(fromSource) || !isFile(fromRoot) ? fromSource : fromRoot;
}

/** The diagnostics start as a compiler's would, so that the build file's line gets the blame. */
function configureError(output: string, folders: StepFolders): FoundError | undefined {
  const [, file, line, message] = CMAKE_ERROR.exec(output) ?? MESON_ERROR.exec(output) ?? [];
  if (message === undefined) return undefined;
  const [paragraph = '', ...more] = message.trim().split(/\n\s*\n/);
  // CMake breaks this sentence around the compiler's path, and gives the cause further down.
  const summary = /^The \S+ compiler$/.test(paragraph)
    ? `${paragraph} cannot build a simple program: ${/error: (.*)/.exec(output)?.[1] ?? 'see the log'}`
    : paragraph.replace(/\s+/g, ' ');
  // An error in one of CMake's own modules is blamed on the project's line that called it.
  const caller = file && path.isAbsolute(file) ? CMAKE_CALLER.exec(output) : undefined;
  const place =
    file === undefined
      ? ''
      : `${buildFileNamed(caller?.[1] ?? file, folders)}:${caller?.[2] ?? line}: `;
  return { summary, diagnostics: [`${place}error: ${summary}`, ...more].join('\n') };
}

function lastWords(output: string): FoundError {
  const lines = output.trimEnd().split('\n');
  const summary = lines.find((line) => /^ninja: (?:error|fatal)/.test(line)) ?? lines.at(-1);
  return {
    summary: summary || 'the build failed, and printed nothing',
    diagnostics: lines.slice(-30).join('\n'),
  };
}
