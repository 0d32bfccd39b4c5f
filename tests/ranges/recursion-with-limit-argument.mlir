// The limit of a recursion is passed along.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %c31 = arith.constant 31 : i32
  %n = arith.andi %x, %c31 : i32
  func.call @walk(%c0, %n) : (i32, i32) -> ()
  return
}

func.func private @walk(%depth: i32, %limit: i32) {
  %c1 = arith.constant 1 : i32
  "expect.range"(%depth) {smin = 0, smax = 31} : (i32) -> ()
  "expect.range"(%limit) {smin = 0, smax = 31} : (i32) -> ()
  %more = arith.cmpi slt, %depth, %limit : i32
  scf.if %more {
    %next = arith.addi %depth, %c1 : i32
    func.call @walk(%next, %limit) : (i32, i32) -> ()
  }
  return
}
