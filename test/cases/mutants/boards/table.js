import { flag, routine, wrapper } from '../kinds.js';

const around = (name, ...rest) => wrapper(`boards/${name}`, ...rest);

/** The mutants of the cases that need a board. `../table.js` says what the fields mean. */
export const boardMutants = [
  around('exception_loses_r12', 'SVC_Handler', 'cortex-m0', { 'interrupts/saved_registers': 3 }),
  around('exception_loses_flags', 'SVC_Handler', 'cortex-m0', { 'interrupts/saved_registers': 4 }),
  around('return_keeps_padding', 'SVC_Handler', 'cortex-m4', { 'interrupts/stacked_frame': 4 }),
  around('handlers_never_nest', 'PendSV_Handler', 'cortex-m4', { 'interrupts/priorities': 1 }),
  routine('boards/floats_not_saved', 'cortex-m4', { 'interrupts/float_context': 1 }),
  around('trap_loses_t3', 'on_trap', 'rv32-bare', { 'interrupts/machine_trap': 5 }),
  around('trap_forgets_mask', 'on_trap', 'rv32-bare', { 'interrupts/machine_trap': 3 }),
  around('handler_loses_carry', '__vector_17', 'avr', { 'interrupts/timer_handler': 2 }),
  around('uidivmod_signed', '__aeabi_uidivmod', 'cortex-m0', { 'integer/thumb_helpers': 1 }),
  around('lmul_drops_carry', '__aeabi_lmul', 'cortex-m0', { 'integer/thumb_helpers': 2 }),
  around('mulsi3_one_cross_term', '__mulsi3', 'avr', { 'integer/narrow_int': 5 }),
  flag('-funsigned-char', 'avr', { 'integer/narrow_int': 8 }),
];
