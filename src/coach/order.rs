//! Sorting by a number.

/// Equal items keep their order.
///
/// The standard sort is compiled afresh for each type and key, at over a kilobyte of the static site's download
/// each time. This sorts the items' places instead, so it is compiled once.
pub(crate) fn sort_highest_first<T: Clone>(items: &mut [T], key: impl Fn(&T) -> f64) {
    let (places, unsorted) = (places_by(items.iter().map(key).collect()), items.to_vec());
    for (item, place) in items.iter_mut().zip(places) {
        item.clone_from(&unsorted[place]);
    }
}

fn places_by(keys: Vec<f64>) -> Vec<usize> {
    let mut places: Vec<_> = (0..keys.len()).collect();
    places.sort_unstable_by(|&a, &b| keys[b].total_cmp(&keys[a]).then(a.cmp(&b)));
    places
}
