import type { Socket } from 'node:net';
import { now } from '../../../host/process/clock.ts';
import { messageOf, UserError } from '../../../model/errors.ts';
import { Mailbox } from './mailbox.ts';
import {
  checksum,
  encodePacket,
  eventOf,
  PacketReader,
  type StubEvent,
  type StubMessage,
} from '../../gdb/packets.ts';

/** The gdb stub could not be reached, has gone away, or sent something invalid. */
export class StubError extends UserError {
  override name = 'StubError';
}

const REQUEST_TIMEOUT_MS = 10_000;
/** While several threads are stopped, a request not acknowledged in this time counts as lost. */
const LOSS_MS = 50;
/** qemu reads 256 bytes at a time, and a request must fit in one read with its acknowledgements. */
const MAX_ACKS = 200;

/**
 * A client for the gdb remote protocol as qemu-user speaks it. In qemu every stopped thread reads
 * from the same socket, and each expects its own acknowledgement. All acknowledgements are
 * therefore sent in front of the next request: each waiting thread consumes one, and the thread
 * that keeps reading gets the whole request.
 */
export class Connection {
  readonly events = new Mailbox<StubEvent>();
  /** The threads that have stopped and not been resumed. */
  readonly held = new Set<number | undefined>();
  /** Counts the times that a thread has stopped. Each stop resets the stub's selected thread. */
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

  /** Sends a request and returns the reply. The request may be resent, so it must be idempotent. */
  async request(text: string): Promise<string> {
    const deadline = now() + REQUEST_TIMEOUT_MS;
    for (let isInStep = true; !this.failure && now() < deadline;) {
      const stops = this.stops;
      // The reply to a request that seemed lost may still arrive. A `qC` query, whose reply is
      // recognisable, flushes it out before the request is resent.
      const reply: string | undefined = await this.#exchange(isInStep ? text : 'qC', !isInStep);

      // A thread that stops overwrites qemu's reply buffer, so a reply that overlaps a stop is
      // discarded.
      if (reply !== undefined && isInStep && stops === this.stops) return reply;
      isInStep = reply !== undefined;
    }
    throw new StubError(this.failure ?? 'the gdb stub does not answer');
  }

  /** Resumes one stopped thread, and delivers the signal to it if one is given. */
  resume(signal?: number): void {
    this.#send(signal === undefined ? 'c' : `C${signal.toString(16).padStart(2, '0')}`);
    const [oldest] = this.held;
    this.held.delete(oldest);
  }

  noteStop(tid: number | undefined): void {
    this.stops++;
    this.held.add(tid);
  }

  close(reason = 'the connection was closed'): void {
    this.failure ??= reason;
    this.#socket.destroy();
    this.#replies.close();
    this.events.close();
  }

  /** Sends one packet and waits for its reply. Returns undefined if the request was lost. */
  async #exchange(text: string, isFlush: boolean): Promise<string | undefined> {
    this.#send(text);
    for (let isAcknowledged = false; ;) {
      const message = await this.#replies.take(
        isAcknowledged ? REQUEST_TIMEOUT_MS / 10 : this.#lossMs(),
      );
      if (!message) return undefined;
      if (message.kind === 'ack') isAcknowledged = true;
      if (message.kind !== 'packet' || !isAcknowledged) continue;
      if (message.text.startsWith('QC') === isFlush) return message.text;
    }
  }

  #lossMs(): number {
    return this.held.size > 1 ? LOSS_MS : REQUEST_TIMEOUT_MS / 10;
  }

  #send(text: string): void {
    this.#replies.clear();
    const acks = '+'.repeat(Math.min(this.held.size + 2, MAX_ACKS));
    // While the thread that replied last still waits for its acknowledgement, the other threads
    // read new bytes as more of the previous request. End that request with a checksum that is
    // wrong for any number of acknowledgements, or one time in 256 it would be answered again. An
    // idle stub ignores these bytes.
    const badChecksum = this.held.size > 1 ? `#${checksum(this.#lastSent + '+'.repeat(255))}` : '';
    this.#socket.write(acks + badChecksum + encodePacket(text), 'latin1');
    this.#lastSent = text;
  }

  #receive(message: StubMessage): void {
    const event = message.kind === 'packet' ? eventOf(message.text) : undefined;
    if (!event) return this.#replies.put(message);
    if (event.kind === 'stopped') this.noteStop(event.tid);
    else this.#socket.write('+');
    this.events.put(event);
  }
}
