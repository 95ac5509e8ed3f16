//! `--serve`: the page asks the running program for its moves and hints.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use grid_core::Limits;
use grid_core::draw::{Draw, Game};

use super::failure::Failure;
use super::http::{Response, Status, read_request};
use super::interrupt;

/// Connections that are read at once. A browser opens up to six, and may leave some idle.
const CONNECTIONS: usize = 8;
/// Each request replays its game from the start.
const MOST_MOVES: usize = 20_000;
const HINT_TIME: Duration = Duration::from_secs(1);
const HINT_MEMORY: usize = 512 << 20;
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// A request on its way to the thread that has the game.
struct Question {
    target: String,
    answer: Sender<Response>,
}

/// Listens on 127.0.0.1 alone, and serves one game and no file.
pub(super) struct Server {
    listener: TcpListener,
    /// As a browser writes it in `Host`.
    host: String,
}

impl Server {
    pub(super) fn bind(port: u16) -> Result<Self, Failure> {
        let failed = |error| format!("--serve {port}: {error}");
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        let host = match address.port() {
            80 => address.ip().to_string(),
            _ => address.to_string(),
        };
        Ok(Self { listener, host })
    }

    pub(super) fn address(&self) -> String {
        format!("http://{}/", self.host)
    }

    /// Answers until Ctrl-C, one request at a time. A hint takes no more `memory` than this, if it is given.
    pub(super) fn run<P>(self, game: &Game<'_, P>, memory: Option<usize>) -> io::Result<()>
    where
        P: Draw + Sync + ?Sized,
        P::State: Send + Sync,
    {
        let is_interrupted = interrupt::flag();
        let hint_limits = Limits::new()
            .timeout(HINT_TIME)
            .max_memory(memory.map_or(HINT_MEMORY, |cap| cap.min(HINT_MEMORY)))
            .cancel_on(interrupt::flag());
        let (asker, questions) = mpsc::channel();
        for _ in 0..CONNECTIONS {
            let listener = self.listener.try_clone()?;
            let host = self.host.clone();
            let asker = asker.clone();
            thread::Builder::new().spawn(move || accept(&listener, &host, &asker))?;
        }
        while !is_interrupted.load(Ordering::Relaxed) {
            match questions.recv_timeout(TIME_BETWEEN_LOOKS) {
                Ok(Question { target, answer }) => {
                    let response = respond(game, &target, &hint_limits);
                    let _ = answer.send(response.unwrap_or_else(Response::from));
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }
}

fn accept(listener: &TcpListener, host: &str, asker: &Sender<Question>) {
    for mut stream in listener.incoming().flatten() {
        // A connection that fails concerns no other.
        let _ = converse(&mut stream, host, asker);
    }
}

fn converse(stream: &mut TcpStream, host: &str, asker: &Sender<Question>) -> io::Result<()> {
    let response = match read_request(stream, host)? {
        Ok(target) => {
            let (answer, answered) = mpsc::channel();
            asker
                .send(Question { target, answer })
                .map_err(io::Error::other)?;
            answered.recv().map_err(io::Error::other)?
        }
        Err(status) => status.into(),
    };
    response.write_to(stream)
}

fn respond<P>(game: &Game<'_, P>, target: &str, hint_limits: &Limits) -> Result<Response, Status>
where
    P: Draw + Sync + ?Sized,
    P::State: Send + Sync,
{
    if target == "/" {
        return Ok(Response::ok("text/html", game.served_html()));
    }
    let json = match target.split_once("?moves=") {
        Some(("/position", moves)) => game.position_json(&path(moves)?),
        Some(("/solution", moves)) => game.solution_json(&path(moves)?, hint_limits.clone()),
        _ => None,
    };
    Ok(Response::ok(
        "application/json",
        json.ok_or(Status::NotFound)?,
    ))
}

fn path(moves: &str) -> Result<Vec<usize>, Status> {
    let indices: Result<Vec<usize>, _> = moves.split_terminator(',').map(str::parse).collect();
    match indices {
        Ok(indices) if indices.len() <= MOST_MOVES => Ok(indices),
        Ok(_) => Err(Status::TooLarge),
        Err(_) => Err(Status::BadRequest),
    }
}
