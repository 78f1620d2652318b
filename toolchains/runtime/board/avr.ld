/* The layout of a program on AVR, whose RAM lies at 0x800000 in an ELF file. kit-rt defines the
 * symbols of the memory map. */
MEMORY {
  flash (rx) : ORIGIN = __kit_flash_start, LENGTH = __kit_flash_size
  RAM (rw) : ORIGIN = __kit_ram_start, LENGTH = __kit_ram_size
}

ENTRY(__kit_flash_start)

SECTIONS {
  .vectors : { KEEP(*(.vectors)) } > flash
  .kit_stops : { KEEP(*(.text.kit_stops)) } > flash

  /* Only the first 64 KB can be read as data, so the constants go before the code. */
  .progmem : { *(.progmem .progmem.*) } > flash

  /* The stack comes first, so that an overflow leaves RAM and spoils no variable. */
  .stack (NOLOAD) : {
    __StackLimit = .;
    . += __kit_stack_size;
    __StackTop = .;
  } > RAM

  /* Ordinary pointers reach only RAM, so other constants are copied there. */
  .data : {
    __data_start__ = .;
    *(.data .data.* .rodata .rodata.*)
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    __init_array_end = .;
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
    KEEP(*(.fini_array))
    __fini_array_end = .;
  } > RAM AT > flash
  __etext = LOADADDR(.data);

  .bss (NOLOAD) : {
    __bss_start__ = .;
    *(.bss .bss.* COMMON)
    __bss_end__ = .;
  } > RAM
  __data_end__ = __bss_start__;

  .noinit (NOLOAD) : {
    *(.noinit .noinit.*)
    __kit_room_start = .;
  } > RAM

  .text : ALIGN(__kit_first_page) { *(.text .text.*) } > flash
  /DISCARD/ : { *(.eh_frame) }
}

__kit_room_end = ORIGIN(RAM) + LENGTH(RAM);
PROVIDE(__heap_start = __kit_room_start);
PROVIDE(__heap_end = __kit_room_end);
