/* Thread-local storage, laid out as the linker expects in a static program. */

/* Room at the thread pointer for what an ABI keeps there, such as the stack protector's guard. */
enum { CONTROL_BLOCK_ROOM = 256 };

LOCAL const struct segment *tls_segment(void) {
  static const struct segment none = {.alignment = 1};
  FOR_EACH_SEGMENT(segment) {
    if (segment->type == PT_TLS) return segment;
  }
  return &none;
}

LOCAL word tls_room(void) {
  const struct segment *tls = tls_segment();
  return tls->memory_size + 3 * tls->alignment + 2 * CONTROL_BLOCK_ROOM;
}

/* Gives the calling thread its variables in `room`, which is tls_room() bytes of zeros. */
LOCAL void install_tls(char *room) {
  const struct segment *tls = tls_segment();
  word alignment = tls->alignment ? tls->alignment : 1;
#ifdef TLS_BELOW_THREAD_POINTER
  word size = tls->memory_size + (-(tls->address + tls->memory_size) & (alignment - 1));
  word pointer = ALIGN_UP((word)room + size, alignment < 16 ? 16 : alignment);
  word variables = pointer - size;
  *(word *)pointer = pointer;
#else
  word base = ALIGN_UP((word)room + CONTROL_BLOCK_ROOM, alignment);
  word variables = base + TLS_GAP + ((tls->address - TLS_GAP) & (alignment - 1));
  word pointer = base + TLS_BIAS;
#endif
  copy_upward((char *)variables, (const char *)tls->address, tls->file_size);
  set_thread_pointer(pointer);
}
