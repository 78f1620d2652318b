import type { Socket } from 'node:net';
import { now } from '../../host/process/clock.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { Mailbox } from './mailbox.ts';
import {
  checksum,
  encodePacket,
  eventOf,
  PacketReader,
  type StubEvent,
  type StubMessage,
} from './packets.ts';

/** The stub is gone, or has stopped making sense. */
export class StubError extends UserError {
  override name = 'StubError';
}

const PATIENCE_MS = 10_000;
/** With several threads in the stub, a request that is not acknowledged this soon was lost. */
const LOSS_MS = 50;
/** qemu reads 256 bytes at a time, and a request must come in one read. */
const MAX_ACKS = 200;

/**
 * The gdb remote protocol as qemu-user speaks it. There, every stopped thread reads the socket,
 * and each wants an acknowledgement of its own. So all acknowledgements go in front of the next
 * request: a thread that waits for one takes one, and whichever reads on gets the whole request.
 */
export class Connection {
  readonly events = new Mailbox<StubEvent>();
  /** The threads that have stopped and not been resumed. */
  readonly held = new Set<number | undefined>();
  /** How many stops there have been. Each one resets the stub's choice of thread. */
  stops = 0;
  failure: string | undefined;
  readonly #socket: Socket;
  readonly #replies = new Mailbox<StubMessage>();
  #lastSent = '';

  constructor(socket: Socket) {
    this.#socket = socket;
    const reader = new PacketReader();
    socket.setEncoding('latin1');
    socket.on('data', (chunk: string) => {
      try {
        for (const message of reader.push(chunk)) this.#receive(message);
      } catch (error) {
        this.close(messageOf(error));
      }
    });
    socket.on('error', () => {});
    socket.on('close', () => this.close('the gdb stub closed the connection'));
  }

  /** `text` must be safe to send twice. */
  async request(text: string): Promise<string> {
    const deadline = now() + PATIENCE_MS;
    for (let isInStep = true; !this.failure && now() < deadline;) {
      const stops = this.stops;
      // The answer to a request that seemed lost may yet come. A question of another kind flushes it.
      const reply: string | undefined = await this.#exchange(isInStep ? text : 'qC', !isInStep);

      // A thread that stops writes to the buffer in which another is composing its answer.
      if (reply !== undefined && isInStep && stops === this.stops) return reply;
      isInStep = reply !== undefined;
    }
    throw new StubError(this.failure ?? 'the gdb stub does not answer');
  }

  /** Lets one held thread go on, with the signal if one is given. */
  resume(signal?: number): void {
    this.#send(signal === undefined ? 'c' : `C${signal.toString(16).padStart(2, '0')}`);
    const [oldest] = this.held;
    this.held.delete(oldest);
  }

  close(reason = 'the connection was closed'): void {
    this.failure ??= reason;
    this.#socket.destroy();
    this.#replies.close();
    this.events.close();
  }

  /** Undefined if the request was lost. */
  async #exchange(text: string, isFlush: boolean): Promise<string | undefined> {
    this.#send(text);
    for (let isAcknowledged = false; ;) {
      const message = await this.#replies.take(isAcknowledged ? PATIENCE_MS / 10 : this.#lossMs());
      if (!message) return undefined;
      if (message.kind === 'ack') isAcknowledged = true;
      if (message.kind !== 'packet' || !isAcknowledged) continue;
      if (message.text.startsWith('QC') === isFlush) return message.text;
    }
  }

  #lossMs(): number {
    return this.held.size > 1 ? LOSS_MS : PATIENCE_MS / 10;
  }

  #send(text: string): void {
    this.#replies.clear();
    const acks = '+'.repeat(Math.min(this.held.size + 2, MAX_ACKS));
    // While the thread that answered last still waits, the others take what comes as more of that
    // request. End it with a checksum that is wrong for any number of acknowledgements, or once in
    // 256 times it would be answered again. An idle stub ignores these bytes.
    const spoiler = this.held.size > 1 ? `#${checksum(this.#lastSent + '+'.repeat(255))}` : '';
    this.#socket.write(acks + spoiler + encodePacket(text), 'latin1');
    this.#lastSent = text;
  }

  #receive(message: StubMessage): void {
    const event = message.kind === 'packet' ? eventOf(message.text) : undefined;
    if (!event) return this.#replies.put(message);
    if (event.kind === 'stopped') {
      this.stops++;
      this.held.add(event.tid);
    } else this.#socket.write('+');
    this.events.put(event);
  }
}
