// Arguments reach only a closed function, and results come only from a body that is final.
"llvm.func"() <{function_type = !llvm.func<i32 (i32, ...)>, linkage = #llvm.linkage<internal>, sym_name = "closed"}> ({
^bb0(%known: i32):
  "llvm.return"(%known) : (i32) -> ()
}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<i32 (i32)>, linkage = #llvm.linkage<internal>, sym_name = "in_table"}> ({
^bb0(%anything: i32):
  "llvm.return"(%anything) : (i32) -> ()
}) : () -> ()
"llvm.mlir.global"() <{global_type = !llvm.ptr, linkage = #llvm.linkage<external>, sym_name = "table"}> ({
  %address = "llvm.mlir.addressof"() <{global_name = @in_table}> : () -> !llvm.ptr
  "llvm.return"(%address) : (!llvm.ptr) -> ()
}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<i32 ()>, linkage = #llvm.linkage<weak>, sym_name = "weak"}> ({
  %one = "llvm.mlir.constant"() <{value = 1 : i32}> : () -> i32
  "llvm.return"(%one) : (i32) -> ()
}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<i32 ()>, sym_name = "main"}> ({
  %seven = "llvm.mlir.constant"() <{value = 7 : i32}> : () -> i32
  %replaceable = "llvm.call"() <{callee = @weak, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 0, 0>}> : () -> i32
  %same = "llvm.call"(%seven, %replaceable) <{callee = @closed, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 2, 0>, var_callee_type = !llvm.func<i32 (i32, ...)>}> : (i32, i32) -> i32
  %open = "llvm.call"(%same) <{callee = @in_table, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> i32
  "llvm.return"(%open) : (i32) -> ()
}) : () -> ()
