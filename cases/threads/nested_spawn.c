// Threads start and join threads of their own, at the same time as others do.
// kit[boards]: skip needs threads
#include <kit/check.h>
#include <kit/thread.h>

// Counts the nodes of a binary tree in which each node is a thread.
static int count_nodes(void *argument) {
  int height = *(const int *)argument - 1;
  if (height == 0) return 1;
  kit_thread *self = kit_thread_self();
  kit_thread *left = kit_thread_spawn(count_nodes, &height);
  kit_thread *right = kit_thread_spawn(count_nodes, &height);

  // Both started, and each has its own handle.
  KIT_CHECK(1, left && right && left != right && left != self && right != self);
  int nodes = 1 + kit_thread_join(left) + kit_thread_join(right);

  // The thread is still itself after its children have gone.
  KIT_CHECK_EQ(2, kit_thread_self(), self);
  return nodes;
}

int test_main(void) {
  int height = 5;

  // A full tree of height 5 has 2^5 - 1 nodes.
  KIT_CHECK_EQ(3, count_nodes(&height), 31);
  return KIT_PASS;
}
