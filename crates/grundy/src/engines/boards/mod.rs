//! Values boards of cells, grids and strips alike, as bitboards on the fast search.
//! `docs/search.md` gives the method.
//!
//! A board is turned so that its rows are short, and cell (r, c) is then bit `r * width + c`. Each
//! way to pack positions is a *packing*. It is compiled for several numbers of words, and each
//! position goes to the narrowest that holds it.
//!
//! | File | Job |
//! | --- | --- |
//! | `bits` | bitboards of any number of words |
//! | `lanes` | several bitboards at once, for vector instructions |
//! | `geometry` | the eight ways to turn a shape, and shapes as offsets between bits |
//! | `layout` | moves a bitboard to the corner, and gives its images |
//! | `packing` | what a packing does, and the choice of its number of words |
//! | `portions` | hands out moves a few at a time |
//! | `keys` | packs several bitboards into one key |
//! | `ending` | proves from the rules that play ends |
//! | `tiles/` | the packing for games that only fill empty shapes, such as Cram |
//! | `planes/` | the packing for all other rules of shapes |
//! | `nogo`, `nogo_row`, `chomp` | packings for games that are not local patterns |
//! | `search` | [`BoardSearch`], which picks the packing and asks the search |

mod bits;
mod chomp;
mod ending;
mod geometry;
mod keys;
mod lanes;
mod layout;
mod nogo;
mod nogo_row;
mod packing;
mod planes;
mod portions;
mod search;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use self::ending::{is_sure_to_end, is_sure_to_end_on_rings};
pub(crate) use self::search::{BoardGame, BoardPart, BoardSearch};
