//! The daemon's end of one worker process.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use puzzled_ipc::channel::{self, AsyncChannel};
use puzzled_ipc::{SharedFrame, child};
use puzzled_sdk::{Options, Plan};
use puzzled_vision::glyph::Glyph;
use tokio::process::{Child, Command};
use tokio::time::timeout;

use super::Digits;
use super::protocol::{DEADLINE, FromWorker, ToWorker};
use super::{Source, check, host};

/// How long past its deadline a plugin may take to answer before it is killed.
const GRACE: Duration = Duration::from_secs(1);

/// After any error the worker is spent: drop it, which kills it.
pub struct Worker {
    name: String,
    child: Child,
    stream: AsyncChannel,
}

impl Worker {
    pub async fn start(source: Source, cache: PathBuf) -> Result<Self> {
        let (stream, stdin) = channel::pair_async()?;
        // What a plugin prints must not mix with our results.
        let child = Command::from(child::shielded(crate::child_command("plugin-worker")?))
            .stdin(stdin)
            .stdout(io::stderr())
            .kill_on_drop(true)
            .spawn()?;
        let mut worker = Self { name: source.name.clone(), child, stream };
        worker.tell(&ToWorker::Load { source, cache }).await?;
        Ok(worker)
    }

    /// Gives an order that has no result.
    pub async fn tell(&mut self, order: &ToWorker) -> Result<()> {
        match self.order(order, |_| bail!("digits are read only in a frame")).await? {
            FromWorker::Done => Ok(()),
            _ => bail!("it answered out of turn"),
        }
    }

    pub fn has_exited(&mut self) -> bool {
        !matches!(self.child.try_wait(), Ok(None))
    }

    pub async fn detect(
        &mut self,
        frame: &SharedFrame,
        options: &Options,
        reader: &RefCell<Digits>,
    ) -> Result<f32> {
        let order =
            ToWorker::Detect { options: serde_json::to_string(options)?, frame: frame.ticket() };
        match self.order(&order, |glyphs| reader.borrow_mut().read(glyphs)).await? {
            FromWorker::Confidence(confidence) => Ok(confidence),
            _ => bail!("it answered out of turn"),
        }
    }

    pub async fn plan(&mut self, frame: &SharedFrame, reader: &RefCell<Digits>) -> Result<Plan> {
        let order = ToWorker::Plan(frame.ticket());
        let FromWorker::Plan(json) =
            self.order(&order, |glyphs| reader.borrow_mut().read(glyphs)).await?
        else {
            bail!("it answered out of turn");
        };
        let plan = serde_json::from_str(&json)?;
        check::plan(&plan, frame.frame().bounds())?;
        Ok(plan)
    }

    /// Sends an order, and serves the worker until it answers.
    async fn order(
        &mut self,
        order: &ToWorker,
        read_digits: impl Fn(&[Glyph]) -> Result<Vec<puzzled_sdk::DigitOdds>>,
    ) -> Result<FromWorker> {
        let conversation = async {
            channel::send_async(&mut self.stream, order).await?;
            loop {
                match channel::receive_async(&mut self.stream).await? {
                    FromWorker::ReadDigits(bytes) => {
                        let glyphs: Vec<Glyph> =
                            bytes.as_chunks().0.iter().copied().map(Glyph).collect();
                        let odds = read_digits(&glyphs).map_err(|error| format!("{error:#}"));
                        channel::send_async(&mut self.stream, &ToWorker::Digits(odds)).await?;
                    }
                    FromWorker::Log { level, message } => host::log(&self.name, level, &message),
                    answer => return io::Result::Ok(answer),
                }
            }
        };
        match timeout(DEADLINE + GRACE, conversation).await {
            Ok(Ok(FromWorker::Failed(cause))) => Err(anyhow!(cause)),
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(error)) => match timeout(GRACE, self.child.wait()).await {
                Ok(Ok(status)) => bail!("its process ended ({status})"),
                _ => Err(error.into()),
            },
            Err(_) => bail!("it gave no answer within {} s", DEADLINE.as_secs()),
        }
    }
}
