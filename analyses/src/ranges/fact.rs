//! The public fact of the range analysis, which picks the kind of word by the width.

use std::borrow::Cow;

use num_bigint::BigInt;
use regionflow_framework::{Bounds, Int, Lattice, ValueType};
use smallvec::SmallVec;

use super::bits::Bits;
use super::product::Product;
use super::progression::Progression;
use super::word::{Number, Word};

/// What is known about an integer: signed and unsigned bounds, known bits and a congruence.
///
/// For a value of any other type nothing is known, and the queries answer `None` or `false`.
///
/// ```
/// use regionflow_analyses::IntRange;
/// use regionflow_framework::{Int, Lattice};
///
/// let mut fact = IntRange::from(&Int::from_i64(32, 1));
/// fact.join(&IntRange::from(&Int::from_i64(32, 7)));
/// fact.join(&IntRange::from(&Int::from_i64(32, 10)));
/// assert_eq!(fact.to_string(), "[1, 10] step 3");
/// assert!(fact.fits_unsigned(4) && !fact.contains(&Int::from_i64(32, 5)));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct IntRange(pub(super) Repr);

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Repr {
    NotInteger,
    Inline(Product<i64>),
    Wide(Box<Product<BigInt>>),
}

use Repr::{Inline, NotInteger, Wide};

/// The bits that all the values of a fact agree on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KnownBits {
    /// The bits that are always clear.
    pub zeros: Int,
    /// The bits that are always set.
    pub ones: Int,
}

/// Every value of a fact, read as signed, is `residue` plus a multiple of `stride`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Congruence {
    /// Unsigned. It is zero for a constant, and one when nothing is known.
    pub stride: Int,
    /// Unsigned and below the stride, or the constant itself.
    pub residue: Int,
}

/// Evaluates `$body` with the product in `$fact`, whichever its kind of word, or else `$otherwise`.
macro_rules! with_product {
    ($fact:expr, |$product:ident| $body:expr, $otherwise:expr) => {
        match &$fact.0 {
            Inline($product) => $body,
            Wide($product) => $body,
            NotInteger => $otherwise,
        }
    };
}

/// Calls a function that is generic over the word with the kind that holds `$width` bits.
macro_rules! for_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        if $width <= i64::BITS {
            $function::<i64>($($argument),*)
        } else {
            $function::<num_bigint::BigInt>($($argument),*)
        }
    };
}

pub(super) use for_width;

/// A word whose products can be put into an [`IntRange`] and taken out again.
pub(super) trait Stored: Word {
    /// The product in `fact`, unless it is no integer or too wide.
    fn load(fact: &IntRange) -> Option<Cow<'_, Product<Self>>>;
    fn store(product: Product<Self>) -> IntRange;
}

impl Stored for i64 {
    #[inline]
    fn load(fact: &IntRange) -> Option<Cow<'_, Product<i64>>> {
        if let Inline(product) = &fact.0 { Some(Cow::Borrowed(product)) } else { None }
    }

    #[inline]
    fn store(product: Product<i64>) -> IntRange {
        IntRange(Inline(product))
    }
}

impl Stored for BigInt {
    fn load(fact: &IntRange) -> Option<Cow<'_, Product<BigInt>>> {
        match &fact.0 {
            Inline(product) => Some(Cow::Owned(product.convert(|word| BigInt::of(*word)))),
            Wide(product) => Some(Cow::Borrowed(product)),
            NotInteger => None,
        }
    }

    fn store(product: Product<BigInt>) -> IntRange {
        if product.width > i64::BITS {
            return IntRange(Wide(Box::new(product)));
        }
        IntRange(Inline(product.convert(|word| i64::try_from(word).expect("64 bits fit a word"))))
    }
}

impl IntRange {
    /// Every value of this type.
    #[inline]
    pub fn unknown(ty: ValueType) -> Self {
        #[inline]
        fn full<W: Stored>(width: u32) -> IntRange {
            W::store(Product::full(width))
        }
        ty.width().map_or(Self(NotInteger), |width| for_width!(width, full(width)))
    }

    /// The integers within `bounds`, if there are any and the four ends have one width.
    pub fn within(bounds: &Bounds) -> Option<Self> {
        fn within<W: Stored>(bounds: &Bounds) -> Option<IntRange> {
            Product::within(bounds).map(W::store)
        }
        let width = bounds.smin.width();
        let agree =
            [&bounds.smax, &bounds.umin, &bounds.umax].iter().all(|end| end.width() == width);
        agree.then(|| for_width!(width, within(bounds)))?
    }

    /// The integers that have these bits, if there are any and the masks have one width.
    pub fn with_known_bits(known: &KnownBits) -> Option<Self> {
        fn with_bits<W: Stored>(known: &KnownBits) -> Option<IntRange> {
            let bits =
                Bits::new(&W::from_int(&known.ones), W::from_int(&!&(&known.zeros | &known.ones)));
            Product::full(known.ones.width()).with_bits(&bits).map(W::store)
        }
        let width = known.ones.width();
        let possible = known.zeros.width() == width && (&known.zeros & &known.ones).is_zero();
        possible.then(|| for_width!(width, with_bits(known)))?
    }

    /// The integers that have this congruence, if its two numbers have one width.
    pub fn with_congruence(congruence: &Congruence) -> Option<Self> {
        fn congruent<W: Stored>(Congruence { stride, residue }: &Congruence) -> Option<IntRange> {
            let width = stride.width();
            let unsigned = |value| W::from_int(value).exact().and(&Number::low_bits(width));
            let (min, max) = (Number::signed_min(width), Number::signed_max(width));
            let values = Progression::aligned(&min, &max, &unsigned(residue), &unsigned(stride));
            Product::wrapping(width, values).map(W::store)
        }
        match congruence.stride.width() {
            width if width != congruence.residue.width() => None,
            _ if congruence.stride.is_zero() => Some(Self::from(&congruence.residue)),
            width => for_width!(width, congruent(congruence)),
        }
    }

    /// The number of bits.
    #[inline]
    pub fn width(&self) -> Option<u32> {
        with_product!(self, |product| Some(product.width), None)
    }

    /// Whether it allows every value of its type.
    pub fn is_unknown(&self) -> bool {
        with_product!(self, |product| product.is_full(), true)
    }

    /// The only value that it allows.
    #[inline]
    pub fn constant(&self) -> Option<Int> {
        with_product!(self, |product| Some(product.as_constant()?.to_int(product.width)), None)
    }

    /// The signed and the unsigned bounds.
    pub fn bounds(&self) -> Option<Bounds> {
        with_product!(
            self,
            |product| Some(Bounds {
                smin: product.first().low.to_int(product.width),
                smax: product.last().high.to_int(product.width),
                umin: product.last().low.to_int(product.width),
                umax: product.first().high.to_int(product.width),
            }),
            None
        )
    }

    /// The bits that are known.
    pub fn known_bits(&self) -> Option<KnownBits> {
        with_product!(
            self,
            |product| Some(KnownBits {
                zeros: product.bits.not().ones.to_int(product.width),
                ones: product.bits.ones.to_int(product.width),
            }),
            None
        )
    }

    /// The stride and the residue.
    pub fn congruence(&self) -> Option<Congruence> {
        fn of<W: Word>(product: &Product<W>) -> Congruence {
            let Progression { low, stride, .. } = product.signed();
            let residue = if stride.is(0) { low } else { low.modulo(&stride) };
            let int = |number| W::from_exact(number).to_int(product.width);
            Congruence { stride: int(&stride), residue: int(&residue) }
        }
        with_product!(self, |product| Some(of(product)), None)
    }

    /// Whether it allows `value`, which must have its width for that.
    pub fn contains(&self, value: &Int) -> bool {
        with_product!(
            self,
            |product| product.width == value.width() && product.contains(&Word::from_int(value)),
            false
        )
    }

    /// Whether the sign bit is always clear.
    pub fn is_non_negative(&self) -> bool {
        with_product!(self, |product| product.negative.is_empty(), false)
    }

    /// Whether truncating to `width` bits keeps every signed value.
    pub fn fits_signed(&self, width: u32) -> bool {
        with_product!(self, |product| product.fits_signed(width), false)
    }

    /// Whether truncating to `width` bits keeps every unsigned value.
    pub fn fits_unsigned(&self, width: u32) -> bool {
        with_product!(self, |product| product.fits_unsigned(width), false)
    }

    /// The values that both facts allow, or `None` if there are found to be none.
    pub fn meet(&self, other: &Self) -> Option<Self> {
        match (&self.0, &other.0) {
            (Inline(a), Inline(b)) if a.width == b.width => a.meet(b).map(i64::store),
            (Wide(a), Wide(b)) if a.width == b.width => a.meet(b).map(BigInt::store),
            _ => Some(self.clone()),
        }
    }

    /// Forgets everything, as when a value is merged with one of another type.
    fn forget(&mut self) -> bool {
        let changed = !self.is_unknown();
        *self = Self::unknown(self.width().map_or(ValueType::Other, ValueType::Int));
        changed
    }
}

impl From<&Int> for IntRange {
    #[inline]
    fn from(value: &Int) -> Self {
        #[inline]
        fn constant<W: Stored>(value: &Int) -> IntRange {
            W::store(Product::constant(value.width(), W::from_int(value)))
        }
        for_width!(value.width(), constant(value))
    }
}

impl Lattice for IntRange {
    #[inline]
    fn join(&mut self, other: &Self) -> bool {
        match (&mut self.0, &other.0) {
            (Inline(a), Inline(b)) if a.width == b.width => a.join(b),
            (Wide(a), Wide(b)) if a.width == b.width => a.join(b),
            _ => self.forget(),
        }
    }

    fn widen(&mut self, other: &Self, thresholds: &[&Self]) -> bool {
        fn widen<W: Stored>(old: &mut Product<W>, new: &Product<W>, stops: &[&IntRange]) -> bool {
            // A threshold may have another width, when the loop compares through a cast.
            let stops: SmallVec<[_; 8]> = stops.iter().filter_map(|stop| W::load(stop)).collect();
            old.widen(new, &stops.iter().map(|stop| &**stop).collect::<SmallVec<[_; 8]>>())
        }
        match (&mut self.0, &other.0) {
            (Inline(a), Inline(b)) if a.width == b.width => !a.covers(b) && widen(a, b, thresholds),
            (Wide(a), Wide(b)) if a.width == b.width => widen(a, b, thresholds),
            _ => self.forget(),
        }
    }

    #[inline]
    fn covers(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Inline(a), Inline(b)) if a.width == b.width => a.covers(b),
            (Wide(a), Wide(b)) if a.width == b.width => a.covers(b),
            _ => self.is_unknown(),
        }
    }
}
