/* The tests of a small ledger. Check 7 meets a real bug when optimized for ppc64le: qemu 7.2 rounds
 * a 64-bit integer twice on its way to a float. */
#include <kit/check.h>
#include <stddef.h>
#include <stdint.h>

enum kind { DEPOSIT, WITHDRAWAL, FEE };

struct entry {
  enum kind kind;
  int64_t amount;
  uint32_t day;
};

struct ledger {
  struct entry entries[16];
  size_t count;
  uint32_t checksum;
};

static uint32_t mix(uint32_t state, uint64_t value) {
  for (int shift = 0; shift < 64; shift += 8) {
    state ^= (uint8_t)(value >> shift);
    state *= 16777619u;
  }
  return state;
}

static int add(struct ledger *ledger, enum kind kind, int64_t amount, uint32_t day) {
  if (ledger->count == sizeof ledger->entries / sizeof ledger->entries[0]) return 0;
  if (amount < 0) return 0;
  struct entry *entry = &ledger->entries[ledger->count++];
  entry->kind = kind;
  entry->amount = amount;
  entry->day = day;
  ledger->checksum = mix(ledger->checksum, (uint64_t)amount);
  return 1;
}

static int64_t signed_amount(const struct entry *entry) {
  switch (entry->kind) {
  case DEPOSIT:
    return entry->amount;
  case WITHDRAWAL:
  case FEE:
    return -entry->amount;
  }
  return 0;
}

static int64_t balance(const struct ledger *ledger) {
  int64_t total = 0;
  for (size_t at = 0; at < ledger->count; at++) total += signed_amount(&ledger->entries[at]);
  return total;
}

static void sort_by_day(struct ledger *ledger) {
  for (size_t at = 1; at < ledger->count; at++) {
    struct entry moved = ledger->entries[at];
    size_t place = at;
    while (place > 0 && ledger->entries[place - 1].day > moved.day) {
      ledger->entries[place] = ledger->entries[place - 1];
      place--;
    }
    ledger->entries[place] = moved;
  }
}

static size_t count_kind(const struct ledger *ledger, enum kind kind) {
  size_t found = 0;
  for (size_t at = 0; at < ledger->count; at++) {
    if (ledger->entries[at].kind == kind) found++;
  }
  return found;
}

static size_t format_amount(char *text, uint64_t amount) {
  char digits[20];
  size_t count = 0;
  do {
    digits[count++] = (char)('0' + amount % 10);
    amount /= 10;
  } while (amount != 0);
  for (size_t at = 0; at < count; at++) text[at] = digits[count - 1 - at];
  text[count] = '\0';
  return count;
}

static float chart_height(const struct ledger *ledger) {
  int64_t total = balance(ledger);
  return total < 0 ? 0.0f : (float)total;
}

static uint32_t bits_of(float value) {
  union {
    float number;
    uint32_t bits;
  } both = {value};
  return both.bits;
}

static volatile int64_t windfall = 0x4000004000000001;

int test_main(void) {
  static struct ledger ledger;
  char text[21];

  KIT_CHECK(1, add(&ledger, DEPOSIT, 1200, 9));
  add(&ledger, WITHDRAWAL, 1150, 3);
  add(&ledger, FEE, 50, 5);
  KIT_CHECK(2, !add(&ledger, FEE, -1, 6));
  KIT_CHECK_EQ(3, balance(&ledger), 0);

  sort_by_day(&ledger);
  KIT_CHECK_EQ(4, ledger.entries[0].day, 3);
  KIT_CHECK_EQ(5, count_kind(&ledger, FEE), 1);

  format_amount(text, (uint64_t)ledger.entries[2].amount);
  KIT_CHECK_STR(6, text, "1200");

  add(&ledger, DEPOSIT, windfall, 12);
  KIT_CHECK_EQ(7, bits_of(chart_height(&ledger)), 0x5e800001);
  KIT_CHECK_NE(8, ledger.checksum, 0);
  return KIT_PASS;
}
