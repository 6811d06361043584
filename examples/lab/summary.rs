//! Putting measurements into words.

use std::time::Instant;

/// The mean and its standard error.
pub fn mean(values: impl IntoIterator<Item = f64>) -> String {
    let values: Vec<_> = values.into_iter().collect();
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    format!("{mean:.4} (standard error {:.4})", (variance / count).sqrt())
}

/// Times `job` on each input, one at a time.
pub fn timings<T, R>(inputs: &[T], job: impl Fn(&T) -> R) -> String {
    let time = |input| {
        let started = Instant::now();
        std::hint::black_box(job(input));
        started.elapsed()
    };
    let mut times: Vec<_> = inputs.iter().map(time).collect();
    times.sort();
    let [median, slow, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("{} hints: median {median:.1?}, 99% within {slow:.1?}, slowest {slowest:.1?}", times.len())
}
