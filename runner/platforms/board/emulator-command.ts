import type { Board, Tuple } from '../../model/tuple.ts';
import type { Launch } from '../executor.ts';
import { processorOf } from './processors/processor.ts';

export function boardOf({ board, name }: Tuple): Board {
  if (!board) throw new Error(`${name} is no board`);
  return board;
}

/** qemu with the machine, and with no network, disks or display. */
export function machineCommand({ executor, tuple }: Launch): string[] {
  const { machine, machineOptions } = boardOf(tuple);
  return [
    ...executor.emulator,
    '-M',
    machine,
    ...machineOptions,
    '-nodefaults',
    '-display',
    'none',
  ];
}

/** The machine stands still until its gdb stub, on qemu's standard streams, lets it go. */
export const UNDER_STUB = ['-S', '-gdb', 'stdio'];

/** Loads the program. Where that resets the board, qemu stops it instead, with its stack in place. */
export const servedCommand = (launch: Launch): string[] => [
  ...machineCommand(launch),
  ...UNDER_STUB,
  '-no-reboot',
  '-no-shutdown',
  processorOf(launch.tuple).loadOption,
  launch.program,
];

export function commandByHand(launch: Launch): string[] {
  const { loadOption, optionsByHand } = processorOf(launch.tuple);
  return [...machineCommand(launch), ...optionsByHand, loadOption, launch.program];
}
