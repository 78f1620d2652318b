import path from 'node:path';
import type { Slots } from '../../host/process/slots.ts';
import { memo } from '../../model/collections.ts';
import type { ToolRunner } from '../../toolchain/tool-runner.ts';
import type { HeaderInputs } from '../inputs/headers.ts';
import { runBatch, type BatchEnd, type CompiledUnit } from './batch.ts';

/** Why a source has no object: the compiler rejected it, or the reason is not known. */
export type NoObject = 'refused' | 'unknown';

interface Waiting {
  input: string;
  isSettled: boolean;
  settle: (outcome: CompiledUnit | NoObject) => void;
}

/** The inputs that are waiting to be compiled with the same command. */
interface Queue {
  command: string[];
  waiting: Waiting[];
  /**
   * The last batch failed on its first input, or met a pragma that affects later inputs. The next
   * input is likely to do the same, so it is compiled alone.
   */
  shouldGoAlone: boolean;
  /** Which inputs may share a batch. It gets stricter when a batch shows that they conflict. */
  sharing: 'any' | 'same folder' | 'none';
}

const SMALLEST_SHARE = 8;
const LARGEST_BATCH = 100;

/** Hands many inputs to one `clang -cc1`, since starting it costs more than compiling a case. */
export class Batcher {
  readonly #context: { toolRunner: ToolRunner; headers: HeaderInputs };
  readonly #slots: Slots;
  readonly #queues = new Map<string, Queue>();
  #waiting = 0;

  constructor(toolRunner: ToolRunner, headers: HeaderInputs, slots: Slots) {
    this.#context = { toolRunner, headers };
    this.#slots = slots;
  }

  compile(command: string[], input: string): Promise<CompiledUnit | NoObject> {
    return new Promise((resolve) => {
      const waiting: Waiting = {
        input,
        isSettled: false,
        settle(outcome) {
          waiting.isSettled = true;
          resolve(outcome);
        },
      };
      if (this.#context.headers.featuresOf(input).hasPragma) return this.#alone(command, waiting);
      const queue = memo(this.#queues, command.join('\0'), () => newQueue(command));
      this.#enqueue(queue, [waiting]);
    });
  }

  #alone(command: string[], waiting: Waiting): void {
    this.#enqueue(newQueue(command), [waiting]);
  }

  #enqueue(queue: Queue, inputs: Waiting[]): void {
    const wasEmpty = queue.waiting.length === 0;
    queue.waiting.push(...inputs);
    this.#waiting += inputs.length;
    // Waiting for this turn of the event loop to end lets the run's other cases join the queue.
    if (wasEmpty && inputs.length > 0) setImmediate(() => this.#schedule(queue));
  }

  #schedule(queue: Queue): void {
    void this.#slots.use('compile', async () => {
      const share = Math.max(SMALLEST_SHARE, Math.ceil(this.#waiting / this.#slots.forCompiling));
      const taken = takeBatch(queue, Math.min(share, LARGEST_BATCH));
      this.#waiting -= taken.length;
      if (queue.waiting.length > 0) this.#schedule(queue);
      const batch = taken.filter((waiting) => !waiting.isSettled);
      const end = await this.#run(queue.command, batch).catch(() => undefined);
      if (end) this.#requeueUnfinished(queue, batch, end);
      else for (const waiting of batch) waiting.settle('unknown');
    });
  }

  async #run(command: string[], batch: Waiting[]): Promise<BatchEnd | undefined> {
    if (batch.length === 0 || this.#context.toolRunner.workspace.isCancelled) return undefined;
    const inputs = batch.map((waiting) => waiting.input);
    return runBatch(this.#context, command, inputs, {
      onCompiled: (index, unit) => batch[index]?.settle(unit),
      onHeldUp: (index) => batch[index] && this.#alone(command, batch[index]),
    });
  }

  #requeueUnfinished(
    queue: Queue,
    batch: Waiting[],
    { written, failure, hasLeakingPragma }: BatchEnd,
  ): void {
    queue.shouldGoAlone = hasLeakingPragma || (failure !== undefined && written === 0);
    if (failure === undefined) return;
    if (batch.length === 1) return batch[0]?.settle(failure === 'refused' ? 'refused' : 'unknown');
    if (failure === 'flags warn') queue.sharing = 'none';
    // Cases in two folders tend to spell a shared header differently, as in `a/../h` and `b/../h`.
    const isMixed = batch.some(({ input }) => path.dirname(input) !== folderOf(batch));
    if (failure === 'name clash' && isMixed) {
      if (queue.sharing === 'any') queue.sharing = 'same folder';
      return this.#enqueue(
        queue,
        batch.filter((waiting) => !waiting.isSettled),
      );
    }

    // The fault lies with the last input that got an object, or with the first that got none.
    const [last, next] = [batch[written - 1], batch[written]];
    if (last && !last.isSettled) this.#alone(queue.command, last);
    if (failure === 'stalled') next?.settle('unknown');
    else if (next) this.#alone(queue.command, next);
    this.#enqueue(queue, batch.slice(written + 1));
  }
}

const folderOf = ([first]: Waiting[]): string => path.dirname(first?.input ?? '');

function takeBatch(queue: Queue, size: number): Waiting[] {
  if (queue.sharing === 'none' || queue.shouldGoAlone) return queue.waiting.splice(0, 1);
  if (queue.sharing === 'any') return queue.waiting.splice(0, size);
  const folder = folderOf(queue.waiting);
  const batch = queue.waiting.filter(({ input }) => path.dirname(input) === folder).slice(0, size);
  queue.waiting = queue.waiting.filter((waiting) => !batch.includes(waiting));
  return batch;
}

const newQueue = (command: string[]): Queue => ({
  command,
  waiting: [],
  shouldGoAlone: false,
  sharing: 'any',
});
