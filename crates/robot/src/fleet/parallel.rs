//! The one place where a fleet's work goes to other threads.

/// How many threads are worth giving work to.
pub(super) fn threads() -> usize {
    #[cfg(feature = "rayon")]
    return rayon::current_num_threads().min(8);
    #[cfg(not(feature = "rayon"))]
    1
}

/// Does a job for each item, on all threads where there are several.
pub(super) fn map_all<T: Send, U: Send>(
    items: Vec<T>,
    job: impl Fn(T) -> U + Send + Sync,
) -> Vec<U> {
    #[cfg(feature = "rayon")]
    if items.len() > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().map(job).collect();
    }
    items.into_iter().map(job).collect()
}
