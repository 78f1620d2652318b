/** Describes a faulty routine from this folder, which is linked in with `--sources`. */
const routine = (name, tuple, caughtBy) => ({ name, source: `${name}.c`, tuple, opt: 0, caughtBy });

/** Describes a compiler flag that breaks the psABI or IEEE 754, passed with `--cflags`. */
const flag = (name, tuple, caughtBy, opt = 0) => ({ name, cflags: name, tuple, opt, caughtBy });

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
  routine('multf3_in_double', 'aa64', { 'float/long_double_arithmetic': 3 }),
  routine('divdc3_unscaled', 'aa64', { 'float/complex_arithmetic': 4 }),

  flag('-fshort-enums', 'x64', { 'layout/enums': 1 }),
  flag('-fshort-wchar', 'x64', { 'layout/wide_characters': 1 }),
  flag('-funsigned-char', 'x64', { 'layout/char_signedness': 1 }),
  flag('-fsigned-char', 'aa64', { 'layout/char_signedness': 1 }),
  flag('-fpack-struct', 'x64', { 'layout/struct_padding': 1, 'layout/scalar_alignment': 1 }),
  flag('-mms-bitfields', 'x64', { 'layout/bitfield_units': 1, 'layout/bitfield_unnamed': 1 }),
  flag('-mlong-double-64', 'x64', { 'layout/long_double_format': 1 }),
  flag('-malign-double', 'x86', { 'layout/scalar_alignment': 3 }),
  flag('-freg-struct-return', 'x86', { 'abi/psabi_struct_results': 2 }),
  flag('-mstack-alignment=4', 'x86', { 'abi/psabi_stack_alignment': 1 }),
  flag('-mfloat-abi=softfp', 'arm', { 'abi/psabi_double_arguments': 1 }),
  flag(
    '-ffast-math',
    'x64',
    { 'float/signed_zero': 2, 'float/nan_comparison': 1, 'float/evaluation_order': 1 },
    2,
  ),
  flag('-ffp-contract=fast', 'aa64', { 'float/contraction': 1 }, 2),
  flag('-fcx-limited-range', 'x64', { 'float/complex_arithmetic': 4 }),
];
