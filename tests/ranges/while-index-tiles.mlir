// A hand-written tile loop over an index.
func.func @case(%x: i32, %y: i32) {
  %i0 = arith.constant 0 : index
  %i48 = arith.constant 48 : index
  %i1000 = arith.constant 1000 : index
  %r = scf.while (%i = %i0) : (index) -> index {
    %more = arith.cmpi ult, %i, %i1000 : index
    scf.condition(%more) %i : index
  } do {
  ^bb0(%j: index):
    %left = arith.subi %i1000, %j : index
    %size = arith.minui %left, %i48 : index
    "expect.range"(%size) {smin = 40, smax = 48} : (index) -> ()
    %next = arith.addi %j, %i48 : index
    scf.yield %next : index
  }
  "expect.range"(%r) {smin = 1008, smax = 1008} : (index) -> ()
  return
}
