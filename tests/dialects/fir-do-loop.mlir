// A Fortran loop includes its upper bound, and may count down.
func.func @loops(%out: !fir.ref<i32>) -> (index, i32) {
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  %down = arith.constant -3 : index
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %end:2 = "fir.do_loop"(%one, %ten, %one, %zero) <{finalValue, operandSegmentSizes = array<i32: 1, 1, 1, 0, 1>}> ({
  ^bb0(%i: index, %sum: i32):
    %narrow = "fir.convert"(%i) : (index) -> i32
    "fir.store"(%narrow, %out) : (i32, !fir.ref<i32>) -> ()
    %more = arith.addi %sum, %two : i32
    %next = arith.addi %i, %one : index
    "fir.result"(%next, %more) : (index, i32) -> ()
  }) : (index, index, index, i32) -> (index, i32)
  "fir.do_loop"(%ten, %one, %down) <{operandSegmentSizes = array<i32: 1, 1, 1, 0, 0>}> ({
  ^bb0(%j: index):
    %beyond = arith.cmpi sgt, %j, %ten : index
    "fir.if"(%beyond) ({
      "fir.store"(%zero, %out) : (i32, !fir.ref<i32>) -> ()
      "fir.result"() : () -> ()
    }, {
    }) : (i1) -> ()
    "fir.result"() : () -> ()
  }) : (index, index, index) -> ()
  return %end#0, %end#1 : index, i32
}
