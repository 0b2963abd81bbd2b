//! The packing for any rules of shapes. A position is a *plane* for each symbol that the rules
//! read: the bitboard of the cells that hold it.
//!
//! A part keeps only the *facts* that can still matter to it. A cell with no fact matches nothing,
//! so leaving a fact out only rules out moves and patterns that could never occur anyway. The cells
//! that a part may change are its *live* cells, and the other facts are its *context*.
//!
//! | File | Job |
//! | --- | --- |
//! | `threats` | turns winning patterns into forbidden ones |
//! | `plain` | drops the cells of a shape that are sure to match |
//! | `spelling` | writes a part out, for a message |
//! | `compiled` | numbers the planes, and finds the rules' symmetries |
//! | `stencils` | moves and patterns as offsets between bits, for one number of words |
//! | `outlook` | what each cell may ever hold, and which cells that ties together |
//! | `canonical` | the least image of a part |
//! | `player` | makes the moves, and splits what they leave |

mod canonical;
mod compiled;
mod outlook;
mod plain;
mod player;
mod spelling;
mod stencils;
mod threats;

pub(super) use self::compiled::PlanePacking;
