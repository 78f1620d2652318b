/* Builds a message, so that it goes out in one write and threads do not mix their lines. */

#ifndef TEXT_SIZE
#define TEXT_SIZE 2048
#endif

struct text {
  unsigned length;
  char bytes[TEXT_SIZE];
};

/* What does not fit is dropped, but a line always keeps its end. */
LOCAL void add_char(struct text *text, char c) {
  if (text->length == sizeof text->bytes) {
    if (c != '\n') return;
    text->length--;
  }
  text->bytes[text->length++] = c;
}

LOCAL void add_string(struct text *text, const char *string) {
  while (*string) add_char(text, *string++);
}

/* Keeps a name on one line, and leaves the rest of the message its room. */
LOCAL void add_clipped(struct text *text, const char *string, volatile int limit) {
  for (; *string && limit > 0; string++, limit--) add_char(text, *string == '\n' ? ' ' : *string);
  if (*string) add_string(text, "...");
}

LOCAL void add_hex_digits(struct text *text, u64 value, int at_least) {
  if (value > 15 || at_least > 1) add_hex_digits(text, value >> 4, at_least - 1);
  add_char(text, "0123456789abcdef"[value & 15]);
}

LOCAL void add_hex(struct text *text, u64 value) {
  add_string(text, "0x");
  add_hex_digits(text, value, 1);
}

/* Decimal digits, least significant first. Doubling them stands in for division by ten. */
struct decimal {
  int count;
  unsigned char digits[64];
};

LOCAL void double_and_add(struct decimal *decimal, int carry) {
  for (int i = 0; i < decimal->count; i++) {
    int digit = decimal->digits[i] * 2 + carry;
    carry = digit > 9;
    decimal->digits[i] = carry ? digit - 10 : digit;
  }
  if (carry) decimal->digits[decimal->count++] = 1;
}

LOCAL void to_decimal(struct decimal *decimal, u64 high, u64 low) {
  decimal->count = 1;
  decimal->digits[0] = 0;
  for (volatile int bit = 0; bit < 128; bit++) {
    double_and_add(decimal, high >> 63);
    high = high << 1 | low >> 63;
    low <<= 1;
  }
}

LOCAL void add_unsigned(struct text *text, u64 high, u64 low) {
  struct decimal decimal;
  to_decimal(&decimal, high, low);
  while (decimal.count > 0) add_char(text, '0' + decimal.digits[--decimal.count]);
}

LOCAL void add_int(struct text *text, long long value) {
  if (value < 0) add_char(text, '-');
  add_unsigned(text, 0, value < 0 ? -(u64)value : (u64)value);
}
