//! Charts, drawn in SVG. The series of a chart differ in dash or pattern as well as in colour.

use std::ops::Range;

use maud::{Markup, html};

// The lengths below are in the units of the chart's `viewBox`, which is 484 wide and 230 high.
const PLOT_RIGHT: f64 = 462.0;
const PLOT_TOP: f64 = 10.0;
const PLOT_BOTTOM: f64 = 205.0;
/// The space to the left of the plot, not counting the labels.
const LEFT_MARGIN: f64 = 10.0;
/// The width of one character of a label, at the largest size that the style sheet gives it.
const CHARACTER_WIDTH: f64 = 11.5;
/// How far to the left of the plot the labels of the vertical axis end.
const Y_LABEL_GAP: f64 = 6.0;
/// How far below its grid line a label's baseline is, so that the label looks centred on the line.
const Y_LABEL_DROP: f64 = 4.0;
const X_LABEL_BASELINE: f64 = PLOT_BOTTOM + 20.0;

/// About how many steps the labels divide the horizontal axis into.
const X_STEPS: f64 = 6.0;
/// About how many steps the grid lines divide the vertical axis into.
const Y_STEPS: f64 = 5.0;
/// A longer line is thinned to about this many points.
const MAX_POINTS: usize = 400;

/// A vertical strip of a chart that can be clicked.
pub struct ChartLink {
    /// The part of the horizontal axis that the strip covers.
    pub x_range: Range<usize>,
    pub address: String,
    /// Whether the strip is highlighted, because the page is showing what it stands for.
    pub is_current: bool,
}

/// One line of a chart.
pub struct Series {
    pub name: String,
    pub values: Vec<f64>,
}

/// A chart of up to three lines.
pub struct LineChart<'a> {
    /// What the chart shows, for screen readers.
    pub description: &'a str,
    /// What the horizontal axis counts, such as `game`.
    pub x_unit: &'a str,
    /// The number of the first point on the horizontal axis.
    pub first_x: usize,
    pub series: &'a [Series],
}

/// How one turn of solitaire changed the expected score.
pub struct ScoreChange {
    /// How much the card raised the expected score. A bad card has negative luck.
    pub luck: f64,
    /// How much the move lowered the expected score.
    pub cost: f64,
}

/// A number to write under a chart.
struct AxisLabel {
    /// Where on the horizontal axis the number goes.
    x: f64,
    number: usize,
}

/// The ranges of a chart's two axes, which decide where each value is drawn.
struct Axes {
    /// Where the plot starts. This depends on how long the labels on the left are.
    plot_left: f64,
    max_x: f64,
    min_y: f64,
    max_y: f64,
    /// The difference in value between two neighbouring grid lines.
    y_step: f64,
}

impl Axes {
    /// Chooses axes that run from 0 to `max_x`, and between two round numbers that enclose all the `values`.
    fn new(max_x: usize, values: &[f64]) -> Self {
        let lowest = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let highest = values.iter().copied().reduce(f64::max).unwrap_or(0.0);
        let y_step = round_up_step((highest - lowest) / Y_STEPS);
        let min_y = (lowest / y_step).floor() * y_step;
        let max_y = ((highest / y_step).ceil() * y_step).max(min_y + y_step);
        let label_length = |value: f64| (value as i64).to_string().len();
        let longest_label = label_length(min_y).max(label_length(max_y));
        let plot_left = LEFT_MARGIN + CHARACTER_WIDTH * longest_label as f64;
        Self { plot_left, max_x: max_x.max(1) as f64, min_y, max_y, y_step }
    }

    /// The SVG x coordinate of a position on the horizontal axis, rounded to a whole number.
    fn svg_x(&self, x: f64) -> f64 {
        (self.plot_left + (PLOT_RIGHT - self.plot_left) * x / self.max_x).round()
    }

    /// The SVG y coordinate of a value, rounded to one decimal place.
    fn svg_y(&self, value: f64) -> f64 {
        let y = PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * (value - self.min_y) / (self.max_y - self.min_y);
        (10.0 * y).round() / 10.0
    }

    /// Draws a whole SVG chart: the grid lines and labels, then the `data`, and the clickable `links` on top.
    ///
    /// `x_label` gives the label, if any, for a position on the horizontal axis.
    fn draw_chart(
        &self,
        description: &str,
        x_label: impl Fn(usize) -> Option<AxisLabel>,
        data: Markup,
        links: &[ChartLink],
    ) -> Markup {
        let y_steps = ((self.max_y - self.min_y) / self.y_step).round() as u32;
        let x_step = round_up_step(self.max_x / X_STEPS) as usize;
        html! {
            svg .chart viewBox="0 0 484 230" role="group" aria-label=(description) {
                @for step in 0..=y_steps {
                    @let value = self.min_y + self.y_step * f64::from(step);
                    @let y = self.svg_y(value);
                    line .rule.zero[value == 0.0] x1=(self.plot_left) x2=(PLOT_RIGHT) y1=(y) y2=(y) {}
                    text x=(self.plot_left - Y_LABEL_GAP) y=(y + Y_LABEL_DROP) text-anchor="end" { (value as i64) }
                }
                @for label in (0..=self.max_x as usize).step_by(x_step).filter_map(x_label) {
                    text x=(self.svg_x(label.x)) y=(X_LABEL_BASELINE) text-anchor="middle" { (label.number) }
                }
                (data)
                // The keyboard and screen readers skip these links, because the list of moves leads to the same pages.
                @for link in links {
                    @let left = self.svg_x(link.x_range.start as f64);
                    @let right = self.svg_x(link.x_range.end as f64);
                    a .stop.current[link.is_current] href=(link.address) data-swap tabindex="-1" aria-hidden="true" {
                        rect x=(left) width=(right - left) y=(PLOT_TOP) height=(PLOT_BOTTOM - PLOT_TOP) {}
                    }
                }
            }
        }
    }

    /// Draws a rectangle over `x_range` on the horizontal axis, between two values in either order.
    fn draw_bar(&self, class: &str, x_range: Range<f64>, from_value: f64, to_value: f64) -> Markup {
        let left = self.svg_x(x_range.start);
        let width = self.svg_x(x_range.end) - left;
        let top = self.svg_y(from_value.max(to_value));
        let height = (self.svg_y(from_value) - self.svg_y(to_value)).abs();
        html! { rect class=(class) x=(left) width=(width) y=(top) height=(format!("{height:.1}")) {} }
    }
}

/// Rounds the step between an axis's labels up to the next of 1, 2, 5, 10, 20, 50 and so on.
fn round_up_step(step: f64) -> f64 {
    let power_of_ten = 10f64.powf(step.max(1.0).log10().floor());
    for factor in [1.0, 2.0, 5.0] {
        if factor * power_of_ten >= step {
            return factor * power_of_ten;
        }
    }
    10.0 * power_of_ten
}

/// For each of `values`, the mean of the last `window` values up to and including it. The first means cover fewer.
pub fn running_mean(values: &[f64], window: usize) -> Vec<f64> {
    let mut means = Vec::new();
    for end in 1..=values.len() {
        let latest = &values[end.saturating_sub(window)..end];
        means.push(latest.iter().sum::<f64>() / latest.len() as f64);
    }
    means
}

impl LineChart<'_> {
    /// Draws the line chart and its legend, with `links` as clickable strips.
    pub fn render(&self, links: &[ChartLink]) -> Markup {
        let mut all_values = Vec::new();
        let mut max_x = 0;
        for series in self.series {
            all_values.extend_from_slice(&series.values);
            max_x = max_x.max(series.values.len().saturating_sub(1));
        }
        let axes = Axes::new(max_x, &all_values);
        let lines = html! {
            // The first series is drawn last, so that it is on top.
            @for (index, series) in self.series.iter().enumerate().rev() {
                polyline class={ "series s" (index) } points=(polyline_points(&axes, &series.values, max_x)) {}
                @if let Some(&last_value) = series.values.last() {
                    circle class={ "end s" (index) } cx=(axes.svg_x(max_x as f64)) cy=(axes.svg_y(last_value)) r="3.5" {}
                }
            }
        };
        let x_label = |x| Some(AxisLabel { x: x as f64, number: x + self.first_x });
        html! {
            (axes.draw_chart(self.description, x_label, lines, links))
            p .legend {
                @for (index, series) in self.series.iter().enumerate() {
                    span {
                        svg viewBox="0 0 30 10" aria-hidden="true" {
                            line class={ "series s" (index) } x1="0" x2="30" y1="5" y2="5" {}
                        }
                        (series.name)
                    }
                }
                span .along { "by " (self.x_unit) }
            }
        }
    }
}

/// The `points` attribute of an SVG line through `values`. A long line skips points, but never the last, at `max_x`.
fn polyline_points(axes: &Axes, values: &[f64], max_x: usize) -> String {
    let stride = 1 + max_x / MAX_POINTS;
    let mut points = String::new();
    for (x, &value) in values.iter().enumerate() {
        if x % stride == 0 || x == max_x {
            points += &format!("{},{} ", axes.svg_x(x as f64), axes.svg_y(value));
        }
    }
    points
}

/// The expected score at the three moments of one turn of solitaire.
struct TurnScores {
    before_card: f64,
    after_card: f64,
    after_move: f64,
}

/// Draws a waterfall chart of the expected score, with its legend.
///
/// The score begins at `start`. Each turn has two bars: one for the luck of the card, and one for the cost of the move.
pub fn waterfall(start: f64, changes: &[ScoreChange], links: &[ChartLink]) -> Markup {
    let mut turns = Vec::new();
    let mut all_values = Vec::new();
    let mut before_card = start;
    for change in changes {
        let after_card = before_card + change.luck;
        let after_move = after_card - change.cost;
        turns.push(TurnScores { before_card, after_card, after_move });
        all_values.extend_from_slice(&[before_card, after_card, after_move]);
        before_card = after_move;
    }
    let axes = Axes::new(turns.len(), &all_values);
    let bars = html! {
        defs {
            pattern #stripes width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" {
                rect width="2.4" height="4" {}
            }
        }
        @for (index, turn) in turns.iter().enumerate() { (waterfall_turn(&axes, index, turn)) }
    };
    // Move 1 covers the axis from 0 to 1, so its number goes at 0.5.
    let x_label = |x| (x > 0).then_some(AxisLabel { x: x as f64 - 0.5, number: x });
    html! {
        (axes.draw_chart("The expected score after each card and each move", x_label, bars, links))
        p .legend {
            @for (class, name) in [("luck", "Luck of the card"), ("cost", "Cost of the move")] {
                span {
                    svg viewBox="0 0 30 10" aria-hidden="true" { rect class=(class) x="8" width="20" height="10" {} }
                    (name)
                }
            }
            span .along { "by move" }
        }
    }
}

/// Draws the turn at `index` of a waterfall chart: its luck bar, its cost bar, and a line that follows the score.
fn waterfall_turn(axes: &Axes, index: usize, turn: &TurnScores) -> Markup {
    let turn_start = index as f64;
    let luck_start = turn_start + 0.1;
    let cost_start = turn_start + 0.5;
    let cost_end = turn_start + 0.9;
    let turn_end = turn_start + 1.0;
    let point = |x, value| html! { (axes.svg_x(x)) "," (axes.svg_y(value)) };
    html! {
        (axes.draw_bar("luck", luck_start..cost_start, turn.before_card, turn.after_card))
        (axes.draw_bar("cost", cost_start..cost_end, turn.after_card, turn.after_move))
        polyline .path points={
            (point(turn_start, turn.before_card)) " "
            (point(luck_start, turn.before_card)) " "
            (point(luck_start, turn.after_card)) " "
            (point(cost_start, turn.after_card)) " "
            (point(cost_start, turn.after_move)) " "
            (point(turn_end, turn.after_move))
        } {}
    }
}
