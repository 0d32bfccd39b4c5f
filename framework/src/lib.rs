//! Lattices, the Program trait and the dataflow solvers of regionflow.
