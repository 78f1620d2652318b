/* The other side of a call, in assembly, so that no compiler has a say in it. See probe.h.

   An architecture lists its registers in the order of its psABI, and defines:
     point_at SYMBOL          put the address in a scratch register
     store_word REG, OFFSET   store a general register there
     store_float REG, OFFSET  store 64 bits of a floating-point register there
     load_stack OFFSET        load TEMPORARY from the stack
     enter_frame, call_first, leave_frame, go_back
                              the steps of a function that calls its first argument */

#define WORD __SIZEOF_POINTER__

#if defined __x86_64__
#define GPRS rdi, rsi, rdx, rcx, r8, r9
#define FPRS 0, 1, 2, 3, 4, 5, 6, 7
#define RESULTS rax, rdx
#define FLOAT_RESULTS 0, 1
#define SAVED_GPRS rbx, rbp, r12, r13, r14, r15
#define SP_AND_SPECIAL rsp, rax
#define TEMPORARY r10
#define STACK_ARGUMENTS 8
.macro point_at symbol; leaq \symbol(%rip), %r11; .endm
.macro store_word reg, offset; movq %\reg, \offset(%r11); .endm
.macro store_float reg, offset; movq %xmm\reg, \offset(%r11); .endm
.macro load_stack offset; movq \offset(%rsp), %r10; .endm
.macro enter_frame; pushq %rax; .endm
.macro call_first; call *%rdi; .endm
.macro leave_frame; popq %rax; .endm
.macro go_back; ret; .endm

#elif defined __i386__
#define RESULTS eax, edx
#define FLOAT_RESULTS 0
#define SAVED_GPRS ebx, ebp, esi, edi
#define SP_AND_SPECIAL esp
#define TEMPORARY edx
#define STACK_ARGUMENTS 4
.macro point_at symbol; leal \symbol, %ecx; .endm
.macro store_word reg, offset; movl %\reg, \offset(%ecx); .endm
.macro store_float reg, offset; fstl \offset(%ecx); ffree %st(0); .endm
.macro load_stack offset; movl \offset(%esp), %edx; .endm
.macro enter_frame; leal -12(%esp), %esp; .endm
.macro call_first; call *16(%esp); .endm
.macro leave_frame; leal 12(%esp), %esp; .endm
.macro go_back; ret; .endm

#elif defined __aarch64__
#define GPRS x0, x1, x2, x3, x4, x5, x6, x7
#define FPRS d0, d1, d2, d3, d4, d5, d6, d7
#define RESULTS x0, x1
#define FLOAT_RESULTS d0, d1
#define SAVED_GPRS x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29
#define SAVED_FPRS d8, d9, d10, d11, d12, d13, d14, d15
#define SP_AND_SPECIAL x10, x8
#define TEMPORARY x10
#define STACK_ARGUMENTS 0
/* No store takes sp as its data, so x10 stands in for it. */
.macro point_at symbol; adrp x9, \symbol; add x9, x9, :lo12:\symbol; mov x10, sp; .endm
.macro store_word reg, offset; str \reg, [x9, \offset]; .endm
.macro store_float reg, offset; str \reg, [x9, \offset]; .endm
.macro load_stack offset; ldr x10, [sp, \offset]; .endm
.macro enter_frame; str x30, [sp, -16]!; .endm
.macro call_first; blr x0; .endm
.macro leave_frame; ldr x30, [sp], 16; .endm
.macro go_back; ret; .endm

#elif defined __arm__
#define GPRS r0, r1, r2, r3
#define RESULTS r0, r1
#define SAVED_GPRS r4, r5, r6, r7, r8, r9, r10, r11
#if __ARM_ARCH >= 7 || defined __ARM_PCS_VFP
#define FPRS d0, d1, d2, d3, d4, d5, d6, d7
#define FLOAT_RESULTS d0, d1
#define SAVED_FPRS d8, d9, d10, d11, d12, d13, d14, d15
#endif
#define SP_AND_SPECIAL sp
#define TEMPORARY r1
#define STACK_ARGUMENTS 0
.syntax unified
#if __ARM_ARCH_PROFILE == 'M'
.thumb
#else
.arm
#endif
.macro point_at symbol; ldr r12, =\symbol; .endm
.macro store_word reg, offset; str \reg, [r12, #(\offset)]; .endm
.macro store_float reg, offset; vstr \reg, [r12, #(\offset)]; .endm
.macro load_stack offset; ldr r1, [sp, #(\offset)]; .endm
.macro enter_frame; push {r3, lr}; .endm
.macro call_first; blx r0; .endm
.macro leave_frame; pop {r3, lr}; .endm
.macro go_back; bx lr; .endm

#elif defined __riscv
#define GPRS a0, a1, a2, a3, a4, a5, a6, a7
#define RESULTS a0, a1
#define SAVED_GPRS s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11, gp, tp
#ifdef __riscv_flen
#define FPRS fa0, fa1, fa2, fa3, fa4, fa5, fa6, fa7
#define FLOAT_RESULTS fa0, fa1
#define SAVED_FPRS fs0, fs1, fs2, fs3, fs4, fs5, fs6, fs7, fs8, fs9, fs10, fs11
#endif
#define SP_AND_SPECIAL sp
#define TEMPORARY t1
#define STACK_ARGUMENTS 0
#if WORD == 8
#define LOAD ld
#define STORE sd
#else
#define LOAD lw
#define STORE sw
#endif
.macro point_at symbol; lla t0, \symbol; .endm
.macro store_word reg, offset; STORE \reg, \offset(t0); .endm
.macro store_float reg, offset; fsd \reg, \offset(t0); .endm
.macro load_stack offset; LOAD t1, \offset(sp); .endm
.macro enter_frame; addi sp, sp, -16; STORE ra, 0(sp); .endm
.macro call_first; jalr a0; .endm
.macro leave_frame; LOAD ra, 0(sp); addi sp, sp, 16; .endm
.macro go_back; ret; .endm

#elif defined __loongarch64
#define GPRS $a0, $a1, $a2, $a3, $a4, $a5, $a6, $a7
#define FPRS $fa0, $fa1, $fa2, $fa3, $fa4, $fa5, $fa6, $fa7
#define RESULTS $a0, $a1
#define FLOAT_RESULTS $fa0, $fa1
#define SAVED_GPRS $s0, $s1, $s2, $s3, $s4, $s5, $s6, $s7, $s8, $fp, $tp
#define SAVED_FPRS $fs0, $fs1, $fs2, $fs3, $fs4, $fs5, $fs6, $fs7
#define SP_AND_SPECIAL $sp
#define TEMPORARY $t1
#define STACK_ARGUMENTS 0
.macro point_at symbol; la.local $t0, \symbol; .endm
.macro store_word reg, offset; st.d \reg, $t0, \offset; .endm
.macro store_float reg, offset; fst.d \reg, $t0, \offset; .endm
.macro load_stack offset; ld.d $t1, $sp, \offset; .endm
.macro enter_frame; addi.d $sp, $sp, -16; st.d $ra, $sp, 0; .endm
.macro call_first; jirl $ra, $a0, 0; .endm
.macro leave_frame; ld.d $ra, $sp, 0; addi.d $sp, $sp, 16; .endm
.macro go_back; jr $ra; .endm

#elif defined __powerpc64__
#define GPRS 3, 4, 5, 6, 7, 8, 9, 10
#define FPRS 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
#define RESULTS 3, 4
#define FLOAT_RESULTS 1, 2
#define SAVED_GPRS 2, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
#define SAVED_FPRS 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
#define SP_AND_SPECIAL 1
#define TEMPORARY 0
#define STACK_ARGUMENTS 96
.abiversion 2
.macro point_at symbol; addis 11, 2, \symbol@toc@ha; addi 11, 11, \symbol@toc@l; .endm
.macro store_word reg, offset; std \reg, \offset(11); .endm
.macro store_float reg, offset; stfd \reg, \offset(11); .endm
.macro load_stack offset; ld 0, \offset(1); .endm
.macro enter_frame; mflr 0; std 0, 16(1); stdu 1, -32(1); .endm
.macro call_first; mr 12, 3; mtctr 12; bctrl; .endm
.macro leave_frame; addi 1, 1, 32; ld 0, 16(1); mtlr 0; .endm
.macro go_back; blr; .endm

#elif defined __powerpc__
#define GPRS 3, 4, 5, 6, 7, 8, 9, 10
#define FPRS 1, 2, 3, 4, 5, 6, 7, 8
#define RESULTS 3, 4
#define FLOAT_RESULTS 1, 2
#define SAVED_GPRS 2, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
#define SAVED_FPRS 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
#define SP_AND_SPECIAL 1
#define TEMPORARY 0
#define STACK_ARGUMENTS 8
.macro point_at symbol; lis 11, \symbol@ha; addi 11, 11, \symbol@l; .endm
.macro store_word reg, offset; stw \reg, \offset(11); .endm
.macro store_float reg, offset; stfd \reg, \offset(11); .endm
.macro load_stack offset; lwz 0, \offset(1); .endm
.macro enter_frame; mflr 0; stw 0, 4(1); stwu 1, -16(1); .endm
.macro call_first; mtctr 3; bctrl; .endm
.macro leave_frame; addi 1, 1, 16; lwz 0, 4(1); mtlr 0; .endm
.macro go_back; blr; .endm

#elif defined __sparc__
#define GPRS o0, o1, o2, o3, o4, o5
#define FPRS f0, f2, f4, f6, f8, f10, f12, f14, f16, f18, f20, f22, f24, f26, f28, f30
#define RESULTS o0, o1
#define FLOAT_RESULTS f0, f2
#define SAVED_GPRS l0, l1, l2, l3, l4, l5, l6, l7, i0, i1, i2, i3, i4, i5, i6, i7, g7
#define SP_AND_SPECIAL sp
#define TEMPORARY g4
#define STACK_ARGUMENTS (2047 + 176)
.macro point_at symbol; sethi %hi(\symbol), %g1; or %g1, %lo(\symbol), %g1; .endm
.macro store_word reg, offset; stx %\reg, [%g1 + \offset]; .endm
.macro store_float reg, offset; std %\reg, [%g1 + \offset]; .endm
.macro load_stack offset; ldx [%sp + \offset], %g4; .endm
.macro enter_frame; save %sp, -176, %sp; .endm
.macro call_first; call %i0; nop; .endm
.macro leave_frame; restore; .endm
.macro go_back; retl; nop; .endm

#elif defined __s390x__
#define GPRS %r2, %r3, %r4, %r5, %r6
#define FPRS %f0, %f2, %f4, %f6
#define RESULTS %r2
#define FLOAT_RESULTS %f0
#define SAVED_GPRS %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13
#define SAVED_FPRS %f8, %f9, %f10, %f11, %f12, %f13, %f14, %f15
#define SP_AND_SPECIAL %r15
#define TEMPORARY %r0
#define STACK_ARGUMENTS 160
.macro point_at symbol; larl %r1, \symbol; .endm
.macro store_word reg, offset; stg \reg, \offset(%r1); .endm
.macro store_float reg, offset; std \reg, \offset(%r1); .endm
.macro load_stack offset; lg %r0, \offset(%r15); .endm
.macro enter_frame; stg %r14, 112(%r15); aghi %r15, -160; .endm
.macro call_first; basr %r14, %r2; .endm
.macro leave_frame; aghi %r15, 160; lg %r14, 112(%r15); .endm
.macro go_back; br %r14; .endm

#elif defined __mips__
#if WORD == 8
#define GPRS $4, $5, $6, $7, $8, $9, $10, $11
#define FPRS $f12, $f13, $f14, $f15, $f16, $f17, $f18, $f19
#define SAVED_FPRS $f24, $f25, $f26, $f27, $f28, $f29, $f30, $f31
#define STACK_ARGUMENTS 0
#define LOAD ld
#define STORE sd
#define ADD daddiu
#define ADDRESS dla
#else
#define GPRS $4, $5, $6, $7
#define FPRS $f12, $f14
#define SAVED_FPRS $f20, $f22, $f24, $f26, $f28, $f30
#define STACK_ARGUMENTS 16
#define LOAD lw
#define STORE sw
#define ADD addiu
#define ADDRESS la
#endif
#define RESULTS $2, $3
#define FLOAT_RESULTS $f0, $f2
#define SAVED_GPRS $16, $17, $18, $19, $20, $21, $22, $23, $30
#define SP_AND_SPECIAL $sp
#define TEMPORARY $15
.macro point_at symbol; ADDRESS $24, \symbol; .endm
.macro store_word reg, offset; STORE \reg, \offset($24); .endm
.macro store_float reg, offset; sdc1 \reg, \offset($24); .endm
.macro load_stack offset; LOAD $15, \offset($sp); .endm
.macro enter_frame; ADD $sp, $sp, -32; STORE $ra, 24($sp); .endm
.macro call_first; move $25, $4; jalr $25; .endm
.macro leave_frame; LOAD $ra, 24($sp); ADD $sp, $sp, 32; .endm
.macro go_back; jr $ra; .endm

#else
#error "probe.S does not know the registers of this architecture"
#endif

.macro store_each store, size, start, regs:vararg
  .set .Loffset, \start
  .irp reg, \regs
    \store \reg, .Loffset
    .set .Loffset, .Loffset + \size
  .endr
.endm

/* The offsets are those of struct registers. */
.macro store_registers symbol
  point_at \symbol
#ifdef FPRS
  store_each store_float, 8, 0, FPRS
#endif
#ifdef GPRS
  store_each store_word, WORD, 288, GPRS
#endif
#ifdef SAVED_FPRS
  store_each store_float, 8, 144, SAVED_FPRS
#endif
  store_each store_word, WORD, (288 + 10 * WORD), SAVED_GPRS
  store_each store_word, WORD, (288 + 30 * WORD), SP_AND_SPECIAL
.endm

.macro store_arguments
  store_registers at_entry
  .set .Lfrom, STACK_ARGUMENTS
  .set .Lto, 288 + 32 * WORD
  .rept 40
    load_stack .Lfrom
    store_word TEMPORARY, .Lto
    .set .Lfrom, .Lfrom + WORD
    .set .Lto, .Lto + WORD
  .endr
.endm

.macro function name
  .balign 4
  .globl \name
  .type \name, %function
\name:
.endm

.text

function probe_arguments
  store_arguments
  go_back

function probe_hidden_pointer
  store_arguments
#ifdef __i386__
  movl 4(%esp), %eax
  ret $4
#else
#ifdef __x86_64__
  movq %rdi, %rax
#elif defined __mips__
  move $2, $4
#endif
  go_back
#endif

function probe_result
  enter_frame
  store_registers at_entry
  call_first
  store_registers at_exit
#ifdef FLOAT_RESULTS
  store_each store_float, 8, 128, FLOAT_RESULTS
#endif
  store_each store_word, WORD, (288 + 8 * WORD), RESULTS
  leave_frame
  go_back

.bss
.balign 8
.globl at_entry, at_exit
at_entry: .zero 288 + 72 * WORD
at_exit: .zero 288 + 72 * WORD

.section .note.GNU-stack, "", %progbits
