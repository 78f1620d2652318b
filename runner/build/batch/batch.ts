import { packagePath } from '../../host/package.ts';
import { Deadline } from '../../host/process/clock.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { HeaderInputs } from '../inputs/headers.ts';
import { tidyDiagnostics } from '../run-step.ts';
import { CarriedState } from './carried-state.ts';
import {
  countGraphs,
  graphedHeaders,
  listedHeaders,
  REPORT_OPTIONS,
  withoutReports,
} from './header-report.ts';
import { ObjectStream, type PrintedObject } from './object-stream.ts';

export interface CompiledUnit {
  bytes: Buffer;
  diagnostics: string;
  headers: string[];
  /** When the compiler was started, as `Date.now()` gives it. */
  startedAt: number;
}

/** Why a batch did not give every input its object. */
export type BatchFailure =
  /** The compiler exited with the status for an error in the code. */
  | 'refused'
  /** An input took too long, and was delaying the rest. */
  | 'stalled'
  /** An input reached a file under a different name from the one that an earlier input used. */
  | 'name clash'
  /** An input had a pragma that would apply to the next one. */
  | 'leaking pragma'
  /** The flags give a warning, which clang prints only once for a whole batch. */
  | 'flags warn'
  /** Anything else, such as a crash or output that could not be parsed. */
  | 'unknown';

export interface BatchListener {
  /** The input compiled without an error. */
  onCompiled(index: number, unit: CompiledUnit): void;
  /**
   * The input's object has arrived, but cannot be accepted until the next input's does, and that
   * input is slow to compile.
   */
  onHeldUp(index: number): void;
}

export interface BatchEnd {
  /** How many inputs got an object. If the batch failed, the last of those objects may be bad. */
  written: number;
  failure: BatchFailure | undefined;
  /** The last input that was read has a pragma that would affect any input after it. */
  hasLeakingPragma: boolean;
}

/** A warning-free file that starts a batch, so that any warning for it must be about the flags. */
const LEAD_IN = packagePath('toolchains/lead-in.c');
const MOST_TEXT = 2 ** 20;
const HELD_UP_MS = 1000;

/** A batch counts as stalled when one input takes this fraction of the build timeout. */
const STALL_SHARE = 1 / 4;

/**
 * Compiles the inputs in one `clang -cc1`. After an error in its back end, clang still writes that
 * input's object, but no later one. So an object is held back, and accepted only once the next one
 * has arrived or the process has exited with 0.
 */
export async function runBatch(
  { toolRunner, headers }: { toolRunner: ToolRunner; headers: HeaderInputs },
  command: string[],
  inputs: string[],
  listener: BatchListener,
): Promise<BatchEnd> {
  const startedAt = Date.now();
  const stream = new ObjectStream();
  const carriedState = new CarriedState(toolRunner.snapshot, headers, command);
  const all = inputs.length > 1 ? [LEAD_IN, ...inputs] : inputs;
  const end: BatchEnd = { written: 0, failure: undefined, hasLeakingPragma: false };
  let received = 0;
  let held: { input: string; unit: CompiledUnit } | undefined;

  const stop = (failure: BatchFailure): void => {
    end.failure ??= failure;
    child.cancel();
  };
  /**
   * Accepts the held object once its input is known to have compiled without an error. `after` is
   * the text that was printed after the object.
   */
  const release = (after: string): void => {
    if (!held) return;
    const { input, unit } = held;
    const foundAs = graphedHeaders(after);
    if (!foundAs) return stop('unknown');
    if (carriedState.hadNameClash(input, unit.headers, foundAs)) return stop('name clash');
    if (input !== LEAD_IN) listener.onCompiled(end.written - 1, unit);
    held = undefined;
  };
  const take = ({ bytes, text }: PrintedObject): void => {
    const input = all[received++];
    if (input === undefined) return stop('unknown');
    release(text);
    if (end.failure || end.hasLeakingPragma) return stop('leaking pragma');
    const diagnostics = tidyDiagnostics(withoutReports(text));
    held = { input, unit: { bytes, diagnostics, headers: listedHeaders(text), startedAt } };
    end.hasLeakingPragma = carriedState.leaksPragma([input, ...held.unit.headers]);
    if (input === LEAD_IN) return diagnostics === '' ? undefined : stop('flags warn');
    end.written++;
    stall.restart();
    heldUp.refresh();
  };
  const onStdout = (chunk: Buffer): void => {
    try {
      for (const object of end.failure ? [] : stream.push(chunk)) if (!end.failure) take(object);
      // Much text or a second header graph without an object suggests an error. clang would go on
      // reading the remaining inputs, but write no more objects.
      if (stream.text.length > MOST_TEXT || countGraphs(stream.text) > 1) stop('unknown');
    } catch {
      stop('unknown');
    }
  };

  const child = toolRunner.start([...command, ...REPORT_OPTIONS, '-o', '-', ...all], {
    // One pipe keeps each input's warnings next to its object.
    joinsOutput: true,
    onStdout,
  });
  const stall = new Deadline(toolRunner.timeoutMs * STALL_SHARE, () => stop('stalled'));
  const heldUp = setTimeout(() => {
    if (end.written > 0 && end.written < inputs.length) listener.onHeldUp(end.written - 1);
  }, HELD_UP_MS);
  const { ending } = await child.finished;
  stall.cancel();
  clearTimeout(heldUp);

  const status = ending.kind === 'exited' ? ending.code : undefined;
  if (status === 0 && !end.failure && end.written === inputs.length) release(stream.text);
  else end.failure ??= status === 1 ? 'refused' : 'unknown';
  return end;
}
