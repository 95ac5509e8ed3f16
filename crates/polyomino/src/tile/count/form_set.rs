//! A set of forms whose operations take no branch.

use std::array;
use std::ops::BitAnd;

/// A bit for each form, in groups of 64.
#[derive(Clone, Copy)]
pub(super) struct FormSet<const GROUPS: usize>([u64; GROUPS]);

impl<const GROUPS: usize> FormSet<GROUPS> {
    pub(super) const EMPTY: Self = Self([0; GROUPS]);

    #[inline]
    pub(super) fn from_groups(group: impl FnMut(usize) -> u64) -> Self {
        Self(array::from_fn(group))
    }

    pub(super) fn insert(&mut self, form: usize) {
        self.0[form / 64] |= 1 << (form % 64);
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0.into_iter().fold(0, |any, group| any | group) == 0
    }

    /// The set itself, or else the empty one.
    #[inline]
    pub(super) fn only_if(self, condition: bool) -> Self {
        self & Self([u64::from(condition).wrapping_neg(); GROUPS])
    }

    /// The least form of a set that is not empty, and the others.
    #[inline]
    pub(super) fn split_first(mut self) -> (usize, Self) {
        let mut first = 0;
        // 1 up to the first group that has a form, and 0 after it.
        let mut is_ahead = 1;
        for group in &mut self.0 {
            let forms = *group;
            first += is_ahead * u64::from(forms.trailing_zeros());
            *group &= forms.wrapping_sub(is_ahead);
            is_ahead &= u64::from(forms == 0);
        }
        (first as usize, self)
    }
}

impl<const GROUPS: usize> BitAnd for FormSet<GROUPS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_groups(|group| self.0[group] & other.0[group])
    }
}
