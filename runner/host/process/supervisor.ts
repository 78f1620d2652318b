import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { unlessThrown } from '../../model/errors.ts';
import { isFile } from '../files/files.ts';
import { encodeRequest, messageReader, type Message } from './messages.ts';
import { REPLIES, type ReplyKind, type RequestKind } from './protocol.ts';
import { buildSupervisor, keptSupervisor, NoSupervisor } from './supervisor-program.ts';

/** Waits for the replies to one request. */
export interface ReplyListener {
  /** Returns true if no more will come. */
  onReply(reply: Message<ReplyKind>): boolean;
  /** The supervisor has ended, or cannot be started. */
  onLoss(reason: string): void;
}

const WAKE_MS = 1000;

const running = new Set<ChildProcessWithoutNullStreams>();

/** SIGTSTP makes a supervisor stop its commands and their clocks, and SIGCONT lets them go on. */
export function signalSupervisors(signal: 'SIGTSTP' | 'SIGCONT'): void {
  for (const server of running) server.kill(signal);
}

/**
 * The connection to the native program that runs every command. Node does not start them itself,
 * because forking Node takes as long as a small test, and Node reads death by a real-time signal as
 * exit 0. If kit-rt is killed, the supervisor kills the commands and removes the scratch folder.
 */
export class Supervisor {
  /** Why no supervisor can be had on this machine. */
  fault: NoSupervisor | undefined;
  readonly #scratch: string;
  readonly #mayKeep: boolean;
  readonly #listeners = new Map<number, ReplyListener>();
  #program = [keptSupervisor()].find(isFile);
  #hasBuilt = false;
  #server: ChildProcessWithoutNullStreams | undefined;
  #unsent: Buffer[] = [];
  /** What has been sent to a server that has yet to show that it works. */
  #unconfirmed: Buffer[] | undefined;
  #isFlushDue = false;
  #lastId = 0;

  /** Without `mayKeep`, a program that has to be built goes with the scratch folder. */
  constructor(scratch: string, mayKeep: boolean) {
    this.#scratch = scratch;
    this.#mayKeep = mayKeep;
    // A command that runs nothing must work on a machine that has no compiler yet.
    if (this.#program) unlessThrown(() => this.#start(), NoSupervisor);
  }

  /** The program's path. This builds it if need be, and throws if that fails. */
  get program(): string {
    if (this.#program) return this.#program;
    if (this.fault) throw this.fault;
    this.#hasBuilt = true;
    try {
      return (this.#program = buildSupervisor(this.#scratch, this.#mayKeep));
    } catch (error) {
      if (error instanceof NoSupervisor) this.fault = error;
      throw error;
    }
  }

  /** Gives the id for a new request. */
  listen(listener: ReplyListener): number {
    this.#listeners.set(++this.#lastId, listener);
    return this.#lastId;
  }

  /** Adds a request to those that the next `flush` sends. */
  queue(kind: RequestKind, id: number, body: string | Uint8Array = ''): void {
    this.#unsent.push(encodeRequest(kind, id, body));
  }

  send(kind: RequestKind, id: number, body?: string | Uint8Array): void {
    this.queue(kind, id, body);
    this.flush();
  }

  /** Sends the request together with the others that the present event leads to. */
  sendSoon(kind: RequestKind, id: number, body: string): void {
    this.queue(kind, id, body);
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    process.nextTick(() => this.flush());
  }

  flush(): void {
    this.#isFlushDue = false;
    const requests = this.#unsent.splice(0);
    if (requests.length === 0) return;
    try {
      (this.#server ?? this.#start()).stdin.write(Buffer.concat(requests));
      this.#unconfirmed?.push(...requests);
    } catch (error) {
      if (!(error instanceof NoSupervisor)) throw error;
      this.#loseAll(error.message);
    }
  }

  /** Waits until every process is gone. The supervisor then removes the scratch folder. */
  async close(): Promise<void> {
    const server = this.#server;
    if (!server) return;
    this.#unconfirmed = undefined;
    server.stdin.end();
    server.kill('SIGCONT');
    await new Promise((resolve) => server.once('close', resolve));
  }

  #start(): ChildProcessWithoutNullStreams {
    const options = { cwd: '/', env: {}, detached: true };
    const server = spawn(this.program, ['serve', this.#scratch], options);
    if (!server.stdin) {
      server.on('error', () => {});
      throw (this.fault = new NoSupervisor(
        'too many files are open. Raise the limit with "ulimit -n".',
      ));
    }
    this.#server = server;
    let complaint = '';
    this.#unconfirmed = [];
    running.add(server);
    // A test may stop the server, which then could not even end it at its deadline.
    const waking = setInterval(() => server.kill('SIGCONT'), WAKE_MS).unref();
    server.on('error', (error) => (complaint = error.message));
    server.on('close', () => {
      running.delete(server);
      clearInterval(waking);
      this.#onEnd(complaint);
    });
    server.stdin.on('error', () => {});
    server.stderr.on('data', (chunk: Buffer) => (complaint += chunk.toString()));
    server.stdout.on(
      'data',
      messageReader(REPLIES, (reply) => this.#onReply(reply)),
    );
    return server;
  }

  #onReply(reply: Message<ReplyKind>): void {
    this.#unconfirmed = undefined;
    if (this.#listeners.get(reply.number)?.onReply(reply)) this.#listeners.delete(reply.number);
  }

  #onEnd(complaint: string): void {
    this.#server = undefined;
    if (!this.#unconfirmed || this.#hasBuilt)
      return this.#loseAll(`its supervisor ended. ${complaint}`.trim());
    // The kept program is damaged, or was built on another machine with the same home.
    this.#program = undefined;
    this.#unsent.unshift(...this.#unconfirmed);
    this.flush();
  }

  #loseAll(reason: string): void {
    const listeners = [...this.#listeners.values()];
    this.#listeners.clear();
    this.#unsent = [];
    for (const listener of listeners) listener.onLoss(reason);
  }
}
