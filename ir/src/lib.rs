//! An MLIR-compatible IR for regionflow: storage, text, verifier and dialects.
