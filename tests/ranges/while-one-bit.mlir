// A one-bit counter runs through both its values.
func.func @case(%x: i32, %y: i32) {
  %false = arith.constant false
  %true = arith.constant true
  %r = scf.while (%b = %false) : (i1) -> i1 {
    %more = arith.cmpi eq, %b, %false : i1
    scf.condition(%more) %b : i1
  } do {
  ^bb0(%c: i1):
    "expect.range"(%c) {smin = 0, smax = 0} : (i1) -> ()
    %next = arith.addi %c, %true : i1
    scf.yield %next : i1
  }
  "expect.range"(%r) {smin = -1, smax = -1} : (i1) -> ()
  return
}
