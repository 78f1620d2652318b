/* Writes a seccomp filter, one at a time. An argument counts by its low half. */
#pragma once

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdbool.h>
#include <stdint.h>

/* A program for the host's 32-bit processor has other numbers for its calls. */
void begin_filter(uint32_t if_foreign);
void answer_call(int number, uint32_t action);
/* Takes the action if whether the call's argument has any of the flags is `has_flags`. */
void answer_by_flags(int number, int index, uint32_t flags, bool has_flags, uint32_t action);
void allow_by_argument(int number, int index, uint32_t value, uint32_t otherwise);
/* Takes the action if those of the argument's bits that are in `mask` are `bits`. */
void answer_by_bits(int number, int index, uint32_t mask, uint32_t bits, uint32_t action,
                    uint32_t otherwise);
const struct sock_fprog *end_filter(uint32_t otherwise);
