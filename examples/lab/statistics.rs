//! Describing lists of measurements in one line of text.

use std::time::Instant;

/// Formats the mean of `values` and its standard error.
pub fn describe_mean(values: impl IntoIterator<Item = f64>) -> String {
    let values: Vec<_> = values.into_iter().collect();
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.4} (standard error {:.4})", (variance / count).sqrt())
}

/// Times `make_hint` on each of the `inputs`, one at a time, and formats the median, the 99th percentile and the
/// slowest time.
pub fn time_hints<T, R>(inputs: &[T], make_hint: impl Fn(&T) -> R) -> String {
    let mut times = Vec::new();
    for input in inputs {
        let started = Instant::now();
        std::hint::black_box(make_hint(input));
        times.push(started.elapsed());
    }
    times.sort();
    let [median, slow, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("{} hints: median {median:.1?}, 99% within {slow:.1?}, slowest {slowest:.1?}", times.len())
}
