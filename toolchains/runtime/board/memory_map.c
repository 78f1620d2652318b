/* What the walk of a stack needs to know of memory. A fault ends the case, so it cannot just try. */
LOCAL int is_readable(word address) { return address - KIT_RAM_START < KIT_RAM_SIZE; }

LOCAL int is_code(word address) {
  return address - KIT_FLASH_START < KIT_FLASH_SIZE && address > KIT_FLASH_START + 64;
}
