func.func @printing(%x: i32, %v: vector<2xf32>) {
  vector.print %x : i32
  vector.print %v : vector<2xf32> punctuation <no_punctuation> {t.a}
  vector.print punctuation <comma>
  vector.print punctuation <open>
  vector.print %x : i32 punctuation <newline>
  vector.print str "two\0Alines"
  vector.print punctuation <newline>
  %twice = arith.addi %x, %x : i32
  vector.print
  return
}

func.func @bounds() {
  %0 = test.with_bounds {smax = 5 : i8, smin = 1 : i8, umax = 5 : i8, umin = 1 : i8} : i8
  %1 = test.increment %0 : i8
  %2 = test.reflect_bounds %1 : i8
  %3 = test.reflect_bounds {smax = 6 : si8, smin = 2 : si8, umax = 6 : ui8, umin = 2 : ui8} %1 : i8
  test.graph_region {}
  test.graph_region attributes {t.a} {
    %4 = test.increment %4 : i8
    "t.end"() : () -> ()
  }
  return
}
