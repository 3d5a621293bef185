//! Where a panel lies, and where a position or a level falls in it.

use std::ops::Range;

pub struct Frame {
    pub x: Range<i32>,
    pub y: Range<i32>,
    pub span: Range<i64>,
    pub levels: Range<f64>,
    /// Whether it is the one in its row, and in its column, that labels their shared axis.
    pub is_leftmost: bool,
    pub is_lowest: bool,
}

impl Frame {
    pub fn width(&self) -> i32 {
        self.x.end - self.x.start
    }

    /// Floats could not tell 10^18 from 10^18 + 40.
    pub fn x_of(&self, position: i64) -> i32 {
        let [offset, len] =
            [position, self.span.end].map(|end| u128::from(end.abs_diff(self.span.start)));
        self.x.start + (offset * self.width() as u128 / len) as i32
    }

    pub fn y_of(&self, level: f64) -> i32 {
        self.y.end
            - (share(level, &self.levels) * f64::from(self.y.end - self.y.start)).round() as i32
    }
}

/// How far along `levels` a level lies, from 0 to 1.
pub fn share(level: f64, levels: &Range<f64>) -> f64 {
    ((level - levels.start) / (levels.end - levels.start)).clamp(0.0, 1.0)
}
