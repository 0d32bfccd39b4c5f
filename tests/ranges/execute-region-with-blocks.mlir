// A region of several blocks yields from each.
func.func @case(%x: i32, %y: i32) {
  %c7 = arith.constant 7 : i32
  %c10 = arith.constant 10 : i32
  %c20 = arith.constant 20 : i32
  %r = scf.execute_region -> i32 {
    %small = arith.cmpi ult, %x, %c10 : i32
    cf.cond_br %small, ^low, ^high
  ^low:
    scf.yield %x : i32
  ^high:
    %rest = arith.remui %x, %c7 : i32
    %v = arith.addi %rest, %c20 : i32
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = 0, smax = 26} : (i32) -> ()
  return
}
