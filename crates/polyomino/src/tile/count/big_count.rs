//! An exact count that allocates only once it outgrows a word.

use std::ops::AddAssign;

use grid_core::BigUint;

#[derive(Clone, Debug)]
pub(super) enum BigCount {
    Small(u64),
    Large(Box<BigUint>),
}

impl BigCount {
    #[inline]
    pub(super) fn heap_bytes(&self) -> usize {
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
            (Self::Small(count), &Self::Small(more)) => match count.checked_add(more) {
                Some(sum) => *count = sum,
                None => *self = Self::Large(Box::new(BigUint::from(*count) + more)),
            },
            (Self::Small(count), Self::Large(more)) => {
                *self = Self::Large(Box::new(&**more + *count));
            }
            (Self::Large(count), &Self::Small(more)) => **count += more,
            (Self::Large(count), Self::Large(more)) => **count += &**more,
        }
    }
}

impl From<BigCount> for BigUint {
    fn from(count: BigCount) -> Self {
        match count {
            BigCount::Small(count) => count.into(),
            BigCount::Large(count) => *count,
        }
    }
}
