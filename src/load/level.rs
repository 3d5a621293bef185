use super::error::Error;
use super::quantile::quantile;
use super::steps::Steps;
use super::sweep;
use crate::int::MomentsSummary;
use crate::tree::debug::list_runs;
use crate::Run;
use std::fmt;
use std::ops::Range;

/// The level of some intervals, over a window.
///
/// Every span asked about is clipped to the window, and a reversed one is empty. In the costs below,
/// n counts the intervals. The [module](super) has an example.
#[derive(Clone, PartialEq, Eq)]
pub struct Load(pub(super) Steps);

impl Load {
    /// Sums `intervals`, each a span and a weight, over `window`. Takes O(n log n).
    ///
    /// # Errors
    ///
    /// If the window or an interval is reversed, or the level leaves `i64` inside the window.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::load::Load;
    /// let cores = Load::new(0..24, [(9..12, 4), (11..i64::MAX, 2)])?;
    /// assert_eq!(cores.fold(0..24).max(), Some(6));
    /// # Ok::<(), rangefold::load::Error>(())
    /// ```
    pub fn new(
        window: Range<i64>,
        intervals: impl IntoIterator<Item = (Range<i64>, i64)>,
    ) -> Result<Self, Error> {
        sweep::steps(window, intervals).map(Self)
    }

    /// Returns the extremes, sum, mean and variance of the level, over every instant of `span`.
    /// Takes O(log n).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::load::Load;
    /// let day = Load::new(0..24, [(0..6, 2)])?.fold(0..24);
    /// assert_eq!((day.min(), day.sum(), day.mean()), (Some(0), 12, Some(0.5)));
    /// # Ok::<(), rangefold::load::Error>(())
    /// ```
    pub fn fold(&self, span: Range<i64>) -> MomentsSummary {
        let span = self.clipped(span);
        self.0.fold(self.0.under(&span), &span)
    }

    /// Returns the first instant of the maximum, or `None` if `span` is empty. Takes O(log n).
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::load::Load;
    /// assert_eq!(Load::new(0..24, [(3..6, 1), (9..12, 1)])?.max_at(7..24), Some(9));
    /// # Ok::<(), rangefold::load::Error>(())
    /// ```
    pub fn max_at(&self, span: Range<i64>) -> Option<i64> {
        self.fold_with_peak(span).1
    }

    pub(crate) fn fold_with_peak(&self, span: Range<i64>) -> (MomentsSummary, Option<i64>) {
        let span = self.clipped(span);
        let steps = self.0.under(&span);
        // The rows of a profile come in order of position.
        self.0.expect_later(steps.start);
        let summary = self.0.fold(steps.clone(), &span);
        (summary, summary.max().and_then(|max| self.0.reaches(steps, &span, max)))
    }

    /// The level at each of `times`, which are in order and in the window.
    #[cfg(feature = "profile")]
    pub(crate) fn levels_at<'a>(
        &'a self,
        times: impl Iterator<Item = i64> + 'a,
    ) -> impl Iterator<Item = i64> + 'a {
        self.0.levels_at(times)
    }

    /// Returns the least level that the load is at or under for at least `share` of `span`. It is
    /// `None` if `span` is empty, or `share` is not from 0 to 1. Visits the span's steps.
    ///
    /// A share is taken as it is written: 0.1 is exactly a tenth.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::load::Load;
    /// let load = Load::new(0..100, [(0..5, 7)])?;
    /// assert_eq!((load.quantile(0..100, 0.95), load.quantile(0..100, 0.96)), (Some(0), Some(7)));
    /// # Ok::<(), rangefold::load::Error>(())
    /// ```
    pub fn quantile(&self, span: Range<i64>, share: f64) -> Option<i64> {
        let share = Some(share).filter(|share| (0.0..=1.0).contains(share))?;
        let span = self.clipped(span);
        let mut steps = Vec::from_iter(self.0.lasting(self.0.under(&span), &span));
        (!steps.is_empty()).then(|| quantile(&mut steps, share))
    }

    /// Iterates over the maximal runs of one level in `span`. Takes O(log n), and O(1) for each.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::load::Load;
    /// let load = Load::new(0..9, [(0..3, 1), (3..6, 1)])?;
    /// assert!(load.steps(0..9).map(|step| (step.range, step.value)).eq([(0..6, 1), (6..9, 0)]));
    /// # Ok::<(), rangefold::load::Error>(())
    /// ```
    pub fn steps(&self, span: Range<i64>) -> impl Iterator<Item = Run<i64, i64>> + '_ {
        self.0.runs(self.clipped(span))
    }

    /// Iterates over the maximal stretches of `span` in which the level is more than `above`.
    /// Visits the span's steps.
    ///
    /// # Examples
    ///
    /// ```
    /// # use rangefold::load::Load;
    /// let load = Load::new(0..9, [(0..9, 1), (1..3, 1), (2..4, 1), (7..8, 1)])?;
    /// assert!(load.episodes(0..9, 1).eq([1..4, 7..8]));
    /// # Ok::<(), rangefold::load::Error>(())
    /// ```
    pub fn episodes(&self, span: Range<i64>, above: i64) -> impl Iterator<Item = Range<i64>> + '_ {
        let mut steps = self.steps(span);
        std::iter::from_fn(move || {
            let first = steps.find(|step| step.value > above)?.range;
            let last = steps.by_ref().take_while(|step| step.value > above).last();
            Some(first.start..last.map_or(first.end, |last| last.range.end))
        })
    }

    fn clipped(&self, span: Range<i64>) -> Range<i64> {
        let window = self.0.window();
        span.start.max(window.start)..span.end.min(window.end)
    }
}

/// Lists its steps.
impl fmt::Debug for Load {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        list_runs(f, self.steps(self.0.window()))
    }
}
