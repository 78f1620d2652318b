/* Variadic arguments of scalar types, for chibicc on x86-64. */
#pragma once

/* A variadic function starts by filling in one of these, named __va_area__. It saves six general
   registers and then eight floating ones, in eight bytes each. */
typedef struct __va_cursor {
  unsigned next_register[2];
  unsigned long stack, registers;
} va_list[1];
/* glibc's headers use this name. */
typedef va_list __gnuc_va_list;

static inline void *__va_next(struct __va_cursor *cursor, int class, unsigned long size) {
  unsigned end_of_class[] = {6 * 8, (6 + 8) * 8};
  if (size <= 8 && class < 2 && cursor->next_register[class] < end_of_class[class])
    return (void *)(cursor->registers + (cursor->next_register[class] += 8) - 8);
  unsigned long slot = size <= 8 ? 8 : 16, start = (cursor->stack + slot - 1) & -slot;
  cursor->stack = start + slot;
  return (void *)start;
}

#define va_start(list, last) va_copy(list, (struct __va_cursor *)__va_area__)
#define va_arg(list, type) (*(type *)__va_next(list, __builtin_reg_class(type), sizeof(type)))
#define va_copy(to, from) ((void)(*(to) = *(from)))
#define va_end(list) ((void)0)
