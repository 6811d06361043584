//! Charts, drawn in SVG. Series differ in dash or pattern as well as colour.

use std::ops::Range;

use maud::{Markup, html};

/// The room for one character of a label, at the largest size that the style sheet gives it.
const CHARACTER: f64 = 11.5;
const RIGHT: f64 = 462.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 205.0;
/// A longer line is thinned to about this many points.
const MOST_POINTS: usize = 400;

/// A stretch along the bottom that can be clicked.
pub struct Stop {
    pub span: Range<usize>,
    pub link: String,
    pub current: bool,
}

/// Up to three named lines, whose first points are numbered `first` along the bottom.
pub struct Lines<'a> {
    pub description: &'a str,
    pub along: &'a str,
    pub first: usize,
    pub series: &'a [(String, Vec<f64>)],
}

/// Where values go on the page.
struct Scale {
    /// Where the plot starts, which depends on how long the labels are.
    left: f64,
    last_x: f64,
    low: f64,
    high: f64,
    tick: f64,
}

impl Scale {
    fn new(last_x: usize, values: impl Iterator<Item = f64> + Clone) -> Self {
        let (low, high) = (values.clone().reduce(f64::min).unwrap_or(0.0), values.reduce(f64::max).unwrap_or(0.0));
        let tick = round_step((high - low) / 5.0);
        let low = (low / tick).floor() * tick;
        let high = ((high / tick).ceil() * tick).max(low + tick);
        let label = [low, high].map(|end| (end as i64).to_string().len()).into_iter().max().unwrap_or(0);
        Self { left: 10.0 + CHARACTER * label as f64, last_x: last_x.max(1) as f64, low, high, tick }
    }

    fn x(&self, x: f64) -> f64 {
        (self.left + (RIGHT - self.left) * x / self.last_x).round()
    }

    fn y(&self, value: f64) -> f64 {
        (10.0 * (BOTTOM - (BOTTOM - TOP) * (value - self.low) / (self.high - self.low))).round() / 10.0
    }

    /// The grid and the labels around `marks`. `label` names a place along the bottom.
    fn frame(
        &self,
        description: &str,
        label: impl Fn(usize) -> Option<(f64, usize)>,
        marks: Markup,
        stops: &[Stop],
    ) -> Markup {
        let levels =
            (0..=((self.high - self.low) / self.tick).round() as u32).map(|n| self.low + self.tick * f64::from(n));
        html! {
            svg .chart viewBox="0 0 484 230" role="group" aria-label=(description) {
                @for level in levels {
                    line .rule.zero[level == 0.0] x1=(self.left) x2=(RIGHT) y1=(self.y(level)) y2=(self.y(level)) {}
                    text x=(self.left - 6.0) y=(self.y(level) + 4.0) text-anchor="end" { (level as i64) }
                }
                @for (x, number) in (0..=self.last_x as usize).step_by(round_step(self.last_x / 6.0) as usize).filter_map(label) {
                    text x=(self.x(x)) y=(BOTTOM + 20.0) text-anchor="middle" { (number) }
                }
                (marks)
                // The list of moves does the same for the keyboard and for screen readers.
                @for Stop { span, link, current } in stops {
                    @let [left, right] = [span.start, span.end].map(|x| self.x(x as f64));
                    a .stop.current[*current] href=(link) data-swap tabindex="-1" aria-hidden="true" {
                        rect x=(left) width=(right - left) y=(TOP) height=(BOTTOM - TOP) {}
                    }
                }
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `wanted`.
fn round_step(wanted: f64) -> f64 {
    let power = 10f64.powf(wanted.max(1.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|step| step * power).find(|&step| step >= wanted).unwrap_or(10.0 * power)
}

/// At each of `values`, the mean of up to `window` that end there.
pub fn running_mean(values: &[f64], window: usize) -> Vec<f64> {
    let windows = (1..=values.len()).map(|end| &values[end.saturating_sub(window)..end]);
    windows.map(|window| window.iter().sum::<f64>() / window.len() as f64).collect()
}

pub fn lines(&Lines { description, along, first, series }: &Lines<'_>, stops: &[Stop]) -> Markup {
    let last = series.iter().map(|line| line.1.len()).max().unwrap_or(0).saturating_sub(1);
    let scale = Scale::new(last, series.iter().flat_map(|line| line.1.iter().copied()));
    let points = |values: &[f64]| {
        let kept = values.iter().enumerate().filter(|&(x, _)| x % (1 + last / MOST_POINTS) == 0 || x == last);
        kept.map(|(x, &value)| format!("{},{} ", scale.x(x as f64), scale.y(value))).collect::<String>()
    };
    let marks = html! {
        @for (index, (_, values)) in series.iter().enumerate().rev() {
            polyline class={ "series s" (index) } points=(points(values)) {}
            @if let Some(&end) = values.last() { circle class={ "end s" (index) } cx=(scale.x(last as f64)) cy=(scale.y(end)) r="3.5" {} }
        }
    };
    html! {
        (scale.frame(description, |x| Some((x as f64, x + first)), marks, stops))
        p .legend {
            @for (index, (name, _)) in series.iter().enumerate() {
                span { svg viewBox="0 0 30 10" aria-hidden="true" { line class={ "series s" (index) } x1="0" x2="30" y1="5" y2="5" {} } (name) }
            }
            span .along { "by " (along) }
        }
    }
}

/// The expected score from `start`, moved at each turn first by luck and then by what the move cost.
pub fn waterfall(start: f64, turns: &[(f64, f64)], stops: &[Stop]) -> Markup {
    let levels = turns.iter().scan(start, |level, &(luck, cost)| {
        let before = std::mem::replace(level, *level + luck - cost);
        Some([before, before + luck, *level])
    });
    let scale = Scale::new(turns.len(), levels.clone().flatten());
    let bar = |class: &str, [left, right]: [f64; 2], [from, to]: [f64; 2]| {
        html! {
            rect class=(class) x=(scale.x(left)) width=(scale.x(right) - scale.x(left)) y=(scale.y(from.max(to)))
                height=(format!("{:.1}", (scale.y(from) - scale.y(to)).abs())) {}
        }
    };
    let marks = html! {
        defs {
            pattern #stripes width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" { rect width="2.4" height="4" {} }
        }
        @for ([before, drawn, after], x) in levels.zip((0..).map(f64::from)) {
            (bar("luck", [x + 0.1, x + 0.5], [before, drawn]))
            (bar("cost", [x + 0.5, x + 0.9], [drawn, after]))
            polyline .path points={
                (scale.x(x)) "," (scale.y(before)) " " (scale.x(x + 0.1)) "," (scale.y(before)) " " (scale.x(x + 0.1)) "," (scale.y(drawn)) " "
                (scale.x(x + 0.5)) "," (scale.y(drawn)) " " (scale.x(x + 0.5)) "," (scale.y(after)) " " (scale.x(x + 1.0)) "," (scale.y(after))
            } {}
        }
    };
    html! {
        (scale.frame("The expected score after each card and each move", |x| (x > 0).then_some((x as f64 - 0.5, x)), marks, stops))
        p .legend {
            @for (class, name) in [("luck", "Luck of the card"), ("cost", "Cost of the move")] {
                span { svg viewBox="0 0 30 10" aria-hidden="true" { rect class=(class) x="8" width="20" height="10" {} } (name) }
            }
            span .along { "by move" }
        }
    }
}
