// A maximum of what the counter gives, which some trips pass on unchanged.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c7 = arith.constant 7 : i32
  %c40 = arith.constant 40 : i32
  %c273 = arith.constant 273 : i32
  %r, %s = scf.while (%i = %c0, %most = %c0) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi slt, %i, %c40 : i32
    scf.condition(%more) %i, %most : i32, i32
  } do {
  ^bb0(%j: i32, %m: i32):
    %scaled = arith.muli %j, %c7 : i32
    %v = arith.maxsi %m, %scaled : i32
    %next = arith.addi %j, %c1 : i32
    scf.yield %next, %v : i32, i32
  }
  %fine = arith.cmpi sge, %s, %c0 : i32
  %top = arith.maxsi %s, %c273 : i32
  "expect.range"(%fine) {smin = -1, smax = -1} : (i1) -> ()
  "expect.range"(%top) {smin = 273, smax = 273} : (i32) -> ()
  return
}
