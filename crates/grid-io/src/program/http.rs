//! As much of HTTP as a page on this machine needs: `GET`, one request a connection, of bounded size and time.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

/// The request line and the headers. A body is never read.
const MOST_HEAD_BYTES: usize = 64 << 10;
const MOST_HEADERS: usize = 64;
/// For a whole request to arrive, and for each part of an answer to be taken.
const PATIENCE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    TooLarge,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::MethodNotAllowed => "405 Method Not Allowed",
            Self::TooLarge => "431 Request Header Fields Too Large",
        }
    }
}

pub(super) struct Response {
    status: Status,
    media_type: &'static str,
    body: String,
}

impl Response {
    pub(super) fn ok(media_type: &'static str, body: String) -> Self {
        Self {
            status: Status::Ok,
            media_type,
            body,
        }
    }

    pub(super) fn write_to(&self, stream: &mut TcpStream) -> io::Result<()> {
        let message = format!(
            "HTTP/1.1 {}\r\nContent-Type: {}; charset=utf-8\r\nContent-Length: {}\r\nCache-Control: no-store\r\n\
             X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\nConnection: close\r\n\r\n{}",
            self.status.line(),
            self.media_type,
            self.body.len(),
            self.body
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(message.as_bytes())
    }
}

impl From<Status> for Response {
    fn from(status: Status) -> Self {
        Self {
            status,
            media_type: "text/plain",
            body: format!("{}\n", status.line()),
        }
    }
}

/// The path and query of a request that is addressed to `host`, or why it is refused.
///
/// # Errors
/// If the other side goes away or takes too long, so that there is nobody to answer.
pub(super) fn read_request(
    stream: &mut TcpStream,
    host: &str,
) -> io::Result<Result<String, Status>> {
    let deadline = Instant::now() + PATIENCE;
    let mut head = vec![0; MOST_HEAD_BYTES];
    let mut length = 0;
    while length < head.len() {
        // A timeout of zero is an error, which is what is wanted past the deadline.
        stream.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
        match stream.read(&mut head[length..])? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            more => length += more,
        }
        let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&head[..length]) {
            Ok(httparse::Status::Complete(_)) => return Ok(target(&request, host)),
            Ok(httparse::Status::Partial) => {}
            Err(_) => return Ok(Err(Status::BadRequest)),
        }
    }
    Ok(Err(Status::TooLarge))
}

fn target(request: &httparse::Request<'_, '_>, host: &str) -> Result<String, Status> {
    let values = |name: &str| -> Vec<&[u8]> {
        let named = request
            .headers
            .iter()
            .filter(|header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| header.value).collect()
    };
    // A site whose name resolves to this machine would otherwise read the answers as its own.
    if values("Host") != [host.as_bytes()] {
        return Err(Status::Forbidden);
    }
    if request.method != Some("GET") {
        return Err(Status::MethodNotAllowed);
    }
    let target = request.path.ok_or(Status::BadRequest)?;
    // Another site may link to the page, but not set the program to work.
    let is_foreign = |site: &&[u8]| matches!(*site, b"cross-site" | b"same-site");
    if target != "/" && values("Sec-Fetch-Site").iter().any(is_foreign) {
        return Err(Status::Forbidden);
    }
    Ok(target.into())
}
