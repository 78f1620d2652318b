#include "../support/basics.h"

s64 widen_s8(s8 value) { return value; }
s64 widen_u16(u16 value) { return value; }
s64 widen_s32(s32 value) { return value; }
s64 widen_u32(u32 value) { return value; }
int is_top_half(u32 value) { return value >= 0x80000000; }

s8 narrow_s8(u64 value) { return value; }
u16 narrow_u16(u64 value) { return value; }
u32 narrow_u32(u64 value) { return value; }
_Bool narrow_bool(u64 value) { return value; }
