//! An axis's range, its ticks, and where a value lies along it.

/// An axis has about this many labels at most.
const MOST_LABELS: f64 = 9.0;
/// Beyond this size, sums and differences of values could overflow.
const GREATEST_VALUE: f64 = 1e100;

pub(super) struct Tick {
    /// Its place along the axis, from 0 to 1.
    pub(super) share: f64,
    /// A minor tick has none.
    pub(super) label: Option<String>,
}

/// It runs from `first * step` to `last * step`, with a label at each multiple of `step`. On a
/// logarithmic axis those are exponents of ten.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    is_logarithmic: bool,
    step: f64,
    first: i64,
    last: i64,
}

/// `value` or its logarithm, if an axis can show it.
pub(super) fn scaled(value: f64, is_logarithmic: bool) -> Option<f64> {
    Some(if is_logarithmic { value.log10() } else { value }).filter(|it| it.abs() < GREATEST_VALUE)
}

impl Axis {
    /// The shortest axis with round ends that shows `values`.
    pub(super) fn covering(values: &[f64], is_logarithmic: bool) -> Self {
        let values: Vec<f64> = values.iter().filter_map(|&it| scaled(it, is_logarithmic)).collect();
        let mut low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let mut high = values.iter().copied().reduce(f64::max).unwrap_or(1.0);
        let needs_whole_steps = is_logarithmic || values.iter().all(|value| value.fract() == 0.0);
        let is_one_value = high - low <= 1e-9 * high.abs().max(1e-9);
        if is_one_value {
            let margin = if is_logarithmic { 0.1 } else { (high.abs() * 0.05).max(0.05) };
            low -= margin;
            high += margin;
        }
        let step = round_step((high - low) / (MOST_LABELS - 1.0));
        let step = if needs_whole_steps { step.max(1.0) } else { step };
        // A rounding error must not cost a whole further step.
        let first = (low / step + 1e-9).floor() as i64;
        let last = (high / step - 1e-9).ceil() as i64;
        Self { is_logarithmic, step, first, last: last.max(first + 1) }
    }

    /// The place of `value` along the axis, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> Option<f64> {
        scaled(value, self.is_logarithmic).map(|scaled| self.share_of_steps(scaled / self.step))
    }

    fn share_of_steps(&self, steps: f64) -> f64 {
        (steps - self.first as f64) / (self.last - self.first) as f64
    }

    pub(super) fn ticks(&self) -> Vec<Tick> {
        let tick = |steps: f64, label| Tick { share: self.share_of_steps(steps), label };
        let major = (self.first..=self.last).map(|at| tick(at as f64, Some(self.label(at))));
        let decades = (self.first..self.last).filter(|_| self.is_logarithmic && self.step == 1.0);
        let minor = decades.flat_map(|decade| {
            (2..10).map(move |factor| tick(decade as f64 + f64::from(factor).log10(), None))
        });
        major.chain(minor).collect()
    }

    /// All the labels of an axis have one form.
    fn label(&self, steps: i64) -> String {
        let [value, low, high] = [steps, self.first, self.last].map(|it| it as f64 * self.step);
        if self.is_logarithmic {
            return match low >= -4.0 && high <= 5.0 {
                true => format!("{:.*}", -value.min(0.0) as usize, 10f64.powf(value)),
                false => format!("10{}", superscript(value as i64)),
            };
        }
        let exponent_of_step = exponent(self.step);
        let exponent_of_ends = exponent(low.abs().max(high.abs()));
        if steps == 0 && exponent_of_step >= 0 {
            "0".into()
        } else if (-4..6).contains(&exponent_of_ends) {
            format!("{value:.*}", -exponent_of_step.min(0) as usize)
        } else {
            format!("{value:.*e}", (exponent_of_ends - exponent_of_step).max(0) as usize)
        }
    }
}

/// The power of ten of a positive number's first digit.
fn exponent(number: f64) -> i32 {
    (number.log10() + 1e-12).floor() as i32
}

/// The first of ..., 1, 2, 5, 10, 20, ... that is no less than `least`.
fn round_step(least: f64) -> f64 {
    let unit = 10f64.powi(exponent(least));
    let steps = [unit, 2.0 * unit, 5.0 * unit];
    steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * unit)
}

fn superscript(number: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raised = |symbol: char| symbol.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    number.to_string().chars().map(raised).collect()
}
