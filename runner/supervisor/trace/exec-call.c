#include "exec-call.h"

#include <fcntl.h>
#include <string.h>

#include "tracee.h"

/* execveat has a folder before these, and flags after them. */
enum exec_argument { EXEC_PATH, EXEC_ARGUMENTS, EXEC_VARIABLES, EXEC_FLAGS };

static int index_of(const struct exec_call *call, enum exec_argument argument) {
  return (int)argument + call->is_execveat;
}

static struct remote_texts peek_texts(uint64_t list) {
  struct texts texts = {0};
  struct buffer addresses = {0};
  for (uint64_t address; list && peek(list, &address, sizeof address) && address;) {
    const char *text = peek_text(address);
    add_text(&texts, text ? text : "");
    append(&addresses, &address, sizeof address);
    list += sizeof address;
  }
  passing_memory(texts.items);
  return (struct remote_texts){texts, passing_memory(addresses.bytes)};
}

struct exec_call read_exec_call(bool is_execveat) {
  struct exec_call call = {.is_execveat = is_execveat};
  call.folder = is_execveat ? (int)call_argument(0) : AT_FDCWD;
  call.path = peek_text(call_argument(index_of(&call, EXEC_PATH)));
  call.arguments = peek_texts(call_argument(index_of(&call, EXEC_ARGUMENTS)));
  return call;
}

struct remote_texts variables_of(const struct exec_call *call) {
  return peek_texts(call_argument(index_of(call, EXEC_VARIABLES)));
}

static void add_address(struct buffer *block, uint64_t address) {
  append(block, &address, sizeof address);
}

bool rewrite_exec_call(const struct exec_call *call, struct texts words, bool keeps_arguments,
                       struct remote_texts env) {
  /* The tracee's stack gets both lists, each with a null at its end, and then the new texts. */
  size_t most_addresses = words.count + call->arguments.texts.count + env.texts.count + 2;
  size_t lists_size = most_addresses * sizeof(uint64_t);
  struct buffer block = {0}, new_texts = {0};
  FOR_EACH (word, words) append(&new_texts, word, strlen(word) + 1);
  uint64_t start = room_on_stack(lists_size + new_texts.size), next_text = start + lists_size;

  FOR_EACH (word, words) {
    add_address(&block, next_text);
    next_text += strlen(word) + 1;
  }
  for (size_t at = 1; keeps_arguments && at < call->arguments.texts.count; at++)
    add_address(&block, call->arguments.addresses[at]);
  add_address(&block, 0);
  uint64_t variables = start + block.size;
  for (size_t at = 0; at < env.texts.count; at++)
    if (env.addresses[at]) add_address(&block, env.addresses[at]);
  while (block.size < lists_size) add_address(&block, 0);
  append(&block, passing_memory(new_texts.bytes), new_texts.size);

  if (!poke(start, passing_memory(block.bytes), block.size)) return false;
  set_call_argument(index_of(call, EXEC_PATH), start + lists_size);
  set_call_argument(index_of(call, EXEC_ARGUMENTS), start);
  set_call_argument(index_of(call, EXEC_VARIABLES), variables);
  if (call->is_execveat) set_call_argument(index_of(call, EXEC_FLAGS), 0);
  return true;
}
