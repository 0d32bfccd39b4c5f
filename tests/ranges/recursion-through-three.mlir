// A counter goes round three functions.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  func.call @first(%c0) : (i32) -> ()
  return
}

func.func private @first(%n: i32) {
  %c1 = arith.constant 1 : i32
  "expect.range"(%n) {smin = 0, smax = 28} : (i32) -> ()
  %next = arith.addi %n, %c1 : i32
  func.call @second(%next) : (i32) -> ()
  return
}

func.func private @second(%n: i32) {
  %c1 = arith.constant 1 : i32
  "expect.range"(%n) {smin = 1, smax = 29} : (i32) -> ()
  %next = arith.addi %n, %c1 : i32
  func.call @third(%next) : (i32) -> ()
  return
}

func.func private @third(%n: i32) {
  %c30 = arith.constant 30 : i32
  "expect.range"(%n) {smin = 2, smax = 30} : (i32) -> ()
  %more = arith.cmpi slt, %n, %c30 : i32
  scf.if %more {
    func.call @first(%n) : (i32) -> ()
  }
  return
}
