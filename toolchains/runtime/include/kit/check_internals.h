/* How <kit/check.h> reaches the runtime. Only integers and pointers cross, so flags that change
 * the layout of structs and enums or the passing of floats do no harm. */
#ifndef KIT_CHECK_INTERNALS_H
#define KIT_CHECK_INTERNALS_H

/* A relation is the set of orders that satisfy it. */
#define __KIT_LESS 1
#define __KIT_EQUAL 2
#define __KIT_GREATER 4
#define __KIT_UNORDERED 8
#define __KIT_UNEQUAL (__KIT_LESS | __KIT_GREATER | __KIT_UNORDERED)

/* The format of an operand. That of a floating-point number is its precision in bits. */
#define __KIT_INT64 1
#define __KIT_UINT64 2
#define __KIT_INT128 3
#define __KIT_UINT128 4
#define __KIT_POINTER 5
#define __KIT_FLOAT 24
#define __KIT_DOUBLE 53
#define __KIT_X87 64
#define __KIT_DOUBLE_DOUBLE 106
#define __KIT_QUAD 113

#if defined(__LDBL_MANT_DIG__)
#define __KIT_LONG_DOUBLE __LDBL_MANT_DIG__
#elif defined(__x86_64__) || defined(__i386__)
#define __KIT_LONG_DOUBLE (sizeof(long double) == 8 ? __KIT_DOUBLE : __KIT_X87)
#elif defined(__TINYC__)
#define __KIT_LONG_DOUBLE (sizeof(long double) == 8 ? __KIT_DOUBLE : __KIT_QUAD)
#else
#include <float.h>
#define __KIT_LONG_DOUBLE LDBL_MANT_DIG
#endif

/* On AVR an int has only 16 bits, and a double is no wider than a float. */
#ifdef __AVR__
#define __KIT_HOW long
#define __KIT_PLAIN_DOUBLE __DBL_MANT_DIG__
#else
#define __KIT_HOW int
#define __KIT_PLAIN_DOUBLE __KIT_DOUBLE
#endif

__KIT_EXTERN __KIT_NORETURN void __kit_check_failed(int n, const char *file, int line,
                                                    const char *claim);
/* `how` holds the relation and the two formats, a byte each. */
__KIT_EXTERN void __kit_check_values(int n, const char *file, int line, const char *claim,
                                     __KIT_HOW how, const void *actual, const void *expected);
__KIT_EXTERN void __kit_check_memory(int n, const char *file, int line, const char *claim,
                                     const volatile void *actual, const volatile void *expected,
                                     __KIT_SIZE size);
__KIT_EXTERN void __kit_check_string(int n, const char *file, int line, const char *claim,
                                     const char *actual, const char *expected);

#define __KIT_COMPARE(n, actual, expected, relation, claim) \
  do { \
    __KIT_OPERAND(__kit_actual, actual); \
    __KIT_OPERAND(__kit_expected, expected); \
    __kit_check_values(n, __FILE__, __LINE__, claim, \
                       (relation) | __KIT_FORMAT(__kit_actual) << 8 | \
                           (__KIT_HOW)__KIT_FORMAT(__kit_expected) << 16, \
                       &__kit_actual, &__kit_expected); \
  } while (0)

#ifdef __cplusplus

extern "C++" {
template <class T, int Format> struct __kit_operand {
  enum { format = Format };
  T value;
};
#define __KIT_ACCEPT(From, To, format) \
  inline __kit_operand<To, format> __kit_hold(From value) { return {value}; }
__KIT_ACCEPT(int, long long, __KIT_INT64)
__KIT_ACCEPT(long, long long, __KIT_INT64)
__KIT_ACCEPT(long long, long long, __KIT_INT64)
__KIT_ACCEPT(unsigned, unsigned long long, __KIT_UINT64)
__KIT_ACCEPT(unsigned long, unsigned long long, __KIT_UINT64)
__KIT_ACCEPT(unsigned long long, unsigned long long, __KIT_UINT64)
#ifdef __SIZEOF_INT128__
__KIT_ACCEPT(__int128_t, __int128_t, __KIT_INT128)
__KIT_ACCEPT(__uint128_t, __uint128_t, __KIT_UINT128)
#endif
__KIT_ACCEPT(float, float, __KIT_FLOAT)
__KIT_ACCEPT(double, double, __KIT_PLAIN_DOUBLE)
__KIT_ACCEPT(long double, long double, __KIT_LONG_DOUBLE)
__KIT_ACCEPT(decltype(nullptr), void *, __KIT_POINTER)
template <class T> __KIT_ACCEPT(T *, T *, __KIT_POINTER)
}

/* The comma keeps GCC from warning that NULL is passed as an integer. */
#define __KIT_OPERAND(name, value) const auto name = __kit_hold(((void)0, (value)))
#define __KIT_FORMAT(name) decltype(name)::format

#elif defined(__GNUC__) || defined(__clang__)

/* The conditional widens narrow integers and bit-fields, and turns an array into a pointer. */
#define __KIT_OPERAND(name, value) __typeof__(1 ? (value) : 0LL) name = (value)

#ifdef __SIZEOF_INT128__
#define __KIT_WIDE_FORMATS __int128_t : __KIT_INT128, __uint128_t : __KIT_UINT128,
#else
#define __KIT_WIDE_FORMATS
#endif

/* Any other type that is no pointer, such as _Complex, must not compile: it would be misread. */
#define __KIT_POINTER_OR_UNSUPPORTED_TYPE(name) \
  (__builtin_classify_type(name) == 5 ? __KIT_POINTER : -1)

#define __KIT_FORMAT(name) \
  (int)sizeof(char[_Generic(name, \
      long long: __KIT_INT64, \
      unsigned long long: __KIT_UINT64, \
      __KIT_WIDE_FORMATS \
      float: __KIT_FLOAT, \
      double: __KIT_PLAIN_DOUBLE, \
      long double: __KIT_LONG_DOUBLE, \
      default: __KIT_POINTER_OR_UNSUPPORTED_TYPE(name))])

#else

/* C11 has no typeof, so _Generic picks the member of a union that takes the operand. */
union __kit_operand {
  unsigned long long __kit_integer;
  unsigned long __kit_address;
  float __kit_float;
  double __kit_double;
  long double __kit_long_double;
#ifdef __SIZEOF_INT128__
  unsigned __int128 __kit_wide;
#endif
};

/* The conditional widens narrow integers and bit-fields, and turns an array into a pointer. */
#define __KIT_BY_TYPE(value, ...) _Generic(1 ? (value) : 0LL, __VA_ARGS__)

/* An association must be valid even when it is not chosen, so it sees only a value of its type. */
#define __KIT_STORE(type, member, format, value) \
  type: (member = __KIT_BY_TYPE(value, type: (value), default: 0), format)

#ifdef __SIZEOF_INT128__
#define __KIT_STORE_WIDE(name, value) \
  __KIT_STORE(__int128, name.__kit_wide, __KIT_INT128, value), \
  __KIT_STORE(unsigned __int128, name.__kit_wide, __KIT_UINT128, value),
#define __KIT_WIDE_AS_POINTER __int128: "", unsigned __int128: "",
#else
#define __KIT_STORE_WIDE(name, value)
#define __KIT_WIDE_AS_POINTER
#endif

/* Any other type that is no pointer, such as _Complex, must not compile: it would be misread. Only
 * a pointer can share a conditional with a null pointer. */
#define __KIT_ADDRESS(value) \
  (unsigned long)(0 ? (void *)0 : __KIT_BY_TYPE(value, long long: "", unsigned long long: "", \
      __KIT_WIDE_AS_POINTER float: "", double: "", long double: "", default: (value)))

#define __KIT_OPERAND(name, value) \
  union __kit_operand name; \
  const int name##_format = __KIT_BY_TYPE(value, \
      __KIT_STORE(long long, name.__kit_integer, __KIT_INT64, value), \
      __KIT_STORE(unsigned long long, name.__kit_integer, __KIT_UINT64, value), \
      __KIT_STORE_WIDE(name, value) \
      __KIT_STORE(float, name.__kit_float, __KIT_FLOAT, value), \
      __KIT_STORE(double, name.__kit_double, __KIT_DOUBLE, value), \
      __KIT_STORE(long double, name.__kit_long_double, __KIT_LONG_DOUBLE, value), \
      default: (name.__kit_address = __KIT_ADDRESS(value), __KIT_POINTER))

#define __KIT_FORMAT(name) name##_format

#endif
#endif
