// The other unit of across_units.c.
_Thread_local int shared = 11;
_Thread_local long long shared_zeroed[3];
static _Thread_local int private = 70;

int *address_of_shared(void) { return &shared; }
long long sum_of_shared(void) { return shared + shared_zeroed[2]; }
int next_private(void) { return ++private; }
