import { compiler, emulator, flag, routine, wrapper } from './kinds.js';

/**
 * Deliberate faults that the bundled suite must catch. `caughtBy` maps each case that must fail to
 * the number of its failing check.
 */
export const mutants = [
  routine('memcpy_one_alignment', 'x64', { 'memory/memcpy_alignment': 1 }),
  routine('memcpy_short_counter', 'x64', { 'memory/memcpy_large': 1 }),
  routine('memcpy_whole_tail', 'x64', { 'memory/memcpy_alignment': 3, 'memory/memcpy_large': 3 }),
  routine('memmove_last_byte_overlap', 'x64', {
    'memory/memmove_up': 1,
    'memory/memmove_large': 1,
  }),
  routine('memmove_near_overlap', 'x64', { 'memory/memmove_down': 1 }),
  routine('memmove_returns_end', 'x64', { 'memory/return_values': 4 }),
  routine('memset_unmasked', 'x64', { 'memory/memset_value': 2 }),
  routine('memset_cache_line', 'x64', { 'memory/memset_large': 2 }),
  routine('memset_zero_length', 'x64', { 'memory/zero_length': 2 }),
  routine('memcmp_signed', 'x64', { 'memory/memcmp_order': 1 }),
  routine('memcmp_by_words', 'x64', { 'memory/memcmp_order': 3 }),
  routine('memcmp_stops_at_null', 'x64', { 'memory/memcmp_bounds': 2 }),

  routine('udivdi3_top_bit', 'x86', { 'integer/divide_64_unsigned': 1 }),
  routine('moddi3_sign', 'x86', { 'integer/divide_64_signed': 3 }),
  routine('divdi3_narrow_path', 'x86', { 'integer/divide_64_signed': 8 }),
  routine('udivti3_uncorrected', 'x64', { 'integer/divide_128': 1 }),
  routine('lshrdi3_zero_count', 'x86', { 'integer/shift_helpers': 4 }),
  routine('ashrti3_sign_fill', 'aa64', { 'integer/shift_helpers': 5 }),
  routine('clzdi2_through_double', 'x64', { 'integer/bit_count_helpers': 1 }),
  routine('popcountdi2_six_bits', 'x64', { 'integer/bit_count_helpers': 4 }),

  routine('floatundisf_rounds_twice', 'rv32', { 'float/from_int64_rounding': 1 }),
  routine('fixdfdi_floors', 'rv32', { 'float/to_int64': 3 }),
  routine('floatuntidf_by_halves', 'x64', { 'float/int128_conversions': 6 }),
  routine('multf3_in_double', 'aa64', {
    'float/long_double_arithmetic': 3,
    'softfloat/quad_multiplication': 1,
  }),
  routine('divdc3_unscaled', 'aa64', { 'float/complex_arithmetic': 4 }),

  routine('truncsfhf2_ties_up', 'x64', { 'half/from_float': 1 }),
  routine('truncdfhf2_rounds_twice', 'x64', { 'half/from_double': 1 }),
  routine('extendhfsf2_normal_only', 'x64', {
    'half/widening': 1,
    'half/comparisons': 2,
    'half/arithmetic': 4,
  }),
  routine('addtf3_in_x87', 'x64', { 'softfloat/quad_addition': 3 }),
  routine('divtf3_in_x87', 'x64', { 'softfloat/quad_division': 1 }),
  routine('eqtf2_high_half', 'x64', { 'softfloat/quad_comparison': 3 }),
  routine('trunctfsf2_rounds_twice', 'x64', { 'softfloat/quad_formats': 7 }),
  routine('floatunditf_signed', 'x64', { 'softfloat/quad_integers': 4 }),
  routine('mulsc3_textbook', 'x64', { 'softfloat/complex_float': 3 }),
  routine('powidf2_drops_sign', 'x64', { 'softfloat/integer_powers': 3 }),
  routine('dynamic_cast_by_hint', 'x64', { 'cxx/dynamic_casts': 2 }),
  wrapper('end_catch_leaks', '__cxa_end_catch', 'x64', { 'cxx/exception_lifetime': 2 }),

  flag('-fshort-enums', 'x64', { 'layout/enums': 1 }),
  flag('-fshort-wchar', 'x64', { 'layout/wide_characters': 1 }),
  flag('-funsigned-char', 'x64', { 'layout/char_signedness': 1 }),
  flag('-fsigned-char', 'aa64', { 'layout/char_signedness': 1 }),
  flag('-fpack-struct', 'x64', { 'layout/struct_padding': 1, 'layout/scalar_alignment': 1 }),
  flag('-mms-bitfields', 'x64', { 'layout/bitfield_units': 1, 'layout/bitfield_unnamed': 1 }),
  flag('-mlong-double-64', 'x64', { 'layout/long_double_format': 1, 'abi/psabi_long_double': 1 }),
  flag('-malign-double', 'x86', { 'layout/scalar_alignment': 3 }),
  flag('-freg-struct-return', 'x86', { 'abi/psabi_struct_results': 2 }),
  flag('-mstack-alignment=4', 'x86', { 'abi/psabi_stack_alignment': 1 }),
  flag('-mfloat-abi=softfp', 'arm', {
    'abi/psabi_double_arguments': 1,
    'abi/psabi_complex_arguments': 3,
    'abi/psabi_empty_structs': 4,
    'abi/psabi_float_unions': 1,
    'abi/psabi_last_float_register': 2,
    'abi/psabi_nested_structs': 2,
    'half/psabi_registers': 2,
  }),
  flag(
    '-ffast-math',
    'x64',
    { 'float/signed_zero': 2, 'float/nan_comparison': 1, 'float/evaluation_order': 1 },
    2,
  ),
  flag('-ffp-contract=fast', 'aa64', { 'float/contraction': 1 }, 2),
  flag('-fcx-limited-range', 'x64', { 'float/complex_arithmetic': 4 }),
  flag('-fexperimental-relative-c++-abi-vtables', 'x64', {
    'cxx/multiple_inheritance': 4,
    'cxx/virtual_bases': 3,
  }),
  flag('-fno-threadsafe-statics', 'x64', { 'cxx/static_guards': 2 }),
  flag('-Dpacked=unused', 'x64', { 'abi/psabi_packed_structs': 1 }),
  flag('-D_Bool=char', 'x64', { 'iso/bool_conversion': 1, 'language/floating_initializers': 4 }),
  flag('-D_Alignas(x)=', 'x64', { 'language/member_alignment': 1 }),
  flag('-Dcontinue=break', 'x64', { 'iso/break_continue': 1 }),
  flag('-Dunion=struct', 'x64', { 'iso/anonymous_members': 3, 'iso/unions': 1 }),

  compiler('extends a signed char with zeros', 's/ sext i8 / zext i8 /', {
    'iso/integer_promotions': 3,
    'iso/pointer_arithmetic': 4,
    'language/narrow_casts': 1,
  }),
  compiler('divides ints as unsigned', 's/ sdiv i32 / udiv i32 /', { 'iso/division': 1 }),
  compiler('compares unsigned values as signed', 's/ icmp ult / icmp slt /', {
    'iso/comparisons': 2,
  }),
  compiler('swaps the two right shifts', 's/ lshr / ashr /; t; s/ ashr / lshr /', {
    'iso/shifts': 2,
    'iso/bit_fields': 2,
    'language/bit_field_initializers': 1,
  }),
  compiler('converts unsigned values as signed', 's/ uitofp / sitofp /', {
    'iso/floating_conversions': 5,
    'iso/return_conversions': 5,
  }),
  compiler('does not zero what an initializer leaves out', '/call void @llvm.memset/d', {
    'iso/automatic_initializers': 3,
  }),
  compiler('passes a large struct without a copy', 's/ byval\\([^)]*\\)//', {
    'iso/struct_arguments': 4,
  }),

  compiler(
    'steps one word over a struct in va_arg',
    's/(getelementptr i8, ptr %[0-9]+), i32 16$/\\1, i32 8/',
    { 'abi/bitfield_structs': 4, 'abi/packed_structs': 4, 'abi/nested_aggregates': 4 },
  ),
  compiler('extends a signed _BitInt with zeros', 's/ sext i33 / zext i33 /', {
    'abi/bit_precise': 1,
  }),

  compiler('leaves `this` alone in a thunk', '/^define.*@_ZThn/,/^}/s/, i64 -[0-9]+$/, i64 0/', {
    'cxx/multiple_inheritance': 5,
  }),
  compiler(
    'adjusts a null covariant result',
    '/^define.*@_ZTch/,/^}/s/icmp eq ptr (%[0-9]+), null/icmp ne ptr \\1, \\1/',
    { 'cxx/covariant_results': 2 },
  ),
  compiler('zeroes a null member pointer', 's/global i64 -1/global i64 0/', {
    'cxx/data_member_pointers': 3,
  }),
  compiler('copies the padding of a base', '/@llvm.memcpy/s/i64 5,/i64 8,/', {
    'cxx/tail_padding': 4,
  }),
  compiler(
    'keeps inline definitions to their unit',
    's/linkonce_odr (dso_local )?/internal /; s/,? comdat(\\([^)]*\\))?//; /^\\$/d',
    { 'cxx/vague_linkage': 2 },
  ),

  emulator('TRUNCATES_OFFSETS', 'x64', { 'syscalls/large_offsets': 4, 'syscalls/far_mappings': 1 }),
  emulator('IGNORES_ADVICE', 'x64', { 'syscalls/discarded_pages': 2 }),
  emulator('GIVES_HOST_ERRORS', 'mips', { 'syscalls/error_numbers': 2 }),
  emulator('PASSES_OPEN_FLAGS_ON', 'aa64', { 'syscalls/open_flags': 6 }),
  emulator('TERMINATES_LINKS', 'x64', { 'syscalls/own_program': 2 }),
  emulator('SWAPS_FUTEX_VALUE', 'x64', { 'syscalls/futexes': 1 }),
  emulator('FILLS_ONE_BUFFER', 'x64', { 'syscalls/vectored_io': 2 }),
  emulator('SHARES_NOTHING', 'x64', { 'syscalls/file_mappings': 2, 'syscalls/processes': 4 }),
  emulator('ROUNDS_BREAK', 'x64', { 'syscalls/program_break': 1 }),
  emulator('NARROWS_EVENT_DATA', 'x64', { 'syscalls/polling': 6 }),
  emulator('NEVER_RESTARTS', 'x64', { 'signals/interrupted_calls': 4 }),
  emulator('IGNORES_ALTERNATE_STACK', 'x64', { 'signals/alternate_stack': 4 }),
  emulator('NEVER_DEFERS', 'x64', { 'signals/nesting': 3 }),
  emulator('NEVER_RESETS', 'x64', { 'signals/dispositions': 3 }),
  emulator('DROPS_HANDLER_MASK', 'x64', { 'signals/handler_mask': 1 }),
  emulator('DROPS_SIGNAL_VALUE', 'x64', { 'signals/realtime_queue': 1 }),
  emulator('SIGNALS_WHOLE_PROCESS', 'x64', { 'signals/sender': 3 }),
  emulator('REPLACES_MASK', 'x64', { 'signals/masks': 2 }),
];
