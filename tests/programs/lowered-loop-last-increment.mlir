// A plain increment would take this counter from 100 round to -106. The loop runs three times.
// PASSES: --convert-scf-to-cf
// OUTPUT: 0
// OUTPUT: 50
// OUTPUT: 100

func.func @main() {
  %from = arith.constant 0 : i8
  %to = arith.constant 120 : i8
  %step = arith.constant 50 : i8
  scf.for %i = %from to %to step %step : i8 {
    vector.print %i : i8
  }
  return
}
