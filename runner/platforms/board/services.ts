// Serves the requests with which a program on a board gets its arguments, its files and the time.
import path from 'node:path';
import { now } from '../../host/process/clock.ts';
import { KEPT_BYTES, StreamCapture } from '../../model/stream-capture.ts';
import type { MemoryRegion } from '../../model/tuple.ts';
import type { ExecuteOptions, Launch } from '../executor.ts';
import { endOf, type Firmware } from './firmware.ts';
import { guardsOf } from './guards.ts';
import { GuestFiles, resultOfError } from './guest-files.ts';
import { fileLocatorFor, systemError } from './guest-paths.ts';
import { packStringLists, packWords, type HostRequest, type Letter } from './mailbox.ts';
import { processorOf } from './processors/processor.ts';
import type { BoardStub } from './stub.ts';

/** A larger read or write is done in part, which a program must expect. */
const LARGEST_TRANSFER = 2 ** 20;

export class Services {
  readonly files: GuestFiles;
  /** The requests that name a file, in the form in which qemu-user logs system calls. */
  readonly log = new StreamCapture(KEPT_BYTES, KEPT_BYTES);
  readonly #stub: BoardStub;
  readonly #launch: Launch;
  readonly #firmware: Firmware;
  readonly #startedAt = now();
  #readInput: ExecuteOptions['readInput'];

  constructor(
    stub: BoardStub,
    launch: Launch,
    firmware: Firmware,
    { folder, readInput }: Pick<ExecuteOptions, 'folder' | 'readInput'>,
  ) {
    this.files = new GuestFiles(fileLocatorFor(launch, folder), launch.stdin);
    this.#readInput = readInput;
    this.#stub = stub;
    this.#launch = launch;
    this.#firmware = firmware;
  }

  /** Gives the request's result, which is minus an error's number if it failed. */
  async serve(request: HostRequest, words: Letter['words']): Promise<number> {
    const names: string[] = [];
    const result = await this.#serve(request, words, names).catch(resultOfError);
    const shown = result < 0 ? `-1 errno=${-result}` : result;
    if (names.length > 0)
      this.log.push(
        Buffer.from(`${request}(${names.map((name) => JSON.stringify(name)).join()}) = ${shown}\n`),
      );
    return result;
  }

  async #serve(request: HostRequest, [a, b, c]: Letter['words'], names: string[]): Promise<number> {
    const { files } = this;
    const nameAt = async (address: number, length: number): Promise<string> => {
      const name = (await this.#copyIn(address, length)).toString();
      names.push(name);
      return name;
    };
    switch (request) {
      case 'arguments':
        return this.#giveArguments(a);
      case 'layout':
        return this.#giveLayout(a);
      case 'open':
        return files.open(await nameAt(a, b), c);
      case 'close':
        return files.close(a);
      case 'read':
        if (a === 0) await this.#takeInput();
        return this.#copyOut(b, files.read(a, Math.min(c, LARGEST_TRANSFER)));
      case 'write':
        return files.write(a, await this.#copyIn(b, c));
      case 'seek':
        return files.seek(a, b | 0, c);
      case 'remove':
        return files.remove(await nameAt(a, b));
      case 'rename':
        return files.rename(await nameAt(a, c >>> 16), await nameAt(b, c & 0xffff));
      case 'time':
        if (a) await this.#copyOut(a, packWords([Date.now() / 1000, (Date.now() % 1000) * 1000]));
        return Math.round(now() - this.#startedAt);
      default:
        return 0;
    }
  }

  async #takeInput(): Promise<void> {
    if (this.#readInput) this.files.input = await this.#readInput();
    this.#readInput = undefined;
  }

  /** With no address, gives the size that the arguments need. Otherwise gives their number. */
  async #giveArguments(address: number): Promise<number> {
    const { program, argv0 = path.basename(program), args, env, tuple } = this.#launch;
    const lists = [[argv0, ...args], env.map((pair) => pair.join('='))];
    const bytes = packStringLists(lists, address, processorOf(tuple).pointerSize);
    if (address === 0) return bytes.length;
    await this.#copyOut(address, bytes);
    return args.length + 1;
  }

  #giveLayout(address: number): Promise<number> {
    const { room, tls } = this.#firmware;
    const variables = [tls?.loadAddress, tls?.size, tls?.memorySize, tls?.alignment];
    const words = [room.start, endOf(room), ...variables.map((value) => Number(value ?? 0))];
    return this.#copyOut(address, packWords(words));
  }

  async #copyIn(pointer: number, length: number): Promise<Buffer> {
    const { dataOffset } = processorOf(this.#launch.tuple);
    const bytes = await this.#stub.read(dataOffset + pointer, Math.min(length, LARGEST_TRANSFER));
    if (!bytes) throw systemError('EFAULT');
    return bytes;
  }

  /** The stub writes even to flash and to address 0, where the program itself must not. */
  async #copyOut(pointer: number, bytes: Buffer): Promise<number> {
    const address = processorOf(this.#launch.tuple).dataOffset + pointer;
    const isAllowed = !this.#isGuarded({ start: pointer, size: bytes.length });
    if (!isAllowed || !(await this.#stub.write(address, bytes))) throw systemError('EFAULT');
    return bytes.length;
  }

  #isGuarded(region: MemoryRegion): boolean {
    return guardsOf(this.#firmware, processorOf(this.#launch.tuple)).some(
      (guard) => region.start < endOf(guard) && guard.start < endOf(region),
    );
  }
}
