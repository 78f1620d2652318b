/* The entry point of a `kit-rt abi` program. It follows the first compiler's half.
 * runner/hunt/abi/check/program.ts gives the orders and reads what is printed. */
#include <kit/exit.h>
#include <kit/io.h>

extern const abi_function second_callers[], second_callees[];
extern int second_facts[];
void second_find_signs(void);
extern const void *const second_images[];

abi_function volatile abi_callee;
int abi_field, abi_size;
const unsigned char *abi_expected, *abi_actual;

/* A freestanding program has no arguments, so kit-rt writes its orders into the file, after the
 * colon. They are the caller's side and the callee's, as 0 or 1, and then a 1 for each signature
 * to call. An L in their place asks for the layouts. The length is written out, because tcc puts a
 * second copy of a string into the file even for sizeof. */
#define MARK_LENGTH 18
volatile char abi_orders[MARK_LENGTH + 2 + SIGNATURE_COUNT] = "kit-rt abi orders:";

static char output[4096];
static int output_length;

static void flush(void) {
  kit_write(1, output, output_length);
  output_length = 0;
}

static void put(char character) {
  if (output_length == sizeof output) flush();
  output[output_length++] = character;
}

static void put_hex(unsigned value, int digits) {
  while (digits--) put("0123456789abcdef"[value >> 4 * digits & 15]);
}

void abi_mismatch(void) {
  put('!');
  put_hex(abi_field, 4);
  put(' ');
  for (int i = 0; i < abi_size; i++) put_hex(abi_expected[i], 2);
  put(' ');
  for (int i = 0; i < abi_size; i++) put_hex(abi_actual[i], 2);
  put('\n');
  flush();
  kit_exit(1);
}

/* Bits count from the lowest on a little-endian machine, and from the highest on a big-endian one. */
static int first_bit_of(const unsigned char *image, int size) {
  static const union { int number; char bytes[sizeof(int)]; } one = {1};
  for (int bit = 0; bit < 8 * size; bit++)
    if (image[bit >> 3] >> (one.bytes[0] ? bit & 7 : 7 - (bit & 7)) & 1) return bit;
  return 8 * size;
}

static void put_fact(int number, const void *image) {
  put_hex(image ? first_bit_of(image, number) : number, 6);
  put('\n');
}

int test_main(void) {
  const volatile char *orders = abi_orders + MARK_LENGTH;
  if (orders[0] == 'L') {
    first_find_signs();
    second_find_signs();
    for (int i = 0; i < FACT_COUNT; i++) {
      put_fact(first_facts[i], first_images[i]);
      put_fact(second_facts[i], second_images[i]);
    }
    flush();
    return 42;
  }
  for (volatile int i = 0; i < SIGNATURE_COUNT; i++) {
    if (orders[2 + i] != '1') continue;
    abi_callee = (orders[1] == '0' ? first_callees : second_callees)[i];
    (orders[0] == '0' ? first_callers : second_callers)[i]();
    put_hex(i, 4);
    put('\n');
    flush();
  }
  return 42;
}
