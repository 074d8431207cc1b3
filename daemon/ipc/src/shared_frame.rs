//! Frames in memory that belongs to no file, and is read-only once it is filled.

#[cfg_attr(target_os = "linux", path = "shared_frame/memfd.rs")]
#[cfg_attr(target_os = "macos", path = "shared_frame/posix.rs")]
#[cfg_attr(windows, path = "shared_frame/section.rs")]
mod system;

// Linux has POSIX shared memory too, so the code for macOS is tested there.
#[cfg(all(test, target_os = "linux"))]
mod posix;

use std::io::{self, Read, Write};
use std::sync::OnceLock;

use puzzled_sdk::Frame;
use serde::{Deserialize, Serialize};

use crate::channel;
use system::Memory;

/// A play looks at its board in every frame, and at that size a copy through the channel is quicker
/// than fresh shared memory. Such a frame is shared only once a ticket is asked for.
const LARGEST_COPIED: usize = 3 << 20;

/// Lets another process of the same user open a frame, for as long as its issuer keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameTicket {
    pid: u32,
    /// What that process calls the memory.
    key: u64,
    width: usize,
    height: usize,
}

/// What stands for a frame in a channel.
#[derive(Serialize, Deserialize)]
enum Header {
    Ticket(FrameTicket),
    PixelsFollow { width: usize, height: usize },
}

/// RGBA pixels that several processes can map.
pub struct SharedFrame {
    pixels: Pixels,
    width: usize,
    height: usize,
}

enum Pixels {
    Shared(Memory),
    /// With the copy that its first ticket makes.
    Own(Vec<u8>, OnceLock<Memory>),
}

impl SharedFrame {
    pub fn new(rgba: &[u8], width: usize, height: usize) -> io::Result<Self> {
        let pixels = rgba.get(..length(width, height)?).ok_or_else(too_small)?;
        Self::filled_by(width, height, |memory| memory.write_all(pixels))
    }

    /// A frame whose bytes `fill` writes.
    pub fn filled_by(
        width: usize,
        height: usize,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let length = length(width, height)?;
        let pixels = if length <= LARGEST_COPIED {
            let mut own = Vec::with_capacity(length);
            fill(&mut own)?;
            Pixels::Own(own, OnceLock::new())
        } else {
            Pixels::Shared(Memory::create(length, |mut memory| fill(&mut memory))?)
        };
        Self::checked(pixels, width, height)
    }

    pub fn open(FrameTicket { pid, key, width, height }: FrameTicket) -> io::Result<Self> {
        let memory = Memory::open(pid, key, length(width, height)?)?;
        Self::checked(Pixels::Shared(memory), width, height)
    }

    fn checked(pixels: Pixels, width: usize, height: usize) -> io::Result<Self> {
        Frame::new(pixels.bytes(), width, height).ok_or_else(too_small)?;
        Ok(Self { pixels, width, height })
    }

    pub fn ticket(&self) -> io::Result<FrameTicket> {
        let key = self.pixels.shared()?.key();
        Ok(FrameTicket { pid: std::process::id(), key, width: self.width, height: self.height })
    }

    pub fn frame(&self) -> Frame<'_> {
        Frame::new(self.pixels.bytes(), self.width, self.height).expect("the size was checked")
    }

    /// Hands the frame to one other process. It must be kept until that has received it.
    pub fn send(&self, mut stream: impl Write) -> io::Result<()> {
        let Pixels::Own(own, _) = &self.pixels else {
            return channel::send(stream, &Header::Ticket(self.ticket()?));
        };
        let header = Header::PixelsFollow { width: self.width, height: self.height };
        channel::send(&mut stream, &header)?;
        stream.write_all(own)
    }

    pub fn receive(mut stream: impl Read) -> io::Result<Self> {
        match channel::receive(&mut stream)? {
            Header::Ticket(ticket) => Self::open(ticket),
            Header::PixelsFollow { width, height } => {
                let mut own = vec![0; length(width, height)?.min(LARGEST_COPIED)];
                stream.read_exact(&mut own)?;
                Self::checked(Pixels::Own(own, OnceLock::new()), width, height)
            }
        }
    }
}

impl Pixels {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Shared(memory) => memory.bytes(),
            Self::Own(own, _) => own,
        }
    }

    fn shared(&self) -> io::Result<&Memory> {
        let (own, copy) = match self {
            Self::Shared(memory) => return Ok(memory),
            Self::Own(own, copy) => (own, copy),
        };
        if let Some(memory) = copy.get() {
            return Ok(memory);
        }
        let memory = Memory::create(own.len(), |mut memory| memory.write_all(own))?;
        Ok(copy.get_or_init(|| memory))
    }
}

fn length(width: usize, height: usize) -> io::Result<usize> {
    width.checked_mul(height).and_then(|pixels| pixels.checked_mul(4)).ok_or_else(too_small)
}

fn too_small() -> io::Error {
    io::Error::other("the frame is smaller than its stated size")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_can_be_passed_on_after_its_maker_has_let_go() {
        let original = SharedFrame::new(&[1, 2, 3, 255, 4, 5, 6, 255], 2, 1).unwrap();
        let second = SharedFrame::open(original.ticket().unwrap()).unwrap();
        drop(original);
        let third = SharedFrame::open(second.ticket().unwrap()).unwrap();
        assert_eq!(third.frame().rgb(1, 0), [4, 5, 6]);
    }

    #[test]
    fn small_and_large_frames_arrive_whole_and_can_be_shared_then() {
        let sent = [3, LARGEST_COPIED / 4000 + 1, 2].map(|height| {
            let rgba = Vec::from_iter((0..4000 * height).map(|at| (at % 251 + height % 4) as u8));
            SharedFrame::new(&rgba, 1000, height).unwrap()
        });
        let mut wire = Vec::new();
        sent.iter().for_each(|frame| frame.send(&mut wire).unwrap());
        assert!(wire.len() < LARGEST_COPIED, "the large frame was copied");
        let mut unread = wire.as_slice();
        for frame in sent {
            let received = SharedFrame::receive(&mut unread).unwrap();
            let shared = SharedFrame::open(received.ticket().unwrap()).unwrap();
            assert!(received.frame().rows().eq(frame.frame().rows()));
            assert!(shared.frame().rows().eq(frame.frame().rows()));
        }
    }

    #[test]
    fn a_ticket_that_overstates_the_size_is_refused() {
        let frame = SharedFrame::new(&[0; 8], 2, 1).unwrap();
        let ticket = FrameTicket { height: 100_000, ..frame.ticket().unwrap() };
        assert!(SharedFrame::open(ticket).is_err());
    }
}
