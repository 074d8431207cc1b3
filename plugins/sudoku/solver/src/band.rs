//! Sets of cells within a band: three rows of nine in the low 27 bits of a word.
//!
//! A *triad* is the three cells that a row shares with a box. A digit takes one triad in each
//! row and in each box of a band, so there are only six ways to lay it out.

/// Every cell of a band.
pub const ALL: u32 = (1 << 27) - 1;

const ROW: u32 = 0o777;
const COLUMN: u32 = 0o001_001_001;
const BOX: u32 = 0o007_007_007;

/// A table with an entry for each set of nine bits.
macro_rules! table {
    (|$bits:ident| $entry:expr) => {{
        let mut table = [0; 512];
        let mut $bits: u32 = 0;
        while $bits < 512 {
            table[$bits as usize] = $entry;
            $bits += 1;
        }
        table
    }};
}

static TRIADS_OF_ROW: [u8; 512] = table!(|row| triads_of_row(row));
static CELLS_OF_LAYOUTS: [u32; 512] = table!(|triads| cells_of_layouts(triads));
static LOCKED_COLUMNS: [u32; 512] = table!(|columns| alone_in_box(columns) * COLUMN);
static ALONE_IN_ROW: [u16; 512] = table!(|row| if row.is_power_of_two() { row as u16 } else { 0 });

const fn triads_of_row(row: u32) -> u8 {
    (row & 0o7 != 0) as u8 | ((row & 0o70 != 0) as u8) << 1 | ((row & 0o700 != 0) as u8) << 2
}

/// The cells of every layout that uses only these triads.
const fn cells_of_layouts(triads: u32) -> u32 {
    const LAYOUTS: [u32; 6] = [0o124, 0o142, 0o214, 0o241, 0o412, 0o421];
    let mut cells = 0;
    let mut index = 0;
    while index < LAYOUTS.len() * 9 {
        let (layout, triad) = (LAYOUTS[index / 9], index % 9);
        if layout & triads == layout && layout >> triad & 1 == 1 {
            cells |= 0o7 << (3 * triad);
        }
        index += 1;
    }
    cells
}

const fn alone_in_box(columns: u32) -> u32 {
    let left = (columns << 1 & 0o666) | (columns << 2 & 0o444);
    let right = (columns >> 1 & 0o333) | (columns >> 2 & 0o111);
    columns & !(left | right)
}

fn rows(cells: u32) -> [usize; 3] {
    [0, 9, 18].map(|shift| (cells >> shift & ROW) as usize)
}

/// A digit's cells that some layout can use: locked candidates, for rows and boxes at once.
pub fn viable(cells: u32) -> u32 {
    let [top, middle, bottom] = rows(cells).map(|row| usize::from(TRIADS_OF_ROW[row]));
    cells & CELLS_OF_LAYOUTS[(top | middle << 3 | bottom << 6) & ROW as usize]
}

/// The columns that a digit must take in this band, and so cannot take in the other two.
pub fn locked_columns(cells: u32) -> u32 {
    let [top, middle, bottom] = rows(cells);
    LOCKED_COLUMNS[top | middle | bottom]
}

/// The cells that are a digit's last place in their row.
pub fn alone_in_row(cells: u32) -> u32 {
    let [top, middle, bottom] = rows(cells).map(|row| u32::from(ALONE_IN_ROW[row]));
    top | middle << 9 | bottom << 18
}

/// The other cells in the row and the box of a cell.
pub fn peers(cell: u32) -> u32 {
    (ROW << (cell / 9 * 9) | BOX << (cell % 9 / 3 * 3)) & !(1 << cell)
}

/// The cells in the column of a cell.
pub fn column(cell: u32) -> u32 {
    COLUMN << (cell % 9)
}

/// The index of each cell in a set.
pub fn each(mut cells: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(cell)
    })
}
