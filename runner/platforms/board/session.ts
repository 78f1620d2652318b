import { KEPT_BYTES, StreamCapture } from '../../model/stream-capture.ts';
import { formatMemorySize } from '../../model/text/units.ts';
import type { ExecuteOptions, Launch } from '../executor.ts';
import { endOf, type Firmware } from './firmware.ts';
import { FrameWatch } from './frame-watch.ts';
import {
  breakpointPacket,
  guardsOf,
  guardThatStopped,
  watchpointPacket,
  type Guard,
} from './guards.ts';
import { answerWith, readMailbox, type Letter } from './mailbox.ts';
import {
  processorOf,
  type BoardFault,
  type Inspection,
  type Processor,
} from './processors/processor.ts';
import { Services } from './services.ts';
import { toHex, type BoardStub } from './stub.ts';

/** What a stop of the machine turns out to be. */
export type BoardEvent =
  /** The program has had its answer, or its frame has been checked. It goes on with the packet `resume`. */
  | { kind: 'served'; resume: string }
  | { kind: 'exited'; status: number }
  | { kind: 'crashed'; fault: BoardFault; inspection: Inspection; guard?: Guard }
  /** It was interrupted, or has reached a breakpoint of gdb's. */
  | { kind: 'paused' };

export interface SessionOptions extends Pick<
  ExecuteOptions,
  'folder' | 'stdoutLimit' | 'joinsOutput' | 'onOutput' | 'readInput'
> {
  /** Further guards, which take effect once the runtime has set the processor up. */
  lateGuards?: Guard[];
}

/** The signals by picolibc's numbers, from 1. */
const SIGNALS = 'HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM'.split(' ');
/** The runtime sends this in place of a signal, from libgcc's routines for division. */
const DIVISION_BY_ZERO = 100;
/** qemu reports this signal where the program asks for a reset. */
const RESET_STOP = 'T03';
/** A push touches memory this far below where the stack pointer was. */
const PUSH_REACH = 256;

const RESET: BoardFault = {
  signal: 'reset',
  cause: 'the program reset the board, or started again',
};

/** One program on a machine that has it loaded. It says what each stop means, and keeps the output. */
export class BoardSession {
  readonly stdout: StreamCapture;
  readonly stderr = new StreamCapture(KEPT_BYTES, KEPT_BYTES);
  readonly record = new StreamCapture(KEPT_BYTES, KEPT_BYTES);
  hasStarted = false;
  readonly #stub: BoardStub;
  readonly #firmware: Firmware;
  readonly #processor: Processor;
  readonly #services: Services;
  readonly #options: SessionOptions;
  readonly #guards: Guard[];
  readonly #frameWatch: FrameWatch;
  /** The mailbox at the last pause. Its output stays there, since the program may be adding to it. */
  #lastLetter: Letter | undefined;

  constructor(stub: BoardStub, launch: Launch, firmware: Firmware, options: SessionOptions) {
    this.stdout = new StreamCapture(options.stdoutLimit ?? KEPT_BYTES, KEPT_BYTES);
    this.#stub = stub;
    this.#firmware = firmware;
    this.#processor = processorOf(launch.tuple);
    this.#services = new Services(stub, launch, firmware, options);
    this.#options = options;
    this.#guards = guardsOf(firmware, this.#processor);
    this.#frameWatch = new FrameWatch(firmware, this.#processor);
  }

  /** Sets the breakpoints and the watchpoints. Gives false if the stub refuses one. */
  async arm(): Promise<boolean> {
    const { callHost, fault } = this.#firmware;
    const packets = [
      ...[callHost, fault].map(breakpointPacket),
      ...this.#guards.map(watchpointPacket),
      ...this.#frameWatch.packets,
    ];
    return (await this.#send(packets)).every((reply) => reply === 'OK');
  }

  /**
   * Works out why the machine has stopped, and serves the program if that is what it waits for.
   * `isAwaited` says where a debugger wants it to stay.
   */
  async examine(stop: string, isAwaited?: (pc: number) => boolean): Promise<BoardEvent> {
    const { mailbox, callHost, fault } = this.#firmware;
    const [registerBytes, mail] = await Promise.all([
      this.#stub.readRegisters(),
      this.#stub.read(mailbox.start, mailbox.size),
    ]);
    const letter = mail && readMailbox(mail);
    const pc = registerBytes.readUInt32LE(this.#processor.pcOffset);
    const isAt = (symbol: number): boolean => pc === symbol - (symbol % 2);
    const guard = guardThatStopped(stop, this.#guards);
    const isTripped = this.#frameWatch.isTripped(stop);
    const isWatched =
      this.#frameWatch.frameAt(pc) !== undefined || this.#frameWatch.allocatesAt(pc);
    if (!guard && (isTripped || isWatched)) {
      this.#lastLetter = letter;
      return this.#checkFrame(registerBytes, isTripped, isAwaited);
    }
    if (isAt(callHost) && !guard) return this.#serve(letter, registerBytes);
    const hasRestarted = this.hasStarted && pc === 0 && this.#processor.dataOffset > 0;
    if (!guard && !isAt(fault) && !hasRestarted && !stop.startsWith(RESET_STOP)) {
      this.#lastLetter = letter;
      return { kind: 'paused' };
    }
    this.#takeOutput(letter);
    const inspection = await this.#inspect(registerBytes, isAt(fault));
    return { kind: 'crashed', fault: this.#faultOf(inspection, guard), inspection, guard };
  }

  /** Takes the output and the registers of a paused program that will not go on. */
  async abandon(): Promise<Inspection> {
    this.#takeOutput(this.#lastLetter);
    return this.#inspect(await this.#stub.readRegisters(), false);
  }

  get fileLog(): StreamCapture {
    return this.#services.log;
  }

  close(): void {
    this.#services.files.closeAll();
  }

  #send(packets: string[]): Promise<string[]> {
    return Promise.all(packets.map((packet) => this.#stub.request(packet)));
  }

  /** Takes the machine past a stop of the frame watch's, unless the frame does not fit. */
  async #checkFrame(
    registerBytes: Buffer,
    isTripped: boolean,
    isAwaited: ((pc: number) => boolean) | undefined,
  ): Promise<BoardEvent> {
    const [watch, processor] = [this.#frameWatch, this.#processor];
    const pc = registerBytes.readUInt32LE(processor.pcOffset);
    const pointer = processor.stackPointerIn(registerBytes);
    const crash = async (): Promise<BoardEvent> => {
      this.#takeOutput(this.#lastLetter);
      const inspection = await this.#inspect(registerBytes, false);
      return { kind: 'crashed', fault: this.#overflow(), inspection };
    };
    const depth = pointer - (watch.frameAt(pc) ?? 0);
    if (depth < pointer && watch.overflows(pointer, depth)) return crash();
    await this.#send(watch.follow(depth, isTripped));
    if (isTripped) return { kind: 'served', resume: 'c' };
    if (isAwaited?.(pc)) return { kind: 'paused' };
    // Only a single step leaves a breakpoint behind.
    const next = await this.#stub.request('s');
    if (next.includes('watch:')) return this.examine(next, isAwaited);
    if (watch.allocatesAt(pc)) {
      const lowered = processor.stackPointerIn(await this.#stub.readRegisters());
      if (watch.allocationOverflows(processor.framePointerIn(registerBytes), lowered))
        return crash();
      await this.#send(watch.follow(lowered, false));
    }
    return { kind: 'served', resume: 'c' };
  }

  #inspect(registerBytes: Buffer, isAtFault: boolean): Promise<Inspection> {
    return this.#processor.inspect({
      stub: this.#stub,
      firmware: this.#firmware,
      registerBytes,
      isAtFault,
    });
  }

  #takeOutput(letter: Letter | undefined): void {
    this.#lastLetter = undefined;
    if (!letter?.output.length) return;
    const { descriptor, output } = letter;
    const errors = this.#options.joinsOutput ? this.stdout : this.stderr;
    [this.stdout, errors, this.record][descriptor - 1]?.push(output);
    if (descriptor <= 2) this.#options.onOutput?.(output, descriptor);
  }

  async #serve(letter: Letter | undefined, registerBytes: Buffer): Promise<BoardEvent> {
    this.#takeOutput(letter);
    const crash = async (fault: BoardFault): Promise<BoardEvent> => ({
      kind: 'crashed',
      fault,
      inspection: await this.#inspect(registerBytes, false),
    });
    if (!letter?.request)
      return crash({
        signal: 'SIGSEGV',
        cause: "the program has overwritten the runtime's variables",
      });
    const { request, words } = letter;
    if (request === 'exit') return { kind: 'exited', status: words[0] & 255 };
    if (request === 'die') return crash(faultOfSignal(words[0]));
    if (request === 'start' && this.hasStarted) return crash(RESET);
    const packets = request === 'start' ? this.#start() : [];
    const result = await this.#services.serve(request, words);
    // The machine takes requests in order, so there is no need to wait. If qemu ends, resuming fails too.
    const answered = this.#stub.write(this.#firmware.mailbox.start, answerWith(result));
    Promise.all([answered, this.#send(packets)]).catch(() => {});
    return { kind: 'served', resume: `c${toHex(this.#firmware.hostReturns)}` };
  }

  /** Gives the packets for what can be watched only now. On AVR, a null call leads to the first instruction. */
  #start(): string[] {
    const { lateGuards = [] } = this.#options;
    this.hasStarted = true;
    this.#guards.push(...lateGuards);
    const restart = this.#processor.dataOffset > 0 ? [breakpointPacket(0)] : [];
    return [...restart, ...lateGuards.map(watchpointPacket)];
  }

  #overflow(): BoardFault {
    const size = formatMemorySize(this.#firmware.stack.size);
    return { signal: 'SIGSEGV', cause: `stack overflow, past its ${size}` };
  }

  #faultOf({ fault, stackPointers }: Inspection, guard: Guard | undefined): BoardFault {
    const { stack } = this.#firmware;
    const below = this.#guards.find(({ kind }) => kind === 'stack') ?? stack;
    const reach = guard === below ? PUSH_REACH : 0;
    const hasOverflowed = stackPointers.some(
      (top) => top >= below.start - PUSH_REACH && top < endOf(below) + reach,
    );
    if (hasOverflowed || (guard === below && stackPointers.length === 0)) return this.#overflow();
    return guard ? { signal: 'SIGSEGV', cause: causeOfGuard(guard) } : (fault ?? RESET);
  }
}

function faultOfSignal(number: number): BoardFault {
  if (number === DIVISION_BY_ZERO) return { signal: 'SIGFPE', cause: 'division by zero' };
  const name = SIGNALS[number - 1];
  return { signal: name ? `SIG${name}` : `signal ${number}` };
}

function causeOfGuard({ kind, access }: Guard): string {
  if (kind === 'null') return `${access === 'either' ? 'access' : access} through a null pointer`;
  if (kind === 'past-flash') return "access past the end of the board's flash";
  if (kind === 'past-ram') return "access past the end of the board's RAM";
  if (kind === 'no-memory') return 'write outside RAM, as by a large overflow of the stack';
  return kind === 'flash' ? 'write to code or a constant in flash' : 'access below the stack';
}
