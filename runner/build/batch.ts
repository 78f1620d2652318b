import type { Slots } from '../host/slots.ts';
import { memo } from '../model/memo.ts';
import { tidyDiagnostics } from './diagnostics.ts';
import { ObjectStream, type CompiledUnit } from './object-stream.ts';
import type { Tools } from './tools.ts';

interface Waiting {
  input: string;
  /** Undefined: build it alone, for the message. */
  settle: (unit: CompiledUnit | undefined) => void;
}

const SMALLEST_SHARE = 8;
const LARGEST_BATCH = 100;
const MOST_TEXT = 32 * 1024;

/** An input that takes this share of the build deadline is holding the others up. */
const STALL_SHARE = 1 / 4;

/** Warnings about the flags themselves come once per process, not once per input. */
const FLAG_WARNING = /^warning: /m;

/** Hands many inputs to one `clang -cc1`, since starting it costs more than compiling a case. */
export class Batcher {
  readonly #tools: Tools;
  readonly #slots: Slots;
  readonly #queues = new Map<string, Waiting[]>();
  #waiting = 0;

  constructor(tools: Tools, slots: Slots) {
    this.#tools = tools;
    this.#slots = slots;
  }

  compile(command: string[], input: string, mayShare: boolean): Promise<CompiledUnit | undefined> {
    return new Promise((settle) => {
      const queue = mayShare ? memo(this.#queues, command.join('\0'), () => []) : [];
      this.#enqueue(command, queue, [{ input, settle }]);
    });
  }

  #enqueue(command: string[], queue: Waiting[], inputs: Waiting[]): void {
    const wasEmpty = queue.length === 0;
    queue.push(...inputs);
    this.#waiting += inputs.length;
    // The other cases of the run join the queue before this turn of the event loop ends.
    if (wasEmpty && inputs.length > 0) setImmediate(() => this.#schedule(command, queue));
  }

  #schedule(command: string[], queue: Waiting[]): void {
    void this.#slots.use('compile', async () => {
      const share = Math.max(SMALLEST_SHARE, Math.ceil(this.#waiting / this.#slots.size));
      const batch = queue.splice(0, Math.min(share, LARGEST_BATCH));
      this.#waiting -= batch.length;
      if (queue.length > 0) this.#schedule(command, queue);
      const [culprit, ...unreached] = await this.#run(command, batch).catch(() => batch);
      culprit?.settle(undefined);
      // After an error clang writes no more objects, so the inputs behind it go round again.
      this.#enqueue(command, queue, unreached);
    });
  }

  /** Gives the inputs that got no object. */
  async #run(command: string[], batch: Waiting[]): Promise<Waiting[]> {
    if (this.#tools.workspace.isCancelled) {
      for (const waiting of batch) waiting.settle(undefined);
      return [];
    }
    const stream = new ObjectStream();
    let done = 0;
    let isStopped = false;
    const stop = (): void => {
      isStopped = true;
      child.cancel();
    };
    const take = (chunk: Buffer): void => {
      for (const { bytes, diagnostics } of stream.push(chunk)) {
        if (FLAG_WARNING.test(diagnostics)) return stop();
        batch[done++]?.settle({ bytes, diagnostics: tidyDiagnostics(diagnostics) });
        stall.refresh();
      }
      if (stream.text.length > MOST_TEXT || /\berror: /.test(stream.text)) stop();
    };
    // One pipe keeps each input's warnings next to its object.
    const merged = ['/bin/sh', '-c', 'exec "$@" 2>&1', 'sh'];
    const inputs = batch.map((waiting) => waiting.input);
    const child = this.#tools.start([...merged, ...command, '-o', '-', ...inputs], {
      onStdout(chunk) {
        try {
          if (!isStopped) take(chunk);
        } catch {
          stop();
        }
      },
    });
    const stall = setTimeout(stop, this.#tools.timeoutMs * STALL_SHARE);
    await child.finished;
    clearTimeout(stall);
    return batch.slice(done);
  }
}
