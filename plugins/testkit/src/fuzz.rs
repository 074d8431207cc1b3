//! Seeded mutations of good input, to find where a parser panics or hangs.
//!
//! The environment variables `FUZZ_SEED` and `FUZZ_TIMES` choose another run, and a longer one.
//!
//! ```
//! puzzled_testkit::fuzz::texts(&[b"4 1 3/5 2 6"], 100, |text| {
//!     assert!(text.split(|&byte| byte == b'/').count() >= 1);
//! });
//! ```

use std::panic::{AssertUnwindSafe, catch_unwind};

/// What parsers tend to trip on.
const TOKENS: [&[u8]; 18] = [
    b"\n",
    b"\r",
    b" ",
    b"\t",
    b"\0",
    b"/",
    b",",
    b"-",
    b"\"",
    b"0",
    b"-1",
    b"255",
    b"65536",
    b"2147483647",
    b"99999999999999999999",
    b"\xef\xbb\xbf",
    b"\xff\xfe",
    "\u{e9}\u{ff15}".as_bytes(),
];

/// Random numbers that are the same on every machine.
pub struct Dice(u64);

impl Dice {
    /// A number from 0 up to, but not including, `end`; 0 when `end` is.
    pub fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
        ((mixed >> 32) % end.max(1) as u64) as usize
    }
}

/// Runs `case` this many times, each with its own dice. A panic is passed on with the case's seed.
pub fn cases(count: u64, mut case: impl FnMut(&mut Dice)) {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect(name));
    let first: u64 = number("FUZZ_SEED", 0);
    for seed in first..first + count * number("FUZZ_TIMES", 1) {
        let mut dice = Dice(seed.wrapping_mul(0xa076_1d64_78bd_642f));
        let passed = catch_unwind(AssertUnwindSafe(|| case(&mut dice))).is_ok();
        assert!(passed, "FUZZ_SEED={seed} fails at once");
    }
}

/// Shows `check` this many mutations of the `examples`.
pub fn texts(examples: &[&[u8]], count: u64, mut check: impl FnMut(&[u8])) {
    cases(count, |dice| {
        let mut text = examples[dice.below(examples.len())].to_vec();
        for _ in 0..=dice.below(4) {
            let start = dice.below(text.len() + 1);
            let reach = [1, 1, 4, text.len()][dice.below(4)];
            let end = (start + dice.below(reach + 1)).min(text.len());
            let other = examples[dice.below(examples.len())];
            let new = match dice.below(6) {
                0 => Vec::new(),
                1 => vec![dice.below(256) as u8],
                2 => text[start..end].repeat(2 + dice.below(40)),
                3 => other
                    .iter()
                    .skip(dice.below(other.len()))
                    .take(1 + dice.below(20))
                    .copied()
                    .collect(),
                _ => TOKENS[dice.below(TOKENS.len())].to_vec(),
            };
            text.splice(start..end, new);
        }
        check(&text);
    });
}
