//! Serving the static site to this machine alone.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Component, Path};
use std::{fs, thread};

use crate::Failure;

/// Serves `folder` until the program is ended. It prints the address first.
pub(crate) fn folder(folder: &Path, port: u16) -> Result<(), Failure> {
    let listener = TcpListener::bind(("127.0.0.1", port))
        .map_err(|error| format!("port {port}: {error}; give another with --port"))?;
    println!("http://{}/", listener.local_addr()?);
    // A browser opens connections that it leaves idle, so none may wait for another's thread.
    thread::scope(|scope| {
        for connection in listener.incoming().flatten() {
            scope.spawn(move || answer(&connection, folder));
        }
    });
    Ok(())
}

/// Answers one request. An error means that the browser has left.
fn answer(mut connection: &TcpStream, folder: &Path) -> io::Result<()> {
    let lines = BufReader::new(connection).lines().map_while(Result::ok);
    let request = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let url = request.first().and_then(|line| line.split(' ').nth(1));
    let (status, kind, body) = match url.and_then(|url| find(folder, url)) {
        Some((kind, body)) => ("200 OK", kind, body),
        None => ("404 Not Found", "text/plain", Vec::new()),
    };
    let length = body.len();
    write!(
        connection,
        "HTTP/1.0 {status}\r\nContent-Type: {kind}\r\nContent-Length: {length}\r\n\r\n"
    )?;
    connection.write_all(&body)
}

/// The type and the bytes of the file that `url` names within `folder`.
fn find(folder: &Path, url: &str) -> Option<(&'static str, Vec<u8>)> {
    let name = url.split('?').next()?.strip_prefix('/')?;
    let path = Path::new(if name.is_empty() { "index.html" } else { name });
    if !path.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css",
        "js" => "text/javascript",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((kind, fs::read(folder.join(path)).ok()?))
}
