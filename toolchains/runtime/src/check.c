/* <kit/check.h> */

#define ACTUAL "\n  actual:   "
#define EXPECTED "\n  expected: "

/* Records the failure, and starts the message in `text`. */
LOCAL void begin_failure(struct text *text, int n, const char *file, int line, const char *claim) {
  claim_ending();
  text->length = 0;
  add_string(text, "check ");
  add_int(text, n);
  add_char(text, ' ');
  add_int(text, line);
  add_char(text, ' ');
  add_clipped(text, file, 2000);
  add_char(text, '\n');
  append_record(text->bytes, text->length);

  text->length = 0;
  add_clipped(text, file, 600);
  add_char(text, ':');
  add_int(text, line);
  add_string(text, ": check ");
  add_int(text, n);
  add_string(text, " failed: ");
  add_clipped(text, claim, 600);
}

/* No destructor runs, so none can change the status. */
LOCAL NORETURN void end_failure(struct text *text, int n) {
  add_char(text, '\n');
  FLUSH_LIBC();
  write_all(2, text->bytes, text->length);
  /* A check that is numbered like a pass still fails, in a fork too. */
  leave((n & 255) == PASSING_STATUS ? 255 : n);
}

WEAK void __kit_check_failed(int n, const char *file, int line, const char *claim) {
  struct text text;
  begin_failure(&text, n, file, line, claim);
  end_failure(&text, n);
}

/* Each message has a function of its own, since its large frame would slow a passing check on AVR. */
LOCAL void fail_numbers(int n, const char *file, int line, const char *claim,
                        __KIT_HOW how, const void *actual, const void *expected) {
  int relation = how & 255, actual_format = how >> 8 & 255, expected_format = how >> 16;
  static const char signs[][4] = {"", "< ", "", "<= ", "> ", "!= ", ">= "};
  struct text text;
  begin_failure(&text, n, file, line, claim);
  add_string(&text, ACTUAL);
  add_operand(&text, actual_format, actual);
  add_string(&text, EXPECTED);
  add_string(&text, signs[relation & ~__KIT_UNORDERED]);
  add_operand(&text, expected_format, expected);
  end_failure(&text, n);
}

LOCAL void check_numbers(int n, const char *file, int line, const char *claim, __KIT_HOW how,
                         const void *actual, const void *expected) {
  int relation = how & 255, actual_format = how >> 8 & 255, expected_format = how >> 16;
  struct number a, b;
  read_number(&a, actual_format, actual);
  read_number(&b, expected_format, expected);
  if (order_of(&a, &b) & relation) return;
  fail_numbers(n, file, line, claim, how, actual, expected);
}

typedef const volatile unsigned char *byte_pointer;

OPTIMIZE(on)
WEAK void __kit_check_values(int n, const char *file, int line, const char *claim, __KIT_HOW how,
                             const void *actual, const void *expected) {
  /* Most checks in a long loop find two integers equal. */
  int is_plain = how == (__KIT_EQUAL | __KIT_INT64 << 8 | (__KIT_HOW)__KIT_INT64 << 16) ||
                 how == (__KIT_EQUAL | __KIT_UINT64 << 8 | (__KIT_HOW)__KIT_UINT64 << 16);
  if (is_plain && *(const stored_u64 *)actual == *(const stored_u64 *)expected) return;
  check_numbers(n, file, line, claim, how, actual, expected);
}

LOCAL size_t count_equal_bytes(byte_pointer actual, byte_pointer expected, size_t size) {
  size_t count = 0;
  while (count < size && actual[count] == expected[count]) count++;
  return count;
}
OPTIMIZE(off)

/* The row of 16 bytes that holds the difference, which is in brackets. */
LOCAL void add_row(struct text *text, byte_pointer bytes, size_t size, size_t difference) {
  size_t start = difference & ~(size_t)15;
  if (start > 0) add_string(text, "... ");
  for (size_t i = start; i < size; i++) {
    if (i > start) add_char(text, ' ');
    if (i == start + 16) return add_string(text, "...");
    if (i == difference) add_char(text, '[');
    add_hex_digits(text, bytes[i], 2);
    if (i == difference) add_char(text, ']');
  }
}

LOCAL void add_difference(struct text *text, size_t offset) {
  add_string(text, "\n  first difference at byte ");
  add_unsigned(text, 0, offset);
}

LOCAL void fail_memory(int n, const char *file, int line, const char *claim,
                       byte_pointer actual, byte_pointer expected, size_t size, size_t at) {
  struct text text;
  begin_failure(&text, n, file, line, claim);
  add_string(&text, ACTUAL);
  add_row(&text, actual, size, at);
  add_string(&text, EXPECTED);
  add_row(&text, expected, size, at);
  add_difference(&text, at);
  end_failure(&text, n);
}

WEAK void __kit_check_memory(int n, const char *file, int line, const char *claim,
                             const volatile void *actual, const volatile void *expected,
                             size_t size) {
  size_t at = count_equal_bytes(actual, expected, size);
  if (at == size) return;
  fail_memory(n, file, line, claim, actual, expected, size, at);
}

/* Up to 72 bytes round the difference, as a C literal. */
LOCAL void add_quoted(struct text *text, const char *string, size_t difference) {
  if (!string) return add_string(text, "null");
  size_t i = difference > 48 ? difference - 48 : 0, end = i + 72;
  add_string(text, i > 0 ? "...\"" : "\"");
  for (; string[i] && i < end; i++) {
    unsigned char c = string[i];
    if (c == '\n') {
      add_string(text, "\\n");
    } else if (c < ' ' || c > '~') {
      add_string(text, "\\x");
      add_hex_digits(text, c, 2);
    } else {
      if (c == '"' || c == '\\') add_char(text, '\\');
      add_char(text, c);
    }
  }
  add_string(text, string[i] ? "\"..." : "\"");
}

LOCAL void fail_string(int n, const char *file, int line, const char *claim,
                       const char *actual, const char *expected, size_t at) {
  struct text text;
  begin_failure(&text, n, file, line, claim);
  add_string(&text, ACTUAL);
  add_quoted(&text, actual, at);
  add_string(&text, EXPECTED);
  add_quoted(&text, expected, at);
  if (actual && expected) add_difference(&text, at);
  end_failure(&text, n);
}

WEAK void __kit_check_string(int n, const char *file, int line, const char *claim,
                             const char *actual, const char *expected) {
  size_t at = 0;
  if (actual == expected) return;
  for (; actual && expected && actual[at] == expected[at]; at++)
    if (!actual[at]) return;
  fail_string(n, file, line, claim, actual, expected, at);
}
