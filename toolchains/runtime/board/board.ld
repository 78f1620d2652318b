/* The layout of a program on a 32-bit board. kit-rt defines the symbols of the memory map. */
MEMORY {
  flash (rx) : ORIGIN = __kit_flash_start, LENGTH = __kit_flash_size
  RAM (rw) : ORIGIN = __kit_ram_start, LENGTH = __kit_ram_size
}

ENTRY(Reset_Handler)

SECTIONS {
  .vectors : { KEEP(*(.vectors .isr_vector .init)) } > flash
  .kit_stops : { KEEP(*(.text.kit_stops)) } > flash

  /* No constant may lie near address 0, where a read counts as one through a null pointer. */
  .text ORIGIN(flash) + __kit_first_page : { *(.text .text.*) } > flash
  .rodata : { *(.rodata .rodata.* .srodata .srodata.* .got .got.*) } > flash
  .ARM.extab : { *(.ARM.extab .ARM.extab.*) } > flash
  .ARM.exidx : { *(.ARM.exidx .ARM.exidx.*) } > flash
  .eh_frame : { KEEP(*(.eh_frame)) } > flash
  .preinit_array : {
    __preinit_array_start = .;
    KEEP(*(.preinit_array))
    __preinit_array_end = .;
  } > flash
  .init_array : {
    __init_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    __init_array_end = .;
  } > flash
  .fini_array : {
    __fini_array_start = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
    KEEP(*(.fini_array))
    __fini_array_end = .;
  } > flash

  /* This is only the image of the thread-local variables. The runtime finds them a place in RAM. */
  .tdata : { *(.tdata .tdata.*) } > flash
  .tbss : { *(.tbss .tbss.*) } > flash

  /* The stack comes first, so that an overflow leaves RAM and spoils nothing. */
  .stack (NOLOAD) : {
    __StackLimit = .;
    . += __kit_stack_size;
    __StackTop = .;
  } > RAM

  .data : ALIGN(8) {
    __data_start__ = .;
    *(.data .data.* .sdata .sdata.*)
    . = ALIGN(4);
  } > RAM AT > flash
  __etext = LOADADDR(.data);

  /* The linker puts a variable's own section here, before the end of what is copied. */
  .bss (NOLOAD) : ALIGN(8) {
    __bss_start__ = .;
    *(.sbss .sbss.* .bss .bss.* COMMON)
    . = ALIGN(8);
    __bss_end__ = .;
  } > RAM
  __data_end__ = __bss_start__;

  .noinit (NOLOAD) : ALIGN(8) {
    *(.noinit .noinit.*)
    . = ALIGN(8);
    __kit_room_start = .;
  } > RAM
}

__kit_room_end = ORIGIN(RAM) + LENGTH(RAM);
__kit_tls_image = ADDR(.tdata);
__kit_tls_file_size = SIZEOF(.tdata);
__kit_tls_size = SIZEOF(.tbss) > 0 ? ADDR(.tbss) + SIZEOF(.tbss) - ADDR(.tdata) : SIZEOF(.tdata);
__kit_tls_alignment = MAX(ALIGNOF(.tdata), ALIGNOF(.tbss));

/* The names that ST's start-up files use. */
PROVIDE(_estack = __StackTop);
PROVIDE(_sidata = __etext);
PROVIDE(_sdata = __data_start__);
PROVIDE(_edata = __data_end__);
PROVIDE(_sbss = __bss_start__);
PROVIDE(_ebss = __bss_end__);
