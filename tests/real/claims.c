/* The runtime of examples/instrument. It compares each integer of a running program with the claim
   about it, prints a summary at exit, and makes the program fail if a claim was broken. */
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* The bits of regionflow's Flags. */
enum { NSW = 1, NUW = 2, EXACT = 4, DISJOINT = 8, NON_NEGATIVE = 16 };

struct claim {
  enum { VALUE, USE, BLOCK } subject;
  unsigned line, width;
  enum { ANYTHING, RANGE, NOTHING } allows;
  uint64_t smin, smax, umin, umax, zeros, ones, stride, residue;
  enum { OTHER, ADD, SUB, MUL, SHL, SHR, SDIV, UDIV, OR, ABS, RESIZE, COMPARE, POISON } operation;
  /* The width of the first operand, the flags that the op had, and those that the passes added. */
  unsigned from, own, added;
};

static const struct claim claims[] = {
#include "claims.inc"
};
enum { COUNT = sizeof claims / sizeof *claims };

static struct { uint64_t runs; bool arrives_poisoned, is_broken; } states[COUNT];
static uint64_t poisoned;

static int64_t as_signed(uint64_t bits, unsigned width) {
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}

static bool allows(const struct claim *claim, uint64_t value) {
  if (claim->allows != RANGE) return claim->allows == ANYTHING;
  int64_t number = as_signed(value, claim->width);
  return as_signed(claim->smin, claim->width) <= number && number <= as_signed(claim->smax, claim->width) &&
         claim->umin <= value && value <= claim->umax && !(value & claim->zeros) && !(~value & claim->ones) &&
         (claim->stride <= 1 || ((__int128)number - claim->residue) % claim->stride == 0);
}

/* The flags that would make this run of the operation poison. */
static unsigned broken_flags(const struct claim *claim, uint64_t value, uint64_t a, uint64_t b) {
  __int128 sa = as_signed(a, claim->from), sb = as_signed(b, claim->from), exact_signed;
  unsigned __int128 ua = a, exact_unsigned;
  switch (claim->operation) {
  case ADD: exact_signed = sa + sb, exact_unsigned = ua + b; break;
  case SUB: exact_signed = sa - sb, exact_unsigned = ua - b; break;
  case MUL: exact_signed = sa * sb, exact_unsigned = ua * b; break;
  case SHL: exact_signed = sa * ((__int128)1 << b), exact_unsigned = ua << b; break;
  case ABS: exact_signed = sa < 0 ? -sa : sa, exact_unsigned = value; break;
  case RESIZE: exact_signed = sa, exact_unsigned = ua; break;
  case SHR: return a & ((UINT64_C(1) << b) - 1) ? EXACT : 0;
  case SDIV: return sa % sb ? EXACT : 0;
  case UDIV: return a % b ? EXACT : 0;
  case OR: return a & b ? DISJOINT : 0;
  default: return 0;
  }
  return (exact_signed != as_signed(value, claim->width) ? NSW : 0) | (exact_unsigned != value ? NUW : 0) |
         (sa < 0 ? NON_NEGATIVE : 0);
}

void claim_pass(int id, int is_poison) { states[id].arrives_poisoned = is_poison; }

/* Checks one value, computed from a and b, and returns whether it is poison. */
int claim_check(int id, uint64_t value, uint64_t a, uint64_t b, int takes_poison) {
  const struct claim *claim = &claims[id];
  bool is_shift = claim->operation == SHL || claim->operation == SHR;
  if (takes_poison || states[id].arrives_poisoned || claim->operation == POISON || (is_shift && b >= claim->width))
    return poisoned++, true;
  unsigned broken = claim->own | claim->added ? broken_flags(claim, value, a, b) : 0;
  if (broken & claim->own) return poisoned++, true;
  states[id].runs++;
  if ((broken & claim->added || !allows(claim, value)) && !states[id].is_broken) {
    states[id].is_broken = true;
    const char *fault = claim->subject == BLOCK ? "an unreached block runs"
                        : broken & claim->added ? "an added flag does not hold"
                                                : "a value is outside its range";
    fprintf(stderr, "line %u: %s: %#" PRIx64 " from %#" PRIx64 " and %#" PRIx64 "\n", claim->line, fault, value, a, b);
  }
  return false;
}

struct tally { uint64_t claimed, reached, checks; };

static void add(struct tally *tally, bool counts, uint64_t runs) {
  if (counts) tally->claimed++, tally->reached += runs > 0, tally->checks += runs;
}

static void print(const char *name, struct tally tally) {
  fprintf(stderr, "%-22s %8" PRIu64 " %8" PRIu64 " %12" PRIu64 "\n", name, tally.claimed, tally.reached, tally.checks);
}

__attribute__((destructor)) static void report(void) {
  struct tally values = {0}, uses = {0}, blocks = {0}, comparisons = {0}, nsw = {0}, nuw = {0};
  unsigned broken = 0;
  for (int id = 0; id < COUNT; id++) {
    const struct claim *claim = &claims[id];
    uint64_t runs = states[id].runs;
    add(&values, claim->subject == VALUE && claim->allows != ANYTHING, runs);
    add(&uses, claim->subject == USE, runs);
    add(&blocks, claim->subject == BLOCK, runs);
    add(&comparisons, claim->operation == COMPARE && claim->allows == RANGE, runs);
    add(&nsw, claim->added & NSW, runs);
    add(&nuw, claim->added & NUW, runs);
    broken += states[id].is_broken;
  }
  fprintf(stderr, "%-22s %8s %8s %12s\n", "", "claimed", "reached", "checks");
  print("ranges of values", values);
  print("ranges at uses", uses);
  print("decided comparisons", comparisons);
  print("unreached blocks", blocks);
  print("added nsw", nsw);
  print("added nuw", nuw);
  fprintf(stderr, "%" PRIu64 " poison values passed over, %u claims broken\n", poisoned, broken);
  fflush(NULL);
  if (broken) _Exit(1);
}
