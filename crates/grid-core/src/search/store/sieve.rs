//! Keeps some items and drops others, where a branch would be mispredicted half of the time.

/// Pushes the item if it is wanted, without a branch.
#[inline]
pub(crate) fn push_if<T>(items: &mut Vec<T>, item: T, is_wanted: bool) {
    let length = items.len() + usize::from(is_wanted);
    items.push(item);
    items.truncate(length);
}
