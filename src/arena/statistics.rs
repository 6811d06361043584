//! Means and their uncertainty.

/// The mean of a series of results, with its uncertainty.
///
/// The mean and the variance are updated by Welford's method, which stays accurate over billions of values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    count: u64,
    mean: f64,
    /// The sum of the squared distances of the values from their mean.
    squared_deviations: f64,
}

impl Estimate {
    /// Adds one value to the series, and updates the mean and the variance.
    #[doc(hidden)]
    #[inline]
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let deviation_from_old_mean = value - self.mean;
        self.mean += deviation_from_old_mean / self.count as f64;
        self.squared_deviations += deviation_from_old_mean * (value - self.mean);
    }

    /// An estimate whose mean has the opposite sign, with the same uncertainty.
    pub(super) fn negated(self) -> Self {
        // A plain minus sign would turn 0 into -0, which is printed with its sign.
        Self { mean: 0.0 - self.mean, ..self }
    }

    /// The mean of the results, or 0 if there were no games.
    pub const fn mean(&self) -> f64 {
        self.mean
    }

    /// The standard error of the mean, or `None` if there were fewer than two games.
    pub fn std_error(&self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        let count = self.count as f64;
        let variance = self.squared_deviations / (count - 1.0);
        Some((variance / count).sqrt())
    }

    /// Half the width of the mean's 95% confidence interval, by Student's t, or `None` with fewer than two games.
    pub fn margin(&self) -> Option<f64> {
        self.std_error().map(|error| error * critical_t_value(self.count - 1))
    }

    /// Whether zero lies outside the mean's 95% confidence interval. If this is false for the difference between two
    /// players, they are too close to call.
    pub fn is_clear_of_zero(&self) -> bool {
        self.margin().is_some_and(|margin| self.mean.abs() > margin)
    }
}

/// How many standard errors a 95% confidence interval reaches on each side of the mean. This is the 97.5% quantile of
/// Student's t distribution.
fn critical_t_value(degrees_of_freedom: u64) -> f64 {
    /// The coefficients of a polynomial in `1 / degrees_of_freedom`, from the highest power down. The polynomial is
    /// within 0.2% of the true value for 3 or more degrees of freedom.
    const COEFFICIENTS: [f64; 5] = [1.590, 2.556, 2.822, 2.372, 1.959_964];

    match degrees_of_freedom {
        1 => 12.706,
        2 => 4.303,
        _ => COEFFICIENTS.iter().fold(0.0, |sum, coefficient| sum / degrees_of_freedom as f64 + coefficient),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_sample_matches_the_textbook() {
        let mut estimate = Estimate::default();
        estimate.add(2.0);
        assert_eq!(estimate.std_error(), None);
        assert!(!estimate.is_clear_of_zero());

        for value in [4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0] {
            estimate.add(value);
        }
        let std_error = (32.0 / 7.0 / 8.0f64).sqrt();
        assert!((estimate.mean() - 5.0).abs() < 1e-12);
        assert!((estimate.std_error().unwrap() - std_error).abs() < 1e-12);
        assert!((estimate.margin().unwrap() / std_error - 2.3646).abs() < 1e-3);
    }
}
