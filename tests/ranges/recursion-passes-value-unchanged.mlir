// One call passes the counter on as it is, which no narrowing undoes.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  func.call @walk(%c0, %x) : (i32, i32) -> ()
  return
}

func.func private @walk(%n: i32, %wait: i32) {
  %c1 = arith.constant 1 : i32
  %c25 = arith.constant 25 : i32
  "expect.range"(%n) {smin = 0, smax = 25} : (i32) -> ()
  %odd = arith.andi %wait, %c1 : i32
  %stay = arith.cmpi eq, %odd, %c1 : i32
  scf.if %stay {
    %even = arith.subi %wait, %c1 : i32
    func.call @walk(%n, %even) : (i32, i32) -> ()
  } else {
    %more = arith.cmpi slt, %n, %c25 : i32
    scf.if %more {
      %next = arith.addi %n, %c1 : i32
      func.call @walk(%next, %wait) : (i32, i32) -> ()
    }
  }
  return
}
