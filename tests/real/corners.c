/* The corners of C that an optimiser can get wrong, and that the libraries leave out. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static jmp_buf again;
static int global;
static void leave(int code) { global += code, longjmp(again, code); }
static int returns_twice(void) {
  volatile int trips = 0;
  global = 1;
  int code = setjmp(again);
  int seen = global;
  if (++trips < 4) leave(code + 1);
  return seen * 100 + code;
}

static void add_all(int count, ...) {
  va_list rest;
  va_start(rest, count);
  while (count--) *va_arg(rest, int *) += count;
  va_end(rest);
}

static int computed_goto(const unsigned char *code) {
  static const void *const labels[] = {&&stop, &&add, &&twice};
  int value = 1;
  goto *labels[*code++];
add:
  value += 3;
  goto *labels[*code++];
twice:
  value *= 2;
  goto *labels[*code++];
stop:
  return value;
}

/* The driver has the definition that counts. */
__attribute__((weak)) int replaced(void) { return 1; }

static int below_ten(int x) { return x < 10; }
int (*const in_table)(int) = below_ten;
static int doubled(int x) { return x * 2; }
int alias_of_doubled(int) __attribute__((alias("doubled")));
int variable = 1;
extern int alias_of_variable __attribute__((alias("variable")));

static int always_five(int x) { return 5; }
static int tail(int x) { __attribute__((musttail)) return always_five(x); }

struct large { long parts[5]; };
static long changes_copy(struct large copy) { return copy.parts[2] += 7; }

static int started;
__attribute__((constructor)) static void start(void) { started = 42; }

static void clean_up(int *value) { printf("cleaned %d\n", *value); }

static uint32_t bits(uint32_t x, int shift) {
  uint32_t sum;
  int carry = __builtin_add_overflow(x, 0x80000000u, &sum);
  return __builtin_rotateleft32(x, shift) ^ __builtin_bswap32(sum) ^ __builtin_clz(x | 1) ^ __builtin_popcount(x) ^
         __builtin_elementwise_sub_sat(x, 1000u) ^ (uint32_t)((unsigned __int128)x * x * x >> 64) ^ carry;
}

static int overlaps(int index) {
  union { uint64_t whole; uint8_t bytes[8]; struct { uint16_t low; int flag : 3; } parts; } u;
  u.whole = 0x0102030405060708;
  u.bytes[index] = 0xff;
  u.parts.flag = -2;
  memmove(u.bytes + 1, u.bytes, 3);
  int variable_length[index + 1];
  variable_length[index] = u.parts.low;
  return variable_length[index] + (int)(u.whole >> 20) % 1000;
}

static int maybe_unset(int x, int set) {
  int masked;
  if (set) masked = x & 15;
  return set ? masked & 7 : 16;
}

void corners(int seed) {
  __attribute__((cleanup(clean_up))) int first = 10, second = 20;
  add_all(2, &first, &second);
  printf("%d %d %d\n", returns_twice(), first, computed_goto((const unsigned char[]){1, 2, 1, 2, 0}));
  printf("%d %d %d %d %d\n", replaced(), below_ten(1), doubled(2), alias_of_doubled(seed), tail(seed));
  variable = 2, alias_of_variable = 3;
  printf("%d %d\n", variable, started);
  struct large original = {{0, 0, seed}};
  printf("%ld ", changes_copy(original));
  printf("%ld\n", original.parts[2]);
  _Atomic int counter = 1;
  int through_assembly = 1;
  atomic_fetch_add(&counter, seed);
  __asm__ volatile("" : "+m"(through_assembly));
  printf("%d %d\n", counter, through_assembly);
  for (int i = 0; i < 8; i++) printf("%x %d %d\n", bits(seed * 0x9e3779b9u << i, i * 9), overlaps(i), maybe_unset(seed, i & 1));
}
