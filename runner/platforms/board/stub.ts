import { PassThrough } from 'node:stream';
import type { Child, FinishedProcess } from '../../host/process/child.ts';
import type { Workspace } from '../../host/process/workspace.ts';
import { unlessThrown } from '../../model/errors.ts';
import { BLOCK_SIZE } from '../../unwind/memory.ts';
import type { ExecuteOptions } from '../executor.ts';
import { bytesOfHex, encodePacket, PacketReader } from '../gdb/packets.ts';

/** qemu has ended, or was ended, while a reply was awaited. */
export class EmulatorEnded extends Error {
  readonly finished: FinishedProcess;

  constructor(finished: FinishedProcess) {
    super('the emulator has ended');
    this.finished = finished;
  }
}

/** A packet holds 4096 characters, and those of a write also hold its address. */
const LONGEST_WRITE = 2000;

/** The monitor's output comes in packets of its own, before the reply. */
const isMonitorOutput = (text: string): boolean => /^O(?:[\da-f]{2})+$/.test(text);

export const toHex = (value: number): string => value.toString(16);

/**
 * One qemu-system, and a client for its gdb stub. A stopped machine answers requests in order, so
 * many can be on their way at once. Nothing is acknowledged, since any byte stops a running machine.
 */
export class BoardStub {
  /** Resolves once qemu has been started, which may be after a wait in the supervisor's queue. */
  readonly started: Promise<void>;
  readonly #child: Child;
  readonly #input = new PassThrough();
  readonly #waiting: { resolve: (reply: string) => void; reject: (error: Error) => void }[] = [];
  #unsent = '';
  #end: EmulatorEnded | undefined;

  constructor(workspace: Workspace, command: string[], queue?: ExecuteOptions['queue']) {
    const reader = new PacketReader();
    let markStarted = (): void => {};
    this.started = new Promise((resolve) => (markStarted = resolve));
    this.#child = workspace.launch(command, {
      cwd: workspace.scratch,
      stdin: this.#input,
      sharedCores: queue?.sharedCores,
      onStart() {
        queue?.onStart?.();
        markStarted();
      },
      onStdout: (chunk) => {
        // What is not the stub's protocol comes from a wrapper or from an option of the user's.
        const messages = unlessThrown(() => reader.push(chunk.toString('latin1')));
        if (!messages) return this.#child.signal('SIGKILL');
        for (const message of messages)
          if (message.kind === 'packet' && !isMonitorOutput(message.text))
            this.#waiting.shift()?.resolve(message.text);
      },
    });
    void this.#child.finished.then((finished) => {
      this.#end = new EmulatorEnded(finished);
      for (const { reject } of this.#waiting.splice(0)) reject(this.#end);
      markStarted();
    });
  }

  /** The reply to a packet that resumes the machine is its next stop. Send nothing until then. */
  request(text: string): Promise<string> {
    if (this.#end) return Promise.reject(this.#end);
    if (this.#unsent === '') queueMicrotask(() => this.#flush());
    this.#unsent += encodePacket(text);
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /** Makes a running machine stop. One that has just stopped by itself takes no notice. */
  interrupt(): void {
    this.#flush();
    this.#input.write('\x03');
  }

  /** Gives undefined if some of the memory is not there. */
  async read(address: number, length: number): Promise<Buffer | undefined> {
    const requests = [];
    for (let done = 0; done < length; done += BLOCK_SIZE) {
      const size = Math.min(BLOCK_SIZE, length - done);
      requests.push(this.request(`m${toHex(address + done)},${toHex(size)}`));
    }
    const replies = await Promise.all(requests);
    return replies.some((reply) => /^(?:E..)?$/.test(reply))
      ? undefined
      : Buffer.concat(replies.map(bytesOfHex));
  }

  async write(address: number, bytes: Buffer): Promise<boolean> {
    const requests = [];
    for (let done = 0; done < bytes.length; done += LONGEST_WRITE) {
      const piece = bytes.subarray(done, done + LONGEST_WRITE);
      const place = `${toHex(address + done)},${toHex(piece.length)}`;
      requests.push(this.request(`M${place}:${piece.toString('hex')}`));
    }
    return (await Promise.all(requests)).every((reply) => reply === 'OK');
  }

  async readRegisters(): Promise<Buffer> {
    return Buffer.from(bytesOfHex(await this.request('g')));
  }

  close(): Promise<FinishedProcess> {
    this.#child.cancel();
    return this.#child.finished;
  }

  #flush(): void {
    if (this.#unsent) this.#input.write(this.#unsent, 'latin1');
    this.#unsent = '';
  }
}
