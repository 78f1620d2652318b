/* A MIPS frame has no record at a fixed place. So a step finds the function's prologue, and runs
 * it on paper to learn the frame's size and where it put the two registers. */

enum { SP = 29, FP = 30, RA = 31 };
enum { SPECIAL = 0, ADDIU = 9, ORI = 13, LUI = 15, DADDIU = 25, SW = 43, SD = 63 };
enum { JR = 8, JALR = 9, ADDU = 33, SUBU = 35, OR = 37, DADDU = 45, DSUBU = 47, DSLL = 56 };

#define OPCODE(instruction) ((instruction) >> 26)
#define RS(instruction) ((instruction) >> 21 & 31)
#define RT(instruction) ((instruction) >> 16 & 31)
#define RD(instruction) ((instruction) >> 11 & 31)
#define FUNCTION(instruction) ((instruction) & 63)

/* The stack pointer on entry, on paper: far from any constant that a prologue builds. */
#define ENTRY_SP (1ll << 48)
#define IS_ON_STACK(value) ((u64)((value) - ENTRY_SP + (1ll << 32)) <= 1ull << 32)

/* Offsets from the stack pointer on entry; 0 for what the prologue does not do. */
struct prologue {
  long sp, fp, saved_fp, saved_ra;
};

LOCAL int lowers_stack(unsigned instruction) {
  unsigned opcode = OPCODE(instruction), function = FUNCTION(instruction);
  if (RS(instruction) != SP) return 0;
  if (opcode == ADDIU || opcode == DADDIU) return RT(instruction) == SP && (short)instruction < 0;
  return opcode == SPECIAL && RD(instruction) == SP && (function == SUBU || function == DSUBU);
}

LOCAL int is_jump(unsigned instruction) {
  unsigned opcode = OPCODE(instruction), function = FUNCTION(instruction);
  if (opcode == SPECIAL) return function == JR || function == JALR;
  return opcode <= 7 || (opcode >= 20 && opcode <= 23) || (opcode == 17 && RS(instruction) == 8);
}

/* Knows only the arithmetic that prologues use on addresses and sizes. */
LOCAL void compute(volatile long long *r, unsigned instruction) {
  unsigned opcode = OPCODE(instruction), function = FUNCTION(instruction);
  long long s = r[RS(instruction)], t = r[RT(instruction)];
  if (opcode == ADDIU || opcode == DADDIU) r[RT(instruction)] = s + (short)instruction;
  else if (opcode == ORI) r[RT(instruction)] = s | (instruction & 0xffff);
  else if (opcode == LUI) r[RT(instruction)] = (int)(instruction << 16);
  else if (opcode != SPECIAL) return;
  else if (function == ADDU || function == DADDU || function == OR) r[RD(instruction)] = s + t;
  else if (function == SUBU || function == DSUBU) r[RD(instruction)] = s - t;
  else if (function == DSLL) r[RD(instruction)] = (word)t << (instruction >> 6 & 31);
}

/* Runs from `start`, which lowers the stack, to the first jump. Only a prologue saves the return
 * address there: alloca, and the room made for a call after it, do not. */
LOCAL int read_prologue(struct prologue *prologue, const unsigned *start, const unsigned *end) {
  volatile long long r[32];
  for (int i = 0; i < 32; i++) r[i] = 0;
  /* The size of a large frame is put together just before. */
  for (int back = 6; back > 0; back--)
    if (is_code((word)(start - back))) compute(r, start[-back]);
  r[SP] = ENTRY_SP;
  r[FP] = prologue->fp = prologue->saved_fp = prologue->saved_ra = 0;

  for (const unsigned *next = start; next < end; next++) {
    unsigned instruction = *next;
    long long address = r[RS(instruction)] + (short)instruction;
    if (OPCODE(instruction) == (WORD_BITS == 64 ? SD : SW) && IS_ON_STACK(address)) {
      if (RT(instruction) == RA && !prologue->saved_ra) prologue->saved_ra = address - ENTRY_SP;
      if (RT(instruction) == FP && !prologue->saved_fp) prologue->saved_fp = address - ENTRY_SP;
    }
    compute(r, instruction);
    if (!prologue->fp && r[FP] == r[SP]) prologue->fp = r[FP] - ENTRY_SP;
    /* The instruction in the delay slot still belongs to it. */
    if (is_jump(instruction) && next + 2 < end) end = next + 2;
  }
  prologue->sp = r[SP] - ENTRY_SP;
  return prologue->saved_ra != 0;
}

static int step_to_caller(struct frame *frame) {
  struct prologue prologue;
  const unsigned *pc = (const unsigned *)(frame->pc & -4ul), *start = pc;
  do {
    if (!is_code((word)--start)) return 0;
  } while (!lowers_stack(*start) || !read_prologue(&prologue, start, pc));

  word entry_sp = prologue.fp ? frame->fp - prologue.fp : frame->sp - prologue.sp;
  if (entry_sp <= frame->sp) return 0;
  frame->pc = peek(frame, entry_sp + prologue.saved_ra);
  if (prologue.saved_fp) frame->fp = peek(frame, entry_sp + prologue.saved_fp);
  frame->sp = entry_sp;
  return 1;
}

DEFINED_IN_ASSEMBLY void __kit_get_frame(struct frame *frame);
#define GET_OWN_FRAME __kit_get_frame
ASM_WEAK(__kit_get_frame,
  STORE_WORD " $ra, 0($4)\n"
  STORE_WORD " $fp, " EXPANDED(__SIZEOF_LONG__) "($4)\n"
  STORE_WORD " $sp, 2 * " EXPANDED(__SIZEOF_LONG__) "($4)\n"
  "jr $ra\n");

/* Registers take 64 bits each in both ABIs. */
static inline void get_interrupted_frame(struct frame *frame, const u64 *context) {
  const u64 *r = context + 5;
  frame->pc = WORD_BITS == 64 ? r[72] : context[4];
  /* A system call has no prologue to find, so start from its caller. */
  if (frame->pc >= (word)__kit_system_call && frame->pc < (word)__kit_system_call_end)
    frame->pc = r[RA];
  frame->fp = r[FP];
  frame->sp = r[SP];
}
