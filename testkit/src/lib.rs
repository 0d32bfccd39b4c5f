//! What analysis writers test with: snapshots, an interpreter and random programs.
