//! Values against their sizes.
//!
//! There may be billions of values, so they are counted in `bins`. Every bin that holds any is
//! drawn (`drawing`), so no outlier is lost. `marks` has their shapes and the legend.

mod bins;
mod drawing;
mod marks;

pub(super) use self::bins::Bins;
pub(super) use self::drawing::draw;
