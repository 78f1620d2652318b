/* Stands in for the runtime, in tests that build without kit-rt. */
#ifdef __cplusplus
extern "C" {
#endif
__attribute__((noinline)) int test_main(void);
void _start(void) { for (test_main();;) {} }
#ifdef __cplusplus
}
#endif
