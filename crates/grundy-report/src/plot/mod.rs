//! Pictures of values. They are drawn as SVG, and a PNG is that SVG rendered with a built-in font.
//!
//! A picture has a panel for each sequence (`panel`). Its values are either dots against their
//! sizes (`scatter`) or rows of coloured cells (`wrapped`). Both gather the values into a bounded
//! number of places as they stream past, and then draw on a `canvas`, within `axes`. `picture` asks
//! the solver for the values. A game of two numbers is drawn as a `map`, with the same `colours`
//! as rows of cells. Equal `kinds` of segment share a panel, and `legend` says what the marks mean.

mod axes;
mod canvas;
mod colours;
mod kinds;
mod legend;
mod map;
mod panel;
mod picture;
#[cfg(feature = "png")]
mod raster;
mod scatter;
mod wrapped;

pub use self::picture::{Request, svg, svg_of_values};
#[cfg(feature = "png")]
pub use self::raster::png;
