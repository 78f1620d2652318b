import { writeFileSync } from 'node:fs';
import { readHeader } from '../../../binary/elf.ts';
import { PT_INTERP, segmentsOfFile } from '../../../binary/segments.ts';
import { readBytes } from '../../../host/files/files.ts';
import type { Workspace } from '../../../host/process/workspace.ts';
import type { Launch } from '../../executor.ts';
import type { Connection } from './connection.ts';
import { bytesOfEscaped } from '../../gdb/packets.ts';
import { withStubSession } from './session.ts';

const LINUX_FEATURE = 'org.gnu.gdb.i386.linux';
/** The one register of that feature, keyed by `e_machine`. */
const LINUX_REGISTERS: Record<number, string> = {
  3: '<reg name="orig_eax" bitsize="32"/>',
  62: '<reg name="orig_rax" bitsize="64"/>',
};

/**
 * On x86, gdb ignores shared libraries unless the target's description has Linux's own register,
 * which older versions of qemu leave out. These commands give gdb a description that has it.
 */
export async function linuxRegisterCommands(
  workspace: Workspace,
  launch: Launch,
): Promise<string[]> {
  const program = readBytes(launch.program);
  const header = readHeader(program);
  const register = LINUX_REGISTERS[header.machine];
  const isDynamic = segmentsOfFile(program, header).some(({ type }) => type === PT_INTERP);
  if (!register || !isDynamic) return [];
  // The program is killed before its first instruction, so this extra start has no side effects.
  const description = await withStubSession(workspace, launch, ({ stub }) =>
    readDescription(stub, 'target.xml'),
  );
  if (description.includes(LINUX_FEATURE) || !description.includes('</target>')) return [];
  const file = workspace.newPath();
  const feature = `<feature name="${LINUX_FEATURE}">${register}</feature>`;
  writeFileSync(file, description.replace('</target>', `${feature}</target>`));
  // qemu would refuse a request for that register, and sends all the others together anyway.
  return [`set tdesc filename ${file}`, 'set remote fetch-register-packet off'];
}

/** Reads a file of the stub's target description, with the files that it includes put in place. */
async function readDescription(stub: Connection, name: string): Promise<string> {
  let text = '';
  for (let reply = 'm'; reply.startsWith('m');) {
    reply = await stub.request(`qXfer:features:read:${name}:${text.length.toString(16)},400`);
    text += Buffer.from(bytesOfEscaped(reply.slice(1))).toString('latin1');
  }
  for (const [element, included = ''] of text.matchAll(/<xi:include href="([^"]+)"\/>/g)) {
    const content = await readDescription(stub, included);
    text = text.replace(element, () => content);
  }
  return text.replace(/<\?xml[^>]*>|<!DOCTYPE[^>]*>/g, '');
}
