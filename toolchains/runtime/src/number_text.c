/* Shows an operand in decimal and in hexadecimal. */

LOCAL void add_integer(struct text *text, const struct number *number) {
  if (number->negative) add_char(text, '-');
  add_unsigned(text, number->high, number->low);
  if (number->high == 0 && number->low < 10) return;
  add_string(text, number->negative ? " (-" : " (");
  add_hex(text, number->high ? number->high : number->low);
  if (number->high) add_hex_digits(text, number->low, 16);
  add_char(text, ')');
}

LOCAL void drop_last_digit(struct decimal *decimal) {
  volatile unsigned char *digits = decimal->digits;
  decimal->count--;
  for (int i = 0; i < decimal->count; i++) digits[i] = digits[i + 1];
}

/* Five times a number is half of ten times it. */
LOCAL void multiply_by_five(struct decimal *decimal) {
  volatile unsigned char *digits = decimal->digits;
  int remainder = 0;
  for (int i = decimal->count; i >= 0; i--) {
    int digit = remainder * 10 + (i > 0 ? digits[i - 1] : 0);
    digits[i] = digit >> 1;
    remainder = digit & 1;
  }
  if (digits[decimal->count]) decimal->count++;
}

/* Rounds to `wanted` digits with no zero at the end, and returns the power of ten of the last. */
LOCAL int round_to_decimal(struct decimal *decimal, const struct number *number, int wanted) {
  int power = 0, carry = 0;
  to_decimal(decimal, number->high, number->low);
  for (int twos = number->exponent; twos != 0;) {
    if (twos > 0) double_and_add(decimal, 0), twos--;
    else multiply_by_five(decimal), twos++, power--;
    if (decimal->count > 60) drop_last_digit(decimal), power++;
  }
  for (; decimal->count > wanted; power++) {
    carry = decimal->digits[0] >= 5;
    drop_last_digit(decimal);
  }
  for (; decimal->count > 0 && decimal->digits[0] == (carry ? 9 : 0); power++)
    drop_last_digit(decimal);
  if (decimal->count == 0) decimal->digits[decimal->count++] = 0;
  decimal->digits[0] += carry;
  return power;
}

LOCAL void add_decimal_float(struct text *text, const struct number *number, int precision) {
  struct decimal decimal;
  /* Enough digits to tell any two numbers of this precision apart: 9 for float, 17 for double. */
  int last = round_to_decimal(&decimal, number, (precision * 77 >> 8) + 2);
  int first = last + decimal.count - 1;
  int exponent = first < -4 || first > 15 ? first : 0;
  first -= exponent;
  last -= exponent;
  for (int place = first > 0 ? first : 0; place >= last || place >= -1; place--) {
    if (place == -1) add_char(text, '.');
    add_char(text, '0' + (place <= first && place >= last ? decimal.digits[place - last] : 0));
  }
  if (exponent == 0) return;
  add_char(text, 'e');
  add_int(text, exponent);
}

LOCAL void add_hex_float(struct text *text, const struct number *number) {
  u64 high = number->high << 1 | number->low >> 63, low = number->low << 1;
  add_string(text, high || low ? "0x1." : "0x1");
  for (; high || low; high = high << 4 | low >> 60, low <<= 4) add_hex_digits(text, high >> 60, 1);
  add_char(text, 'p');
  add_int(text, number->exponent + 127);
}

LOCAL void add_operand(struct text *text, int format, const void *bytes) {
  struct number number;
  if (format < __KIT_FLOAT) {
    read_integer(&number, format, bytes);
    if (format == __KIT_POINTER) add_hex(text, number.low);
    else add_integer(text, &number);
    return;
  }
  read_number(&number, format, bytes);
  if (number.negative) add_char(text, '-');
  if (number.kind != FINITE) {
    add_string(text, number.kind == ZERO ? "0.0" : number.kind == INFINITE ? "inf" : "nan");
    return;
  }
  add_decimal_float(text, &number, format);
  add_string(text, number.negative ? " (-" : " (");
  add_hex_float(text, &number);
  add_char(text, ')');
}
