//! The practice pages, and the sudoku page's account of its board, which a collection asks for.

use std::sync::Arc;

use anyhow::Result;
use axum::Router;
use axum::extract::{DefaultBodyLimit, State};
use axum::routing::get;
use tokio::sync::Mutex;

use super::Server;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/practice.rs"));

/// The bundled profile looks for the board here.
const USUAL_PORT: u16 = 7436;

/// With no port given, the usual one, or else any.
pub async fn bind(port: Option<u16>) -> Result<Server> {
    match Server::bind(port.unwrap_or(USUAL_PORT)).await {
        Err(_) if port.is_none() => Server::bind(0).await,
        bound => bound,
    }
}

pub fn router() -> Router {
    type Board = State<Arc<Mutex<String>>>;
    let board = get(async |State(board): Board| board.lock().await.clone())
        .put(async |State(board): Board, text: String| *board.lock().await = text)
        .layer(DefaultBodyLimit::max(1024));
    super::files("/", FILES).route("/board", board.with_state(Arc::default()))
}
