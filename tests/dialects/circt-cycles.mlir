// A register may start anywhere, so the counter is not bounded by its reset. The live combinational
// cycle stays, and the dead one goes.
"hw.module"() ({
^bb0(%clock: !seq.clock, %enable: i1):
  %zero = "hw.constant"() {value = 0 : i8} : () -> i8
  %one = "hw.constant"() {value = 1 : i8} : () -> i8
  %nine = "hw.constant"() {value = 9 : i8} : () -> i8
  %count = "seq.compreg"(%next, %clock) : (i8, !seq.clock) -> i8
  %wraps = "comb.icmp"(%count, %nine) <{predicate = 0 : i64}> : (i8, i8) -> i1
  %more = "comb.add"(%count, %one) : (i8, i8) -> i8
  %next = "comb.mux"(%wraps, %zero, %more) : (i1, i8, i8) -> i8

  %latch = "comb.mux"(%enable, %one, %held) : (i1, i8, i8) -> i8
  %held = "comb.and"(%latch, %nine) : (i8, i8) -> i8
  %high = "comb.extract"(%held) <{lowBit = 4 : i32}> : (i8) -> i4

  %dead = "comb.xor"(%also_dead, %count) : (i8, i8) -> i8
  %also_dead = "comb.add"(%dead, %one) : (i8, i8) -> i8

  %low = "comb.extract"(%count) <{lowBit = 0 : i32}> : (i8) -> i4
  %doubled = "comb.concat"(%high, %low, %enable) : (i4, i4, i1) -> i9
  %by_zero = "comb.divu"(%nine, %zero) : (i8, i8) -> i8
  %shifted_out = "comb.shl"(%count, %nine) : (i8, i8) -> i8
  "hw.output"(%doubled, %held, %by_zero, %shifted_out) : (i9, i8, i8, i8) -> ()
}) {sym_name = "counter"} : () -> ()
