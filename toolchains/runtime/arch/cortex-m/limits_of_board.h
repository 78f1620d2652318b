#define OUTPUT_SIZE 1024
#define TEXT_SIZE 1024
#define MAX_CLEANUPS 64
#define TLS_GAP 8
#define READ_FLASH(address) (*(address))
