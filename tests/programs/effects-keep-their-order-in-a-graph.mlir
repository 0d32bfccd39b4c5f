// The ops of a graph region have no order, so a store and the load after it stay in their scope.
// PASSES: --canonicalize
// COUNT: 1 scf.execute_region

func.func @ordered(%x: i32, %cell: memref<i32>) {
  test.graph_region {
    scf.execute_region {
      memref.store %x, %cell[] : memref<i32>
      %read = memref.load %cell[] : memref<i32>
      vector.print %read : i32
      scf.yield
    }
    "vendor.end"() : () -> ()
  }
  return
}
