//! Numbers the ways to put distinct tiles on a board of at most 16 cells.

/// The cells that hold no tile yet. Nibble n counts those before cell n.
#[derive(Clone, Copy)]
pub struct Free(u64);

impl Free {
    pub const ALL: Self = Self(0xFEDC_BA98_7654_3210);

    #[inline]
    pub const fn without(self, cell: u8) -> Self {
        Self(self.0 - (0x1111_1111_1111_1110 << (cell * 4)))
    }

    #[inline]
    pub const fn before(self, cell: u8) -> usize {
        (self.0 >> (cell * 4) & 15) as usize
    }
}

/// The place of `cells` among all such lists on a board of `size` cells, in dictionary order.
#[inline]
pub fn rank(cells: impl IntoIterator<Item = u8>, size: usize) -> usize {
    let place = |(rank, free): (usize, Free), (placed, cell)| {
        (rank * (size - placed) + free.before(cell), free.without(cell))
    };
    cells.into_iter().enumerate().fold((0, Free::ALL), place).0
}

/// Every list of `N` different cells, in the order of their ranks.
pub fn lists<const N: usize>(size: u8) -> Vec<[u8; N]> {
    (0..N).fold(vec![[0; N]], |lists, place| {
        let longer = lists.into_iter().flat_map(|mut list| {
            (0..size).filter_map(move |cell| {
                list[place] = cell;
                (!list[..place].contains(&cell)).then_some(list)
            })
        });
        longer.collect()
    })
}
