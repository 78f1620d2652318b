int shared = 500;
const char shared_text[] = "peer";
const double shared_constant = 0.25;
int callback(void);

static int own = 2;
static int own_function(void) { return 20; }

int peer_sum(void) { return shared + own + own_function() + callback(); }
int (*peer_address_of_callback(void))(void) { return callback; }
