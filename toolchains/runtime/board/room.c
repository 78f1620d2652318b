/* The RAM that the program's variables leave free, and the thread-local variables. */

/* kit-rt reads these from the program's file, so that a user's linker script need not name them. */
static volatile struct {
  u32 room_start, room_end, tls_image, tls_file_size, tls_size, tls_alignment;
} layout;

/* For a run by hand, kit-rt's own script has the same as symbols. */
MAY_BE_ABSENT(char, __kit_room_start, []);
MAY_BE_ABSENT(char, __kit_room_end, []);
MAY_BE_ABSENT(char, __kit_tls_image, []);
MAY_BE_ABSENT(char, __kit_tls_file_size, []);
MAY_BE_ABSENT(char, __kit_tls_size, []);
MAY_BE_ABSENT(char, __kit_tls_alignment, []);

static char *free_room, *end_of_room;

LOCAL void find_room(void) {
  layout.room_start = (word)__kit_room_start;
  layout.room_end = (word)__kit_room_end;
  layout.tls_image = (word)__kit_tls_image;
  layout.tls_file_size = (word)__kit_tls_file_size;
  layout.tls_size = (word)__kit_tls_size;
  layout.tls_alignment = (word)__kit_tls_alignment;
  if (!layout.room_end) ask_host(LAYOUT, (word)&layout, 0, 0);
  free_room = (char *)(word)layout.room_start;
  end_of_room = (char *)(word)layout.room_end;
}

LOCAL void *take_room(word size) {
  size = ALIGN_UP(size, 8);
  if (size > (word)(end_of_room - free_room))
    give_up("no RAM is left for the arguments and the thread-local variables");
  free_room += size;
  return free_room - size;
}

#ifdef TLS_GAP
static void set_thread_pointer(word pointer);

LOCAL void install_tls(void) {
  if (layout.tls_size == 0) return;
  word alignment = layout.tls_alignment;
  word pointer = ALIGN_UP((word)take_room(TLS_GAP + layout.tls_size + 2 * alignment), alignment);
  /* The linker keeps each variable as far past a multiple of the alignment as it is in the image. */
  volatile char *variables =
      (char *)pointer + TLS_GAP + ((layout.tls_image - TLS_GAP) & (alignment - 1));
  for (word i = 0; i < layout.tls_size; i++)
    variables[i] = i < layout.tls_file_size ? ((const char *)layout.tls_image)[i] : 0;
  set_thread_pointer(pointer);
}
#else
LOCAL void install_tls(void) {}
#endif
