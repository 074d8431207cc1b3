//! Length-prefixed messages. A child's channel is its standard input, so that nothing it prints
//! can be taken for a message.

#[cfg_attr(unix, path = "channel/socket.rs")]
#[cfg_attr(windows, path = "channel/pipe.rs")]
mod system;

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

pub use system::{AsyncChannel, Channel, adopt, pair, pair_async};

/// The largest message. A frame's pixels are never a part of one.
pub const MAX_MESSAGE_BYTES: usize = 4 << 20;

pub fn send(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    stream.write_all(&encode(message)?)?;
    stream.flush()
}

pub fn receive<T: DeserializeOwned>(mut stream: impl Read) -> io::Result<T> {
    let mut prefix = [0; 4];
    stream.read_exact(&mut prefix)?;
    let mut body = vec![0; within_limit(u32::from_le_bytes(prefix) as usize)?];
    stream.read_exact(&mut body)?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

pub async fn send_async(
    stream: &mut (impl AsyncWrite + Unpin),
    message: &impl Serialize,
) -> io::Result<()> {
    stream.write_all(&encode(message)?).await
}

/// Not cancel-safe: after a time-out, drop the stream.
pub async fn receive_async<T: DeserializeOwned>(
    stream: &mut (impl AsyncRead + Unpin),
) -> io::Result<T> {
    let mut body = vec![0; within_limit(stream.read_u32_le().await? as usize)?];
    stream.read_exact(&mut body).await?;
    postcard::from_bytes(&body).map_err(io::Error::other)
}

fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = within_limit(bytes.len() - 4)? as u32;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    Ok(bytes)
}

fn within_limit(length: usize) -> io::Result<usize> {
    if length > MAX_MESSAGE_BYTES {
        let cause = format!("a message of {length} bytes is over the limit of {MAX_MESSAGE_BYTES}");
        return Err(io::Error::other(cause));
    }
    Ok(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_arrive_whole_and_in_order() {
        let mut wire = Vec::new();
        send(&mut wire, &"first").unwrap();
        send(&mut wire, &(2u8, "second")).unwrap();
        let mut wire = wire.as_slice();
        assert_eq!(receive::<String>(&mut wire).unwrap(), "first");
        assert_eq!(receive::<(u8, String)>(&mut wire).unwrap(), (2, "second".into()));
    }

    #[test]
    fn an_absurd_length_is_refused_before_it_is_allocated() {
        let error = receive::<String>(&[0xff; 8][..]).unwrap_err();
        assert!(error.to_string().contains("over the limit"), "{error}");
    }
}
