/* Numbered checks. One that fails prints its place and values, and ends the case with its number.
 * Each operand is evaluated once. The runtime compares the bytes itself, so a check still works
 * when memcmp or a compiler helper routine is the broken thing under test. */
#ifndef KIT_CHECK_H
#define KIT_CHECK_H

#include <kit/common.h>

/* What test_main returns when every check held. */
#define KIT_PASS 42

#define KIT_CHECK(n, ...) \
  ((__VA_ARGS__) ? (void)0 : __kit_check_failed(n, __FILE__, __LINE__, #__VA_ARGS__))

/* Integers, floating-point numbers and pointers, compared by exact value whatever their types:
 * -1 is less than 0u. As in C, a NaN is unequal to everything and -0.0 equals 0.0. */
#define KIT_CHECK_EQ(n, actual, expected) \
  __KIT_COMPARE(n, actual, expected, __KIT_EQUAL, #actual " == " #expected)
#define KIT_CHECK_NE(n, actual, expected) \
  __KIT_COMPARE(n, actual, expected, __KIT_UNEQUAL, #actual " != " #expected)
#define KIT_CHECK_LT(n, actual, expected) \
  __KIT_COMPARE(n, actual, expected, __KIT_LESS, #actual " < " #expected)
#define KIT_CHECK_LE(n, actual, expected) \
  __KIT_COMPARE(n, actual, expected, __KIT_LESS | __KIT_EQUAL, #actual " <= " #expected)
#define KIT_CHECK_GT(n, actual, expected) \
  __KIT_COMPARE(n, actual, expected, __KIT_GREATER, #actual " > " #expected)
#define KIT_CHECK_GE(n, actual, expected) \
  __KIT_COMPARE(n, actual, expected, __KIT_GREATER | __KIT_EQUAL, #actual " >= " #expected)

/* `size` bytes are the same. */
#define KIT_CHECK_MEM(n, actual, expected, size) \
  __kit_check_memory(n, __FILE__, __LINE__, #actual " has the bytes of " #expected, actual, \
                     expected, size)

/* Two strings are the same. A null pointer equals only a null pointer. */
#define KIT_CHECK_STR(n, actual, expected) \
  __kit_check_string(n, __FILE__, __LINE__, #actual " has the text of " #expected, actual, expected)

#include <kit/check_internals.h>

#endif
