#pragma once

/* `words` are the server's socket, the library if the server has yet to be started or else "", the
 * tool's path, and the tool's own arguments. It ends as the tool does. */
_Noreturn void relay(char **words);
