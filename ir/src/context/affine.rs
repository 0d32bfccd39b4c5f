//! Affine expressions, maps and integer sets.

/// An expression over the dimensions and symbols of a map or set.
///
/// It is kept as written, unsimplified. `a - b` is `a + b * -1`, and `-a` is `a * -1`.
/// The parser bounds its depth, so it is safe to recurse over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AffineExpr {
    /// The dimension at this position.
    Dim(u32),
    /// The symbol at this position.
    Symbol(u32),
    /// A number.
    Constant(i64),
    /// An operator and its left and right operands.
    Binary(AffineOp, Box<AffineExpr>, Box<AffineExpr>),
}

/// An operator of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`: the remainder of `floordiv`.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

impl AffineExpr {
    /// `lhs op rhs`.
    pub fn binary(op: AffineOp, lhs: Self, rhs: Self) -> Self {
        Self::Binary(op, Box::new(lhs), Box::new(rhs))
    }

    /// `-self`.
    pub fn negated(self) -> Self {
        match self {
            Self::Constant(number) if number != i64::MIN => Self::Constant(-number),
            other => Self::binary(AffineOp::Mul, other, Self::Constant(-1)),
        }
    }

    /// Whether the expression names no dimension.
    pub fn is_symbolic(&self) -> bool {
        match self {
            Self::Dim(_) => false,
            Self::Symbol(_) | Self::Constant(_) => true,
            Self::Binary(_, lhs, rhs) => rhs.is_symbolic() && lhs.is_symbolic(),
        }
    }
}

/// `affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AffineMap {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// One expression for each result.
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    /// Whether the map returns its dimensions unchanged.
    pub fn is_identity(&self) -> bool {
        self.results.len() == self.dims as usize
            && (0..).zip(&self.results).all(|(dim, result)| *result == AffineExpr::Dim(dim))
    }
}

/// `affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 == 0)>`
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    /// The number of dimensions.
    pub dims: u32,
    /// The number of symbols.
    pub symbols: u32,
    /// A point is in the set when all of these hold.
    pub constraints: Vec<Constraint>,
}

/// One condition of an [`IntegerSet`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    /// `expr == 0`
    Zero(AffineExpr),
    /// `expr >= 0`
    NonNegative(AffineExpr),
}
