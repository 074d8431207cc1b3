//! A puzzle and a host for the tests.

use puzzled_testkit::TestHost;

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Reads the middle pixel of a cell: red is the digit, and green the doubt in hundredths.
pub fn fake_host() -> TestHost {
    TestHost::reading(|cell| {
        let [digit, doubt, _] = cell.rgb(cell.width() / 2, cell.height() / 2);
        let doubt = f32::from(doubt) / 100.0;
        std::array::from_fn(
            |index| if index == usize::from(digit) { 1.0 - doubt } else { doubt / 9.0 },
        )
    })
}

/// `board` with one character replaced.
pub fn with(board: &str, cell: usize, mark: &str) -> String {
    [&board[..cell], mark, &board[cell + 1..]].concat()
}
