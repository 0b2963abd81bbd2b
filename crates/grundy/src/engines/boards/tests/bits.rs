//! Bitboards against single cells.

use crate::engines::boards::bits::Bits;

fn assert_like_single_cells<const W: usize>() {
    let mut rng = fastrand::Rng::with_seed(W as u64);
    let len = Bits::<W>::LEN;
    for count in 0..len {
        let bits = Bits::<W>([(); W].map(|()| rng.u64(..) & rng.u64(..) & rng.u64(..)));
        let up = Bits::of_cells(|cell| cell >= count && bits.has(cell - count));
        assert_eq!(bits << count, up);
        assert_eq!(bits >> count, Bits::of_cells(|cell| bits.has(cell + count)));
        assert_eq!(
            bits.reversed(),
            Bits::of_cells(|cell| bits.has(len - 1 - cell))
        );
        assert_eq!(up.cells().next().unwrap_or(len), up.first());
        assert_eq!(up.cells().last().unwrap_or(0), up.last());

        let links = !Bits([(); W].map(|()| 1 << rng.u32(..64)));
        let mut spread = up;
        for _ in 0..len {
            spread |= (spread & links) << 1;
        }
        assert_eq!(up.spread_up(links), spread);
    }
}

#[test]
fn every_width_agrees_with_single_cells() {
    assert_like_single_cells::<1>();
    assert_like_single_cells::<2>();
    assert_like_single_cells::<4>();
    assert_like_single_cells::<9>();
}
