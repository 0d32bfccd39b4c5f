// One callee's loop starts from another's narrowed result.
func.func @case(%x: i32, %y: i32) {
  %c0 = arith.constant 0 : i32
  %a = func.call @up(%c0) : (i32) -> i32
  %b = func.call @down(%a) : (i32) -> i32
  "expect.range"(%b) {smin = 7, smax = 7} : (i32) -> ()
  return
}

func.func private @up(%n: i32) -> i32 {
  %c4 = arith.constant 4 : i32
  %c50 = arith.constant 50 : i32
  %r = scf.while (%i = %n) : (i32) -> i32 {
    %more = arith.cmpi slt, %i, %c50 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %c4 : i32
    scf.yield %next : i32
  }
  return %r : i32
}

func.func private @down(%n: i32) -> i32 {
  %c5 = arith.constant 5 : i32
  %c7 = arith.constant 7 : i32
  %r = scf.while (%i = %n) : (i32) -> i32 {
    %more = arith.cmpi sgt, %i, %c7 : i32
    scf.condition(%more) %i : i32
  } do {
  ^bb0(%j: i32):
    "expect.range"(%j) {smin = 12, smax = 52} : (i32) -> ()
    %next = arith.subi %j, %c5 : i32
    scf.yield %next : i32
  }
  return %r : i32
}
