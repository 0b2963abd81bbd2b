//! Renders a picture as PNG. The font is built in, so the result is the same on every machine.

use std::fmt::Display;
use std::sync::Arc;

use grundy::{Error, ErrorKind, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

/// The PNG's pixels for each of the SVG's. A little over 1 keeps small text sharp.
const SCALE: f32 = 1.25;

/// The PNG file of a picture from [`svg`](super::svg).
pub fn png(svg: &str) -> Result<Vec<u8>> {
    let tree = parse(svg)?;
    let size = tree.size().to_int_size().scale_by(SCALE);
    let pixels = size.and_then(|size| Pixmap::new(size.width(), size.height()));
    let mut pixels = pixels.ok_or_else(|| not_rendered("it is too large"))?;
    resvg::render(
        &tree,
        Transform::from_scale(SCALE, SCALE),
        &mut pixels.as_mut(),
    );
    pixels.encode_png().map_err(not_rendered)
}

fn parse(svg: &str) -> Result<usvg::Tree> {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    let options = usvg::Options {
        fontdb: Arc::new(fonts),
        ..usvg::Options::default()
    };
    usvg::Tree::from_str(svg, &options).map_err(not_rendered)
}

fn not_rendered(cause: impl Display) -> Error {
    Error::new(
        ErrorKind::Io,
        format!("the picture could not be rendered: {cause}"),
    )
}
