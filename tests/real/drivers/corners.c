/* Calls into corners.c from outside, with values that it cannot see. */
#include <stdio.h>

void corners(int seed);
extern int (*const in_table)(int);
int replaced(void) { return 2; }

int main(void) {
  corners(77);
  printf("%d\n", in_table(77));
  return 0;
}
