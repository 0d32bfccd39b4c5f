//! An MLIR-compatible IR for regionflow: storage, text, verifier and dialects.
//!
//! Everything hangs off a [`Module`]. Ops, blocks, regions, values, types and attributes are
//! small handles, and the module's methods read and edit what they stand for.

mod context;
pub mod limits;
mod module;
mod source;

pub use context::{
    AffineExpr, AffineMap, AffineOp, Attr, AttrKind, Constraint, DYNAMIC, Elements, Float,
    FloatType, FunctionType, Ident, IntegerSet, Location, NamedAttr, Opaque, Shape, Signedness,
    Type, TypeKind,
};
pub use module::{
    BlockPoint, Mapping, Module, NewOp, OpKind, OpPoint, Ops, Preorder, Use, ValueDef, ValueName,
};
pub use regionflow_framework::{Block, Op, Region, Value};
pub use source::{Position, SourceFile};
