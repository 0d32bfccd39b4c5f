// Steps of four and of six leave a stride of two.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c4 = arith.constant 4 : i32
  %c6 = arith.constant 6 : i32
  %c31 = arith.constant 31 : i32
  %r = scf.while (%i = %c0) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c31 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 0, smax = 30} : (i32) -> ()
    %bit = arith.shrui %x, %j : i32
    %odd = arith.trunci %bit : i32 to i1
    %step = arith.select %odd, %c4, %c6 : i32
    %next = arith.addi %j, %step : i32
    scf.yield %next : i32
  }
  "expect.range"(%r) {smin = 32, smax = 36} : (i32) -> ()
  return
}
