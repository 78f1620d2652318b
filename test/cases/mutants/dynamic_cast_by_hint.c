/* Trusts the compiler's hint of where the base lies, and so can only cast down. */
void *__dynamic_cast(char *object, const void *from, const void *to, long hint) {
  return hint >= 0 ? object - hint : 0;
}
