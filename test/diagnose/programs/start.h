/* Stands in for the runtime, in tests that build without kit-rt. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((noinline)) int test_main(void);
#ifdef __s390x__
/* A function saves registers in its caller's frame, which here would be the auxiliary vector. */
__asm__(".globl _start\n_start: aghi %r15, -160\nbrasl %r14, test_main\nj .");
#else
void _start(void) { for (test_main();;) {} }
#endif
#ifdef __cplusplus
}
#endif
