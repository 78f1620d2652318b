// Two threads take turns. No wake is lost, and each sees the plain data that the other wrote.
// kit[boards]: skip needs threads
#include <kit/check.h>
#include <kit/thread.h>

enum { TURNS = 200 };
static int whose_turn, moves;
static long long board[8];

static int play(void *argument) {
  int me = argument != 0;
  for (int turn = 0; turn < TURNS; turn++) {
    kit_wait(&whose_turn, !me);

    // The moves alternate strictly.
    KIT_CHECK_EQ(1, moves, 2 * turn + me);

    // All of the last move has arrived.
    for (int i = 0; i < 8; i++) KIT_CHECK_EQ(2, board[i], moves * 0x100000001LL);

    moves++;
    for (int i = 0; i < 8; i++) board[i] += 0x100000001LL;
    __atomic_store_n(&whose_turn, !me, __ATOMIC_RELEASE);
    kit_wake(&whose_turn);
  }
  return 0;
}

int test_main(void) {
  kit_thread *opponent = kit_thread_spawn(play, board);
  play(0);
  kit_thread_join(opponent);

  // Both made all their moves.
  KIT_CHECK_EQ(3, moves, 2 * TURNS);
  return KIT_PASS;
}
