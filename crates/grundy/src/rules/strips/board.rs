//! A row of cells, in which a long run takes no room.

/// A symbol's number. The empty cell is 0.
pub(crate) type Symbol = u8;

pub(crate) const EMPTY: Symbol = 0;

/// What lies past the ends of a strip.
pub(crate) const OUTSIDE: Symbol = 63;

#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    pub cells: Vec<Symbol>,
    /// The cells that stand for several, ascending: an index, and the extra cells up to and including it.
    stretches: Vec<(usize, u64)>,
}

impl Board {
    pub fn dense(cells: Vec<Symbol>) -> Self {
        Self {
            cells,
            stretches: Vec::new(),
        }
    }

    pub fn from_runs(runs: impl IntoIterator<Item = (Symbol, u64)>) -> Self {
        let mut board = Self::default();
        runs.into_iter()
            .for_each(|(symbol, count)| board.push(symbol, count));
        board
    }

    /// Appends `count` cells as one.
    pub fn push(&mut self, symbol: Symbol, count: u64) {
        if count > 1 {
            self.stretches.push((
                self.cells.len(),
                self.len() - self.cells.len() as u64 + count - 1,
            ));
        }
        self.cells.extend((count > 0).then_some(symbol));
    }

    pub fn len(&self) -> u64 {
        self.offset(self.cells.len())
    }

    /// Whether each of `cells` stands for one cell.
    pub fn is_dense(&self) -> bool {
        self.stretches.is_empty()
    }

    /// How many cells come before `cells[index]`.
    pub fn offset(&self, index: usize) -> u64 {
        let before = self.stretches.partition_point(|&(at, _)| at < index);
        index as u64
            + before
                .checked_sub(1)
                .map_or(0, |last| self.stretches[last].1)
    }

    /// The symbol that has `offset` cells before it.
    pub fn at(&self, offset: u64) -> Symbol {
        let before = self
            .stretches
            .partition_point(|&(at, extra)| at as u64 + extra < offset);
        let index = offset
            - before
                .checked_sub(1)
                .map_or(0, |last| self.stretches[last].1);
        self.cells[self
            .stretches
            .get(before)
            .map_or(index, |&(at, _)| index.min(at as u64)) as usize]
    }

    /// The maximal runs of equal cells, each with its length.
    pub fn runs(&self) -> impl Iterator<Item = (Symbol, u64)> + '_ {
        let (mut index, mut offset) = (0, 0);
        self.cells.chunk_by(|a, b| a == b).map(move |run| {
            index += run.len();
            let start = std::mem::replace(&mut offset, self.offset(index));
            (run[0], offset - start)
        })
    }

    /// The runs of the `len` cells from `start` on, wrapping round at the end.
    pub fn runs_within(&self, start: u64, len: u64) -> impl Iterator<Item = (Symbol, u64)> + '_ {
        let mut offset = 0;
        let runs = self
            .runs()
            .chain(self.runs())
            .map_while(move |(symbol, count)| {
                let from = offset;
                offset += count;
                (from < start + len).then(|| {
                    (
                        symbol,
                        (offset.min(start + len)).saturating_sub(from.max(start)),
                    )
                })
            });
        runs.filter(|&(_, count)| count > 0)
    }

    /// This board with `symbols` written from `start` on, wrapping round at the end.
    pub fn with(&self, start: u64, symbols: &[Symbol]) -> Self {
        let (len, end) = (self.len(), start + symbols.len() as u64);
        let (tail, head) = symbols.split_at((end.min(len) - start) as usize);
        let written = |symbols: &[Symbol]| {
            symbols
                .iter()
                .map(|&symbol| (symbol, 1))
                .collect::<Vec<_>>()
        };
        let before = self.runs_within(head.len() as u64, start - head.len() as u64);
        let after = self.runs_within(end.min(len), len - end.min(len));
        Self::from_runs(
            written(head)
                .into_iter()
                .chain(before)
                .chain(written(tail))
                .chain(after),
        )
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.runs().eq(other.runs())
    }
}
