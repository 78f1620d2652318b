// Runs cvise. Its test script only passes each candidate to kit-rt over a socket, so that a check
// pays neither for starting Node nor for choosing tools.
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:net';
import { join } from 'shlex';
import { succeeded } from '../../host/process/child.ts';
import { messageReader, type Message } from '../../host/process/messages.ts';
import { which } from '../../host/process/which.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import type { Language } from '../../model/text/language.ts';
import type { Engine } from '../../run/engine.ts';
import type { PassGroup } from './passes.ts';

export interface CviseTask {
  source: Buffer;
  language: Language;
  passes: PassGroup;
  /** Lets cvise's own clang parse the source. */
  triple: string;
  headerFolders: string[];
  /** The signal is aborted when cvise no longer wants the answer. */
  isInteresting: (candidate: Buffer, signal: AbortSignal) => Promise<boolean>;
  /** Ends the reduction early. */
  stop: AbortSignal;
}

const clientScript = (supervisor: string, socket: string, file: string): string =>
  `#!/bin/sh\nexec ${join([supervisor, 'consult', socket, file])}\n`;

export function requireCvise(): string {
  const cvise = which('cvise');
  if (cvise) return cvise;
  throw new UserError('reduce needs cvise, which was not found. Install that package.');
}

/** Each connection sends one candidate in a message, and gets the script's exit status back. */
function serveChecks(
  { isInteresting }: CviseTask,
  onError: (error: unknown) => void,
): { server: Server; settled: () => Promise<unknown> } {
  const pending = new Set<Promise<void>>();
  const server = createServer((socket) => {
    const gone = new AbortController();
    socket.on('error', () => {}).on('close', () => gone.abort());
    const judge = ({ bytes }: Message<string>): void => {
      const answered = isInteresting(bytes, gone.signal)
        .then((answer) => void socket.end(Buffer.of(answer ? 0 : 1)))
        .catch((error: unknown) => {
          if (error !== gone.signal.reason) onError(error);
        })
        .finally(() => pending.delete(answered));
      pending.add(answered);
    };
    socket.on('data', messageReader(['candidate'], judge));
  });
  return { server, settled: () => Promise.all(pending) };
}

/** Returns cvise's final result, or undefined if `stop` ended it first. */
export async function runCvise(
  { workspace, toolRunner, settings }: Engine,
  task: CviseTask,
): Promise<Buffer | undefined> {
  const { source, language, passes, triple, headerFolders, stop } = task;
  const folder = workspace.newFolder();
  const name = language === 'c++' ? 'case.cpp' : 'case.c';
  // cvise gives its script's path to a shell unquoted, and a socket's path is limited to 107 bytes.
  // This way to the folder is short and plain whatever TMPDIR is.
  const descriptor = openSync(folder, 'r');
  const alias = `/proc/${process.pid}/fd/${descriptor}`;
  mkdirSync(`${folder}/tmp`);
  writeFileSync(`${folder}/${name}`, source);
  writeFileSync(`${folder}/passes.json`, JSON.stringify(passes));
  writeFileSync(
    `${folder}/check`,
    clientScript(workspace.supervisor.program, `${alias}/socket`, name),
    { mode: 0o755 },
  );

  const failed = new AbortController();
  const { server, settled } = serveChecks(task, (error) => failed.abort(error));
  const ended = AbortSignal.any([stop, failed.signal]);
  try {
    await once(server.listen(`${alias}/socket`), 'listening');
    const cvise = workspace.launch(
      [
        requireCvise(),
        '--n',
        String(settings.jobs),
        '--pass-group-file',
        'passes.json',
        // Without a standard, each clang pass first parses the file in six of them.
        '--clang-delta-std',
        'c++17',
        '--tidy',
        '--shaddap',
        '--skip-key-off',
        '--skip-interestingness-test-check',
        `${alias}/check`,
        name,
      ],
      {
        cwd: folder,
        env: {
          ...toolRunner.env,
          TMPDIR: `${alias}/tmp`,
          PYTHONUTF8: '1',
          CVISE_TARGET_TRIPLE: triple,
          CVISE_INCLUDE_PATH: headerFolders.join(':'),
        },
      },
    );
    ended.addEventListener('abort', () => cvise.cancel());
    if (ended.aborted) cvise.cancel();
    const finished = await cvise.finished;
    await settled();
    failed.signal.throwIfAborted();
    if (workspace.isCancelled) throw new Cancelled();
    if (stop.aborted) return undefined;
    if (succeeded(finished)) return readFileSync(`${folder}/${name}`);
    throw new UserError(`cvise failed: ${finished.stderr.text().trim().split('\n').at(-1)}`);
  } finally {
    server.close();
    closeSync(descriptor);
  }
}
