//! Sets of cells as bits, in the narrowest type that holds the board.

use std::array::from_fn;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub trait Bits:
    Copy
    + Eq
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const NONE: Self;
    const ONE: Self;

    /// The position of the lowest bit that is set.
    fn first(self) -> u32;
    fn low_byte(self) -> u8;
}

macro_rules! native_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const NONE: Self = 0;
            const ONE: Self = 1;

            fn first(self) -> u32 {
                self.trailing_zeros()
            }

            fn low_byte(self) -> u8 {
                self as u8
            }
        }
    )*};
}

native_bits!(u64, u128);

/// For boards whose box, with a margin, is over 128 squares. The lowest word is first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Wide([u64; 8]);

impl Wide {
    pub const BITS: u32 = 512;

    /// The 64 bits that start at `position`. Those outside the set are 0.
    fn bits_from(self, position: i32) -> u64 {
        let word = |index: i32| u128::from(self.0.get(index as usize).copied().unwrap_or(0));
        let index = position.div_euclid(64);
        ((word(index + 1) << 64 | word(index)) >> position.rem_euclid(64)) as u64
    }
}

impl Bits for Wide {
    const NONE: Self = Self([0; 8]);
    const ONE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    fn first(self) -> u32 {
        let index = self.0.iter().position(|&word| word != 0);
        index.map_or(Self::BITS, |index| index as u32 * 64 + self.0[index].trailing_zeros())
    }

    fn low_byte(self) -> u8 {
        self.0[0] as u8
    }
}

macro_rules! word_by_word {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Wide {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}

word_by_word!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Wide {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

impl Shl<u32> for Wide {
    type Output = Self;

    fn shl(self, by: u32) -> Self {
        Self(from_fn(|index| self.bits_from(index as i32 * 64 - by as i32)))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;

    fn shr(self, by: u32) -> Self {
        Self(from_fn(|index| self.bits_from(index as i32 * 64 + by as i32)))
    }
}
