// Static objects are aligned as declared (C11 6.7.5) in each kind of section.
// kit[avr]: skip needs more memory than the chip has
#include <kit/check.h>

// The single bytes put the next object out of line unless it is padded.
char odd_data = 1, odd_zeroed;
const char odd_constant = 1;
_Alignas(32) char data[3] = {1, 2, 3};
_Alignas(4096) char data_page[1] = {4};
_Alignas(128) char zeroed[3];
_Alignas(4096) char zeroed_page[1];
_Alignas(256) const char constant[3] = {5, 6, 7};

// Through a volatile, or the compiler would answer from the declaration.
static unsigned long address_of(const void *volatile object) { return (unsigned long)object; }

int test_main(void) {
  // Initialised data.
  KIT_CHECK_EQ(1, address_of(data) % 32, 0);
  KIT_CHECK_EQ(2, address_of(data_page) % 4096, 0);

  // Zeroed data.
  KIT_CHECK_EQ(3, address_of(zeroed) % 128, 0);
  KIT_CHECK_EQ(4, address_of(zeroed_page) % 4096, 0);

  // Constants.
  KIT_CHECK_EQ(5, address_of(constant) % 256, 0);

  // The padding moved the contents along with the addresses.
  KIT_CHECK_EQ(6, *(const char *)address_of(data_page), 4);
  KIT_CHECK_MEM(7, constant, "\5\6\7", 3);
  return KIT_PASS;
}
