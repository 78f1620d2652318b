import { appendFileSync, writeFileSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { isFile } from '../../host/files/files.ts';
import { inheritedValues } from '../../host/inherited.ts';
import {
  requireEnding,
  succeeded,
  type ChildOptions,
  type FinishedProcess,
} from '../../host/process/child.ts';
import { readFileUses, type FileUses } from '../../host/process/file-uses.ts';
import { forkLibraryOf } from '../../host/process/supervisor-program.ts';
import {
  readTrace,
  requireTracing,
  type GuestRules,
  type WriteLimits,
} from '../../host/process/tracer.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import type { MissingPart } from '../../model/outcome.ts';
import { Cancelled, UserError } from '../../model/errors.ts';
import type { ShowProgress } from '../../model/events.ts';
import { formatDuration } from '../../model/text/units.ts';
import { joinWords } from '../../model/text/words.ts';
import type { VariantTurn } from './turns/variant-turn.ts';

export interface StepContext {
  workspace: Workspace;
  turn: VariantTurn;
  /** The tree's folder. */
  tree: string;
  guestRules: GuestRules;
  writeLimits: WriteLimits;
  env: Record<string, string>;
  /** The file that the steps read in place of `/proc/cpuinfo`. */
  cpuinfo: string | undefined;
  /** The file that gets everything that the steps print. */
  log: string;
  silenceMs: number;
  plain: boolean;
  /** The real paths of clang and lld, where those are the variant's tools. */
  forkedTools: string[];
  /** Names the variant in progress lines. */
  label: string;
  showProgress: ShowProgress;
  /** Is told of each long step's uses of files, also if the step is interrupted. */
  onUses: (uses: FileUses) => void;
}

export interface FailedStep {
  /** The last of what the step printed. */
  output: string;
  /** Says how the step ended, if it did not end by itself. */
  trouble: string | undefined;
  missing?: MissingPart[];
  /** Where Make was started, if that is what failed. */
  folder?: string;
}

interface TracedStep extends ChildOptions {
  cwd: string;
  /** A new path for the tracer's log. With it, the log has each use of a file too. */
  usesLog?: string;
}

const KEPT_CHARACTERS = 2 ** 20;

/** Runs the commands that configure, build and examine one tree. Any of them may start guests. */
export class Steps {
  readonly #context: StepContext;

  constructor(context: StepContext) {
    this.#context = context;
  }

  clearLog(): void {
    writeFileSync(this.#context.log, '');
  }

  note(text: string): void {
    appendFileSync(this.#context.log, `${text}\n`);
  }

  /** Runs a long step, such as `configuring`, into the log, and sees which files it uses. */
  async run(
    doing: string,
    command: string[],
    cwd: string,
    more: ChildOptions = {},
  ): Promise<{ failed: FailedStep | undefined; uses: FileUses; output: string }> {
    const { workspace, log, label, showProgress, silenceMs } = this.#context;
    const decoder = new StringDecoder();
    let output = '';
    appendFileSync(log, `$ ${inheritedValues().command(command)}\n`);
    showProgress(`${label}: ${doing}`, this);
    const usesLog = workspace.newPath();
    const finished = await this.#traced(
      command,
      { ...more, cwd, joinsOutput: true, usesLog },
      (chunk) => {
        appendFileSync(log, chunk);
        const text = decoder.write(chunk);
        // After Ninja reports a failure, the rest must not push the first error out.
        if (output.length < KEPT_CHARACTERS) output += text;
        else if (!/^FAILED: /m.test(output)) output = output.slice(-KEPT_CHARACTERS / 2) + text;
        const count = text.match(/^\[\d+\/\d+\]/gm)?.at(-1);
        if (count) showProgress(`${label}: ${doing} ${count}`, this);
      },
    ).catch((error: Error) => error);
    showProgress(undefined, this);
    const uses = readFileUses(usesLog);
    this.#context.onUses(uses);
    if (finished instanceof Error) throw finished;
    if (succeeded(finished)) return { failed: undefined, uses, output };
    workspace.requireRoom(output);
    const { ending } = finished;
    const troubles: Record<string, string | undefined> = {
      'timed-out': `${doing} printed nothing for ${formatDuration(silenceMs)}; --build-timeout allows more`,
      signalled: `${command[0]} was killed`,
      'not-started': `${command[0]} did not start`,
    };
    return { failed: { output, trouble: troubles[ending.kind] }, uses, output };
  }

  /** Runs a command only to see which files it uses, whether or not it succeeds. */
  async usesOf(command: string[], cwd: string): Promise<FileUses> {
    const usesLog = this.#context.workspace.newPath();
    await this.#traced(command, { cwd, usesLog }, () => {});
    return readFileUses(usesLog);
  }

  /** Runs a command for its answer. If it fails, returns that as a failed step. */
  async ask(command: string[], cwd: string): Promise<string | FailedStep> {
    const chunks: Buffer[] = [];
    const finished = await this.#traced(command, { cwd }, (chunk) => chunks.push(chunk));
    const answer = Buffer.concat(chunks).toString();
    if (succeeded(finished)) return answer;
    const output = finished.stderr.text() + answer;
    appendFileSync(this.#context.log, `$ ${inheritedValues().command(command)}\n${output}`);
    return { output, trouble: undefined };
  }

  /** Runs a quick command that starts no guest, and whose answer may be too long to hold. */
  async readLines(command: string[], cwd: string, onLine: (line: string) => void): Promise<void> {
    const { workspace, env, silenceMs: timeoutMs } = this.#context;
    const decoder = new StringDecoder();
    let rest = '';
    const onStdout = (chunk: Buffer): void => {
      const lines = (rest + decoder.write(chunk)).split('\n');
      rest = lines.pop() ?? '';
      for (const line of lines) onLine(line);
    };
    const finished = await workspace.launch(command, { cwd, env, timeoutMs, onStdout }).finished;
    if (finished.ending.kind === 'cancelled') throw new Cancelled();
    if (succeeded(finished)) return;
    throw new UserError(
      `${joinWords(command)} failed in ${cwd}: ${finished.stderr.text().trim()}. Check that the disk has room, and run again.`,
    );
  }

  #forkServers(): Pick<ChildOptions, 'forkedTools' | 'forkLibrary'> {
    const { workspace, plain, forkedTools } = this.#context;
    const forkLibrary = forkLibraryOf(workspace.supervisor.program);
    return plain || !isFile(forkLibrary) ? {} : { forkedTools, forkLibrary };
  }

  async #traced(
    command: string[],
    { cwd, usesLog, ...more }: TracedStep,
    onOutput: (chunk: Buffer) => void,
  ): Promise<FinishedProcess> {
    const { workspace, turn, tree, guestRules, writeLimits, env, cpuinfo, silenceMs } =
      this.#context;
    const traceLog = usesLog ?? workspace.newPath();
    let fault: Error | undefined;
    const options: ChildOptions = {
      ...guestRules,
      ...writeLimits,
      cwd,
      env: { ...env, PWD: cwd },
      ...more,
      traceLog,
      logsUses: usesLog !== undefined,
      cpuinfo,
      ...(usesLog !== undefined && this.#forkServers()),
      mayUseNotices: !this.#context.plain,
      timeoutMs: silenceMs,
      limitsSilence: true,
      onStdout(chunk) {
        try {
          onOutput(chunk);
        } catch (error) {
          fault ??= error as Error;
          child.cancel();
        }
      },
    };
    const child = turn.launch(workspace, command, { ...options, ownFolders: [tree] }, true);
    const finished = await child.finished;
    if (fault) throw fault;
    if (finished.ending.kind === 'cancelled') throw new Cancelled();
    if (workspace.supervisor.fault) throw workspace.supervisor.fault;
    requireEnding(finished, command);
    if (!succeeded(finished)) requireTracing(readTrace(traceLog));
    return finished;
  }
}
