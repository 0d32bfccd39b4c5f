// A variable's address is not null, nor is an inbounds offset, nor what was tested before a call. A
// weak symbol and an offset that may wrap can be.
"llvm.mlir.global"() <{global_type = i8, linkage = #llvm.linkage<extern_weak>, sym_name = "maybe"}> ({}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<void (...)>, sym_name = "show"}> ({}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<ptr (ptr)>, linkage = #llvm.linkage<internal>, sym_name = "same"}> ({
^bb0(%given: !llvm.ptr):
  "llvm.return"(%given) : (!llvm.ptr) -> ()
}) : () -> ()
"llvm.func"() <{function_type = !llvm.func<void (ptr, i64)>, sym_name = "f"}> ({
^bb0(%p: !llvm.ptr, %i: i64):
  %null = "llvm.mlir.zero"() : () -> !llvm.ptr
  %local = "llvm.alloca"(%i) <{elem_type = i8}> : (i64) -> !llvm.ptr
  %weak = "llvm.mlir.addressof"() <{global_name = @maybe}> : () -> !llvm.ptr
  %field = "llvm.getelementptr"(%p) <{elem_type = i32, noWrapFlags = 3 : i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr
  %wrapped = "llvm.getelementptr"(%local) <{elem_type = i32, noWrapFlags = 0 : i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr
  %element = "llvm.getelementptr"(%p, %i) <{elem_type = i32, noWrapFlags = 3 : i32, rawConstantIndices = array<i32: -2147483648>}> : (!llvm.ptr, i64) -> !llvm.ptr
  %has_element = "llvm.icmp"(%element, %null) <{predicate = 1 : i64}> : (!llvm.ptr, !llvm.ptr) -> i1
  "llvm.cond_br"(%has_element)[^tested, ^end] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^tested:
  %returned = "llvm.call"(%element) <{callee = @same, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (!llvm.ptr) -> !llvm.ptr
  %0 = "llvm.icmp"(%local, %null) <{predicate = 0 : i64}> : (!llvm.ptr, !llvm.ptr) -> i1
  %1 = "llvm.icmp"(%field, %null) <{predicate = 0 : i64}> : (!llvm.ptr, !llvm.ptr) -> i1
  %2 = "llvm.icmp"(%returned, %null) <{predicate = 0 : i64}> : (!llvm.ptr, !llvm.ptr) -> i1
  %3 = "llvm.icmp"(%weak, %null) <{predicate = 0 : i64}> : (!llvm.ptr, !llvm.ptr) -> i1
  %4 = "llvm.icmp"(%wrapped, %null) <{predicate = 0 : i64}> : (!llvm.ptr, !llvm.ptr) -> i1
  "llvm.call"(%0, %1, %2, %3, %4) <{callee = @show, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 5, 0>, var_callee_type = !llvm.func<void (...)>}> : (i1, i1, i1, i1, i1) -> ()
  "llvm.br"()[^end] : () -> ()
^end:
  "llvm.return"() : () -> ()
}) : () -> ()
