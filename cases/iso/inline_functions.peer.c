extern inline int squared(int n) { return n * n; }

static inline int counted(void) {
  static int count;
  return ++count;
}

int peer_counted(void) { return counted(); }
