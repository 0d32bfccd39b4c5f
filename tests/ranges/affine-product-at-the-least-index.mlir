// The product is the least index, which is no overflow, though its negation is.
func.func @case() {
  %a = arith.constant 5 : index
  %b = arith.constant 4611686018427387904 : index
  %r = affine.apply affine_map<(a, b) -> (a + b * -2)>(%a, %b)
  "expect.range"(%r) {smin = -9223372036854775803, smax = -9223372036854775803} : (index) -> ()
  return
}
