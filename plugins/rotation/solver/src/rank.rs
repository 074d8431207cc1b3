//! Numbers the ways to put distinct tiles on a board of at most 16 cells.

/// The place of `cells` among all such lists on a board of `size` cells, in dictionary order.
#[inline]
pub fn rank(cells: impl IntoIterator<Item = u8>, size: usize) -> usize {
    // Nibble n holds how many free cells come before cell n.
    let mut free_before = 0xFEDC_BA98_7654_3210_u64;
    cells.into_iter().enumerate().fold(0, |rank, (placed, cell)| {
        let shift = u32::from(cell) * 4;
        let digit = (free_before >> shift & 15) as usize;
        free_before -= 0x1111_1111_1111_1110 << shift;
        rank * (size - placed) + digit
    })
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
