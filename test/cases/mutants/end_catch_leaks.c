/* Never destroys an exception that has been handled. */
void __wrap___cxa_end_catch(void) {}
