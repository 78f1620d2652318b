#include "consult.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/files.h"
#include "base/messages.h"

int consult(const char *socket_path, const char *file) {
  struct buffer content = read_file(file), question = {0};
  if (!content.bytes) return EXIT_FAILURE;
  add_message(&question, (struct message){.bytes = content.bytes, .size = content.size});
  passing_memory(question.bytes);

  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "%s", socket_path);
  int kit = socket(AF_UNIX, SOCK_STREAM, 0);
  unsigned char status;
  bool has_answer = connect(kit, (struct sockaddr *)&address, sizeof address) == 0 &&
                    write_all(kit, question.bytes, question.size) && read(kit, &status, 1) == 1;
  return has_answer ? status : EXIT_FAILURE;
}
