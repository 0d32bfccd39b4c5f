// Undef is any value: the second mask stays, and a select on it bounds nothing. Poison may be
// assumed away, but not past a freeze.
"llvm.func"() <{arg_attrs = [{llvm.noundef}, {llvm.noundef}], function_type = !llvm.func<i32 (i32, i1)>, sym_name = "f"}> ({
^bb0(%a: i32, %which: i1):
  %fifteen = "llvm.mlir.constant"() <{value = 15 : i32}> : () -> i32
  %undef = "llvm.mlir.undef"() : () -> i32
  %masked = "llvm.and"(%a, %fifteen) : (i32, i32) -> i32
  "llvm.cond_br"(%which, %masked, %undef)[^join, ^join] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, i32) -> ()
^join(%x: i32):
  %again = "llvm.and"(%x, %fifteen) : (i32, i32) -> i32
  %x_is_small = "llvm.icmp"(%x, %fifteen) <{predicate = 6 : i64}> : (i32, i32) -> i1
  %unbounded = "llvm.select"(%x_is_small, %x, %fifteen) : (i1, i32, i32) -> i32
  %a_is_small = "llvm.icmp"(%a, %fifteen) <{predicate = 6 : i64}> : (i32, i32) -> i1
  %bounded = "llvm.select"(%a_is_small, %a, %fifteen) : (i1, i32, i32) -> i32
  %large = "llvm.add"(%a, %fifteen) <{overflowFlags = 2 : i32}> : (i32, i32) -> i32
  %frozen = "llvm.freeze"(%large) : (i32) -> i32
  %small = "llvm.add"(%again, %bounded) <{overflowFlags = 0 : i32}> : (i32, i32) -> i32
  %mixed = "llvm.xor"(%unbounded, %frozen) : (i32, i32) -> i32
  %all = "llvm.xor"(%mixed, %small) : (i32, i32) -> i32
  "llvm.return"(%all) : (i32) -> ()
}) : () -> ()
