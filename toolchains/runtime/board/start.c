/* How a program on a board begins. The symbols of the linker script have their CMSIS names. */

#ifdef KIT_HOSTED
static void start_library(void);
#else
static void start_library(void) {}
#endif

static void prepare_processor(void);
int __wrap_main(void), test_main(void);

LOCAL void begin_case(void) {
  static char has_begun;
  if (has_begun) return;
  has_begun = 1;
  prepare_processor();
  open_record();
  find_room();
  install_tls();
  start_library();
}

/* A vendor's start-up file calls either this and then `main`, or `_start`. */
WEAK void __libc_init_array(void) {
  begin_case();
  run_constructors(__preinit_array_start, __preinit_array_end);
  run_constructors(__init_array_start, __init_array_end);
}

#ifdef KIT_OWN_STARTUP
WEAK void _start(void) {
  __libc_init_array();
  __wrap_main();
}
#else
extern char __etext[], __data_start__[], __data_end__[], __bss_start__[], __bss_end__[];

OPTIMIZE(on)
LOCAL void initialize_memory(void) {
  const char *image = __etext;
  for (volatile char *to = __data_start__; to != __data_end__; to++) *to = READ_FLASH(image++);
  for (volatile char *to = __bss_start__; to != __bss_end__; to++) *to = 0;
}
OPTIMIZE(off)

CALLED_FROM_ASSEMBLY void __kit_run_main(void) {
  initialize_memory();
#ifndef __AVR__
  program_origin = (word)__builtin_return_address(0);
#endif
  __libc_init_array();
#ifdef KIT_HOSTED
  __wrap_main();
#else
  kit_exit(test_main());
#endif
}
#endif

/* On AVR, even freestanding C++ registers its destructors with this. */
LOCAL void call_handler(void *handler) { ((hook)(word)handler)(); }

WEAK int atexit(void (*handler)(void)) {
  return __cxa_atexit(call_handler, (void *)(word)handler, 0);
}
