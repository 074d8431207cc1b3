//! The control socket: one request and one reply, each a line of JSON.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};

use crate::engine::PlayRequest;
use crate::home::{Home, HomeLock};
use crate::report::Report;

const SOCKET: &str = "control.sock";
const MAX_LINE_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub enum Request {
    /// Answered with a [`DaemonStatus`].
    Status,
    /// Answered with `null`, once the home is free again.
    Stop,
    /// Answered, once no more input can follow, with whether a play was running.
    Abort,
    /// Answered with a [`crate::engine::Played`], once the play has ended.
    Play(PlayRequest),
    /// Answered with what was faulty, once the rest has been taken up.
    Reload,
    /// Answered with the latest [`Recent`] plays, the newest first.
    Recent,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct DaemonStatus {
    pub pid: u32,
    pub playing: bool,
    /// Finished plays, whatever their outcome.
    pub plays: u64,
    pub last: Option<Report>,
    #[serde(default)]
    pub reloads: u64,
    /// What the last reload could not take up.
    #[serde(default)]
    pub faults: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Recent {
    /// Unix seconds.
    pub at: u64,
    pub report: Report,
}

/// `None` when no daemon is running with this home.
pub async fn ask<T: DeserializeOwned>(home: &Home, request: &Request) -> Result<Option<T>> {
    match Connection::open(home).await? {
        Some(daemon) => daemon.ask(request).await.map(Some),
        None => Ok(None),
    }
}

/// Removes the socket's file when dropped.
pub struct Server {
    listener: UnixListener,
    path: PathBuf,
}

impl Server {
    /// The lock proves that a socket which is already there is a dead daemon's.
    pub fn bind(home: &Home, _: &HomeLock) -> Result<Self> {
        let path = home.runtime.join(SOCKET);
        let _ = fs::remove_file(&path);
        let listener = File::open(&home.runtime)
            .and_then(|folder| UnixListener::bind(short_path(&folder)))
            .and_then(|listener| {
                fs::set_permissions(&path, Permissions::from_mode(0o600)).map(|()| listener)
            })
            .with_context(|| format!("cannot open the control socket {}", path.display()))?;
        Ok(Self { listener, path })
    }

    pub async fn accept(&self) -> io::Result<Connection> {
        Ok(Connection(self.listener.accept().await?.0))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// A socket's address holds only 107 bytes, which a home's path may pass.
fn short_path(folder: &File) -> String {
    format!("/proc/self/fd/{}/{SOCKET}", folder.as_raw_fd())
}

pub struct Connection(UnixStream);

impl Connection {
    async fn open(home: &Home) -> Result<Option<Self>> {
        let connect = async {
            let folder = File::open(&home.runtime)?;
            UnixStream::connect(short_path(&folder)).await
        };
        match connect.await {
            Ok(stream) => Ok(Some(Self(stream))),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused
                ) =>
            {
                Ok(None)
            }
            Err(error) => Err(error).with_context(|| {
                format!("cannot open the control socket in {}", home.runtime.display())
            }),
        }
    }

    async fn ask<T: DeserializeOwned>(mut self, request: &Request) -> Result<T> {
        self.send(request).await.context("cannot reach the daemon")?;
        self.receive().await.context("the daemon did not answer")
    }

    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.0.write_all(&line).await
    }

    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = String::new();
        if BufReader::new((&mut self.0).take(MAX_LINE_BYTES)).read_line(&mut line).await? == 0 {
            bail!("the connection was closed");
        }
        Ok(serde_json::from_str(&line)?)
    }
}
