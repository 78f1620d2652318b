/* The routines that code built with -fsanitize=undefined calls when one of its checks fails. The
 * structs below are what clang and GCC pass to them. */

struct place {
  const char *file;
  u32 line, column;
};

struct type {
  unsigned short kind;
  /* For an integer, the log of its width and then a bit for signed. For a float, its width. */
  unsigned short shape;
  char name[];
};
enum { INTEGER_TYPE, FLOAT_TYPE };

/* Most checks pass a place and up to two types. Some have a byte that says what was being done. */
struct one_type {
  struct place place;
  const struct type *type;
  unsigned char log_alignment, access;
};

struct two_types {
  struct place place;
  const struct type *first, *second;
};

/* A value that fits in a register is passed as it is, and a wider one by its address. */
LOCAL void add_value(struct text *text, const struct type *type, word value) {
  int is_signed = type->shape & 1;
  unsigned width = type->kind == INTEGER_TYPE ? 1u << (type->shape >> 1) : type->shape;
  if (type->kind == INTEGER_TYPE && width <= 128) {
    u64 extended = width <= WORD_BITS ? value
                   : width == 32      ? *(const stored_u32 *)value
                                      : *(const stored_u64 *)value;
    if (width < 64) {
      u32 sign = (u32)1 << (width - 1), low = (u32)extended & (sign | (sign - 1));
      extended = is_signed ? (u64)(low ^ sign) - sign : low;
    }
    struct number number;
    if (width == 128) read_integer(&number, is_signed ? __KIT_INT128 : __KIT_UINT128, (void *)value);
    else read_integer(&number, is_signed ? __KIT_INT64 : __KIT_UINT64, &extended);
    if (number.negative) add_char(text, '-');
    add_unsigned(text, number.high, number.low);
  } else if (type->kind == FLOAT_TYPE && width == 32) {
    u32 bits = WORD_BITS < 32 ? *(const stored_u32 *)value : value;
    add_operand(text, __KIT_FLOAT, &bits);
  } else if (type->kind == FLOAT_TYPE && width == 64) {
    add_operand(text, __KIT_DOUBLE, WORD_BITS == 64 ? &value : (void *)value);
  } else {
    add_string(text, "a value");
  }
}

/* Ends the program with a message in which %v is a type and a value of it, %t a type, %p an
 * address, %d a number and %s a string. Every argument is a word. */
LOCAL NORETURN void report(const char *check, const struct place *place, const char *format, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, format);
  struct text text;
  text.length = 0;
  for (; *format; format++) {
    if (*format != '%') {
      add_char(&text, *format);
      continue;
    }
    word argument = __builtin_va_arg(list, word);
    const struct type *type = (const struct type *)argument;
    format++;
    if (*format == 'v') add_value(&text, type, __builtin_va_arg(list, word));
    else if (*format == 't') add_clipped(&text, type->name, 200);
    else if (*format == 'p') add_hex(&text, argument);
    else if (*format == 'd') add_unsigned(&text, 0, argument);
    else add_string(&text, (const char *)argument);
  }
  __builtin_va_end(list);
  text.bytes[text.length < TEXT_SIZE ? text.length : TEXT_SIZE - 1] = 0;
  const char *file = place && place->file ? place->file : "";
  record_finding(check, file, *file ? place->line : 0, text.bytes);

  struct text line;
  line.length = 0;
  if (*file) {
    add_clipped(&line, file, 600);
    add_char(&line, ':');
    add_int(&line, place->line);
    add_char(&line, ':');
    add_int(&line, place->column);
    add_string(&line, ": ");
  }
  add_string(&line, "runtime error: ");
  add_string(&line, text.bytes);
  add_char(&line, '\n');
  die_of_finding(&line);
}

/* With -fno-sanitize-recover the compiler calls the second name. */
#define HANDLER(name, ...) \
  WEAK void __ubsan_handle_##name##_abort(__VA_ARGS__) ALIAS(__ubsan_handle_##name); \
  WEAK void __ubsan_handle_##name(__VA_ARGS__)

HANDLER(type_mismatch_v1, const struct one_type *data, word address) {
  const char *access = data->access == 0 ? "load" : data->access == 1 ? "store" : "use";
  word alignment = (word)1 << data->log_alignment;
  if (!address)
    report("null", &data->place, "null pointer: %s of %t at address 0", access, data->type);
  if (address & (alignment - 1))
    report("alignment", &data->place, "misaligned access: %s of %t at %d past a multiple of %d",
           access, data->type, address & (alignment - 1), alignment);
  report("object-size", &data->place, "access out of bounds: %s of %t past the end of its object",
         access, data->type);
}

HANDLER(alignment_assumption, const struct place *place, word address, word alignment) {
  (void)address;
  report("alignment", place, "misaligned pointer: it was promised an alignment of %d", alignment);
}

#define KIND_OF_OVERFLOW(data, format) \
  (data->type->shape & 1 ? "signed-integer-overflow" : "unsigned-integer-overflow"), &data->place, \
      (data->type->shape & 1 ? "signed integer overflow: " format \
                             : "unsigned integer overflow: " format)

#define OVERFLOW_HANDLER(name, sign) \
  HANDLER(name##_overflow, const struct one_type *data, word left, word right) { \
    report(KIND_OF_OVERFLOW(data, "%v " sign " %v does not fit in %t"), data->type, left, \
           data->type, right, data->type); \
  }
OVERFLOW_HANDLER(add, "+")
OVERFLOW_HANDLER(sub, "-")
OVERFLOW_HANDLER(mul, "*")

HANDLER(negate_overflow, const struct one_type *data, word value) {
  report(KIND_OF_OVERFLOW(data, "the negation of %v does not fit in %t"), data->type, value,
         data->type);
}

HANDLER(divrem_overflow, const struct one_type *data, word left, word right) {
  const struct type *type = data->type;
  if (type->kind == FLOAT_TYPE)
    report("float-divide-by-zero", &data->place, "division by zero: %v / 0", type, left);
  /* The divisor is 0 or -1, so any word of it tells which. */
  int is_wide = (1u << (type->shape >> 1)) > WORD_BITS;
  if (is_wide ? *(const word *)right : right)
    report(KIND_OF_OVERFLOW(data, "the division %v / -1 does not fit in %t"), type, left, type);
  report("integer-divide-by-zero", &data->place, "division by zero: %v / 0", type, left);
}

HANDLER(shift_out_of_bounds, const struct two_types *data, word value, word count) {
  report("shift", &data->place, "invalid shift: %v cannot be shifted by %v in %t", data->first,
         value, data->second, count, data->first);
}

HANDLER(out_of_bounds, const struct two_types *data, word index) {
  report("bounds", &data->place, "index out of bounds: %t has no element %v", data->first,
         data->second, index);
}

HANDLER(local_out_of_bounds, void) { report("local-bounds", 0, "access out of bounds"); }

HANDLER(builtin_unreachable, const struct place *place) {
  report("unreachable", place, "unreachable code was reached");
}

HANDLER(missing_return, const struct place *place) {
  report("return", place, "missing return: the function ended without a value");
}

HANDLER(vla_bound_not_positive, const struct one_type *data, word length) {
  report("vla-bound", &data->place, "invalid array bound: a variable-length array of %v elements",
         data->type, length);
}

HANDLER(float_cast_overflow, const struct two_types *data, word value) {
  report("float-cast-overflow", &data->place, "float cast overflow: %v is out of the range of %t",
         data->first, value, data->second);
}

HANDLER(load_invalid_value, const struct one_type *data, word value) {
  const char *name = data->type->name;
  int is_bool = name[1] == '_' ? name[2] == 'B' : name[1] == 'b' && name[5] == '\'';
  report(is_bool ? "bool" : "enum", &data->place, "invalid value: %v was loaded as %t", data->type,
         value, data->type);
}

HANDLER(implicit_conversion, const struct two_types *data, word from, word to) {
  report("implicit-conversion", &data->place, "implicit conversion: %v became %v in %t",
         data->first, from, data->second, to, data->second);
}

HANDLER(invalid_builtin, const struct place *place) {
  report("builtin", place, "invalid builtin call: zero was passed to ctz, clz or assume");
}

HANDLER(function_type_mismatch, const struct one_type *data) {
  report("function", &data->place, "function type mismatch: the callee is not of the type %t",
         data->type);
}

HANDLER(pointer_overflow, const struct place *place, word base, word result) {
  if (!base) report("pointer-overflow", place, "pointer overflow: %p was added to null", result);
  report("pointer-overflow", place, "pointer overflow: %p became %p", base, result);
}

struct null_argument {
  struct place place, attribute;
  int number;
};

#define NULL_HANDLERS(name, argument_check, result_check) \
  HANDLER(name##_arg, const struct null_argument *data) { \
    report(argument_check, &data->place, "null pointer: argument %d is declared nonnull", \
           (word)data->number); \
  } \
  HANDLER(name##_return_v1, const struct place *attribute, const struct place *place) { \
    report(result_check, place ? place : attribute, \
           "null pointer: the returned value is declared nonnull"); \
  }
NULL_HANDLERS(nonnull, "nonnull-attribute", "returns-nonnull-attribute")
NULL_HANDLERS(nullability, "nullability-arg", "nullability-return")
