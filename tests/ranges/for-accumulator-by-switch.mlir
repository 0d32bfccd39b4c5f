// A structured switch picks the amount.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  %c9 = arith.constant 9 : i32
  %c10 = arith.constant 10 : i32
  %low = arith.andi %x, %c3 : i32
  %which = arith.index_cast %low : i32 to index
  %r = scf.for %i = %c0 to %c10 step %c1 iter_args(%acc = %c0) -> i32 : i32 {
    %v = scf.index_switch %which -> i32
    case 0 {
      scf.yield %acc : i32
    }
    case 1 {
      %a = arith.subi %acc, %c2 : i32
      scf.yield %a : i32
    }
    default {
      %b = arith.addi %acc, %c9 : i32
      scf.yield %b : i32
    }
    scf.yield %v : i32
  }
  "expect.range"(%r) {smin = -20, smax = 90} : (i32) -> ()
  return
}
