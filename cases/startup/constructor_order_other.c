// The other unit of constructor_order.c.
void note(char event);

__attribute__((constructor(2000))) static void later(void) { note('e'); }
__attribute__((constructor(200))) static void earlier(void) { note('c'); }
