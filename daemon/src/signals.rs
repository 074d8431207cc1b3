//! Ctrl+C and SIGTERM, which ask a long run to finish cleanly.

use std::io;

use tokio::signal::unix::{SignalKind, signal};

/// From now on, each of them calls `on_signal` and no longer ends the process.
pub fn on_termination(on_signal: impl Fn() + Clone + Send + 'static) -> io::Result<()> {
    for kind in [SignalKind::interrupt(), SignalKind::terminate()] {
        let (mut signals, on_signal) = (signal(kind)?, on_signal.clone());
        tokio::spawn(async move {
            while signals.recv().await.is_some() {
                on_signal();
            }
        });
    }
    Ok(())
}
