//! Sorting by a numeric key, in a way that keeps the static site's download small.

/// Sorts `items` so that the highest `key` comes first. Items with equal keys keep their order.
///
/// The standard sort is compiled again for each type and key, which adds over a kilobyte to the static site's download
/// each time. This function sorts the items' indices instead, so the sort is compiled only once.
pub(crate) fn sort_highest_first<T: Clone>(items: &mut [T], key: impl Fn(&T) -> f64) {
    let indices = indices_highest_first(items.iter().map(key).collect());
    let unsorted = items.to_vec();
    for (item, index) in items.iter_mut().zip(indices) {
        item.clone_from(&unsorted[index]);
    }
}

/// The indices of `keys`, from that of the highest key to that of the lowest. Of equal keys, the earlier comes first.
fn indices_highest_first(keys: Vec<f64>) -> Vec<usize> {
    let mut indices: Vec<_> = (0..keys.len()).collect();
    indices.sort_unstable_by(|&a, &b| keys[b].total_cmp(&keys[a]).then(a.cmp(&b)));
    indices
}
