//! Serves the practice pages on loopback.

use std::io::{self, Write};
use std::net::Ipv4Addr;

use anyhow::{Context, Result};
use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::routing::get;
use tokio::net::TcpListener;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/practice.rs"));

/// Prints the address, and serves until the process is ended. Port 0 takes any free one.
pub async fn serve(port: u16, json: bool) -> Result<()> {
    let mut router = Router::new();
    for &(name, body) in FILES {
        let headers = [
            (CONTENT_TYPE, media_type(name)),
            (CONTENT_SECURITY_POLICY, "default-src 'self'; img-src 'self' data:"),
            (CACHE_CONTROL, "no-cache"),
        ];
        let page = get(move || std::future::ready((headers.clone(), body)));
        if name == "index.html" {
            router = router.route("/", page.clone());
        }
        router = router.route(&format!("/{name}"), page);
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .await
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    let url = format!("http://{}/", listener.local_addr()?);
    writeln!(
        io::stdout(),
        "{}",
        if json { serde_json::json!({"url": url}).to_string() } else { url }
    )?;
    tracing::info!("open that address in a browser; Ctrl+C stops serving it");
    Ok(axum::serve(listener, router).await?)
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
