//! Means and their uncertainty.

/// A running mean and variance, by Welford's method, which stays accurate over billions of values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    count: u64,
    mean: f64,
    squares: f64,
}

impl Estimate {
    #[doc(hidden)]
    #[inline]
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let surprise = value - self.mean;
        self.mean += surprise / self.count as f64;
        self.squares += surprise * (value - self.mean);
    }

    pub(super) fn negated(self) -> Self {
        // Unlike a minus sign, this leaves 0 as 0.
        Self { mean: 0.0 - self.mean, ..self }
    }

    /// The mean; 0 when there were no games.
    pub const fn mean(&self) -> f64 {
        self.mean
    }

    /// The standard error of the mean, which takes two games or more.
    pub fn std_error(&self) -> Option<f64> {
        let count = self.count as f64;
        (self.count > 1).then(|| (self.squares / (count - 1.0) / count).sqrt())
    }

    /// Half the width of the mean's 95% interval, by Student's t.
    pub fn margin(&self) -> Option<f64> {
        self.std_error().map(|error| error * t_quantile(self.count - 1))
    }

    /// Whether the 95% interval leaves out zero. If a difference does not, it is too close to call.
    pub fn is_clear_of_zero(&self) -> bool {
        self.margin().is_some_and(|margin| self.mean.abs() > margin)
    }
}

/// The 97.5% point of Student's t. The series in 1/freedom is within 0.2% from 3 on.
fn t_quantile(freedom: u64) -> f64 {
    match freedom {
        1 => 12.706,
        2 => 4.303,
        _ => [1.590, 2.556, 2.822, 2.372, 1.959_964].iter().fold(0.0, |sum, term| sum / freedom as f64 + term),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_sample_matches_the_textbook() {
        let mut estimate = Estimate::default();
        estimate.add(2.0);
        assert_eq!((estimate.std_error(), estimate.is_clear_of_zero()), (None, false));
        [4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter().for_each(|value| estimate.add(value));
        let error = (32.0 / 7.0 / 8.0f64).sqrt();
        assert!((estimate.mean() - 5.0).abs() < 1e-12 && (estimate.std_error().unwrap() - error).abs() < 1e-12);
        assert!((estimate.margin().unwrap() / error - 2.3646).abs() < 1e-3);
    }
}
