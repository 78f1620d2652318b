/* Included ahead of every freestanding C++ case, so that its test_main has the name that C calls. */
#ifdef __cplusplus
extern "C" int test_main(void);
#endif
