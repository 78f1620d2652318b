/* The hooks through which AddressSanitizer's own runtime takes options and tells of a finding. */

const char *__asan_get_report_description(void);

/* Leak detection needs ptrace, which qemu-user lacks. Signals and failed allocations stay the
 * case's own business, and an abort lets kit-rt read the stack. */
WEAK const char *__asan_default_options(void) {
  return "detect_leaks=0:symbolize=0:print_legend=0:abort_on_error=1:verify_asan_link_order=0:"
         "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1";
}

/* This one is not weak: a case that replaced it could pass in spite of a finding. */
void __asan_on_error(void) { record_finding("address", "", 0, __asan_get_report_description()); }
