#include "unpack.h"

#include <endian.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "../base/files.h"

#define CRC_POLYNOMIAL 0xedb88320u
enum { CRC_STRIDE = sizeof(uint64_t), PROGRAM_MODE = 0755 };

/* Row N gives the effect of a byte that N more bytes follow, so that a whole word is taken
 * at once. */
static uint32_t crc_rows[CRC_STRIDE][256];

static uint32_t crc_of_byte(uint32_t crc, uint8_t byte) {
  return crc >> 8 ^ crc_rows[0][(uint8_t)(crc ^ byte)];
}

static void fill_crc_rows(void) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t crc = byte;
    for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? CRC_POLYNOMIAL : 0);
    crc_rows[0][byte] = crc;
  }
  for (int row = 1; row < CRC_STRIDE; row++)
    for (int byte = 0; byte < 256; byte++)
      crc_rows[row][byte] = crc_of_byte(crc_rows[row - 1][byte], 0);
}

/* Goes on from an earlier CRC-32, as zlib's does. The machine may not have that
 * library's headers. */
static uint32_t extend_crc(uint32_t earlier, const char *bytes, size_t size) {
  if (!crc_rows[0][1]) fill_crc_rows();
  uint32_t crc = ~earlier;
  for (; size >= CRC_STRIDE; bytes += CRC_STRIDE, size -= CRC_STRIDE) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    word = le64toh(word) ^ crc;
#define LANE(at) crc_rows[CRC_STRIDE - 1 - at][(uint8_t)(word >> 8 * at)]
    crc = LANE(0) ^ LANE(1) ^ LANE(2) ^ LANE(3) ^ LANE(4) ^ LANE(5) ^ LANE(6) ^ LANE(7);
  }
  while (size-- > 0) crc = crc_of_byte(crc, (uint8_t)*bytes++);
  return ~crc;
}

static struct texts copy_entry(int from, int to) {
  static char piece[1 << 17];
  struct buffer head = {0};
  bool has_head = false;
  size_t copied = 0;
  uint32_t crc = 0;
  ssize_t size;
  while ((size = read(from, piece, sizeof piece)) > 0) {
    const char *start = piece, *end = piece + size;
    if (!has_head) {
      const char *newline = memchr(piece, '\n', (size_t)size);
      append(&head, piece, (size_t)((newline ? newline : end) - piece));
      has_head = newline;
      start = newline ? newline + 1 : end;
    }
    if (!write_all(to, start, (size_t)(end - start))) break;
    crc = extend_crc(crc, start, (size_t)(end - start));
    copied += (size_t)(end - start);
  }
  passing_memory(head.bytes);
  struct texts words = {0};
  if (size != 0 || !has_head) return words;
  add_text(&words, head.bytes);
  add_text(&words, passing("%zu", copied));
  add_text(&words, passing("%u", crc));
  passing_memory(words.items);
  return words;
}

struct texts unpack(const char *entry, const char *program) {
  struct texts words = {0};
  const char *folder, *name;
  if (!split_path(program, &folder, &name) || !make_folder(folder)) return words;
  int from = open(entry, O_RDONLY | O_CLOEXEC);
  if (from < 0) return words;
  int to = open(program, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, PROGRAM_MODE);
  if (to >= 0) words = copy_entry(from, to);
  /* The cache drops the entries that have gone unused for longest. */
  futimens(from, NULL);
  close(from);
  return to >= 0 && close(to) == 0 ? words : (struct texts){0};
}
