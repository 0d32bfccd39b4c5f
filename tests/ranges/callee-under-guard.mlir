// A callee sees only what the guard at its call lets through.
func.func @case(%x: i32, %y: i32) {
  %c17 = arith.constant 17 : i32
  %in = arith.cmpi ult, %x, %c17 : i32
  scf.if %in {
    func.call @use(%x) : (i32) -> ()
  }
  return
}

func.func private @use(%n: i32) {
  "expect.range"(%n) {smin = 0, smax = 16} : (i32) -> ()
  return
}
