// A list in custom syntax took a number too wide for its type, which generic form then refused.
// error: out of range for i32
func.func @f(%c: i1) {
  cf.cond_br %c weights([-9223372036854775808, 70]), ^end, ^end
^end:
  return
}
