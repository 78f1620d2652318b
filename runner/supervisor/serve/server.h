#pragma once

/* Carries out the requests on standard input until that ends, as it also does if kit-rt is killed.
 * It then kills every command, and removes the scratch folder. */
int serve(const char *scratch);
