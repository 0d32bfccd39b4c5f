// A loop over no dimensions runs its body once.
// PASSES: --convert-scf-to-cf
// COUNT: 0 scf.
// OUTPUT: 7

func.func @main() {
  %seven = arith.constant 7 : i32
  %true = arith.constant true
  scf.forall () in () {
    scf.if %true {
      vector.print %seven : i32
    }
  }
  return
}
