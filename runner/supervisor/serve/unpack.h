#pragma once

#include "../base/text.h"

/* Carries out an `unpack` request, and gives the `passing` words of its reply. */
struct texts unpack(const char *entry, const char *program);
