use std::ops::AddAssign;

use grid_core::BigUint;

/// An exact count that allocates only once it outgrows a word.
#[derive(Clone, Debug)]
pub(crate) enum BigCount {
    Small(u64),
    Large(Box<BigUint>),
}

impl BigCount {
    /// The bytes that it holds on the heap.
    pub(crate) fn heap_bytes(&self) -> usize {
        match self {
            Self::Small(_) => 0,
            Self::Large(count) => 64 + count.bits() as usize / 8,
        }
    }
}

impl AddAssign<&Self> for BigCount {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        match (&mut *self, other) {
            (Self::Small(a), &Self::Small(b)) => match a.checked_add(b) {
                Some(sum) => *a = sum,
                None => *self = Self::Large(Box::new(BigUint::from(*a) + b)),
            },
            (Self::Small(a), Self::Large(b)) => *self = Self::Large(Box::new(&**b + *a)),
            (Self::Large(a), &Self::Small(b)) => **a += b,
            (Self::Large(a), Self::Large(b)) => **a += &**b,
        }
    }
}

impl From<BigCount> for BigUint {
    fn from(tally: BigCount) -> Self {
        match tally {
            BigCount::Small(count) => count.into(),
            BigCount::Large(count) => *count,
        }
    }
}
