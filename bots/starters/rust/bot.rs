// A Connect Four bot for c4arena. Try it with: c4arena tournament ./bot.rs greedy
// To serve it at a URL: rustc -O bot.rs && ./bot [PORT]
#![allow(dead_code)] // the request has fields that a random bot does not read

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::{env, ops, panic, process, thread};

/// A cell, counted from 0, with row 0 at the bottom. The slice is 0 on a flat board.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Move {
    column: usize,
    row: usize,
    slice: usize,
}

struct Request<'a> {
    /// Your colour: 1 is Red, 2 is Yellow.
    you: usize,
    /// board[row][column]: 0 for an empty cell, else the stone's colour.
    board: Vec<Vec<usize>>,
    moves: Vec<Move>,
    /// Any of these is a valid reply.
    legal_moves: Vec<Move>,
    /// The whole request, as in json["rules"]["connect"].number().
    json: &'a Json<'a>,
}

/// This is the function to change. At a URL it may run for several games at once. Print with eprintln!.
fn choose_move(request: &Request) -> Move {
    let random = RandomState::new().build_hasher().finish() as usize;
    request.legal_moves[random % request.legal_moves.len()]
}

// The rest talks to the referee: a JSON reader, a web server, and lines when c4arena runs this file.

/// An object, an array, or any other value's text (a string keeps its backslashes).
struct Json<'a> {
    name: &'a str,
    text: &'a str,
    items: Vec<Json<'a>>,
}

impl<'a> Json<'a> {
    fn number(&self) -> usize {
        self.text.parse::<f64>().expect("a number") as usize
    }

    /// Takes one value off the front of `rest`, or else the bracket that ends a list.
    fn read(rest: &mut &'a str, depth: usize) -> Option<Json<'a>> {
        let start = rest.trim_start_matches(|c| " \t\r\n,:".contains(c));
        assert!(!start.is_empty() && depth < 100, "The request is not JSON");
        let (bytes, mut end) = (start.as_bytes(), 1);
        let mut value = Json { name: "", text: "", items: vec![] };
        if bytes[0] == b'"' {
            while bytes[end] != b'"' {
                end += if bytes[end] == b'\\' { 2 } else { 1 };
            }
            value.text = &start[1..end];
            end += 1;
        } else if !b"[]{}".contains(&bytes[0]) {
            end = start.find(|c| " \t\r\n,]}".contains(c)).unwrap_or(start.len());
            value.text = &start[..end];
        }
        *rest = &start[end..];
        while let Some(item) = b"[{".contains(&bytes[0]).then(|| Json::read(rest, depth + 1)).flatten() {
            let field = bytes[0] == b'{';
            value.items.push(if field { Json { name: item.text, ..Json::read(rest, depth + 1)? } } else { item });
        }
        (!b"]}".contains(&bytes[0])).then(|| value)
    }
}

impl<'a> ops::Index<&str> for Json<'a> {
    type Output = Json<'a>;
    fn index(&self, name: &str) -> &Json<'a> {
        self.items.iter().find(|field| field.name == name).unwrap_or_else(|| panic!("The request has no {}", name))
    }
}

/// The reply to a request, if it needs one.
fn reply_to(mut text: &str) -> Option<String> {
    let json = &Json::read(&mut text, 0).filter(|json| json["type"].text == "move")?;
    let flat = json["rules"]["depth"].number() == 1;
    let move_of = |cell: &Json| Move {
        column: cell["column"].number(),
        row: cell["row"].number(),
        slice: if flat { 0 } else { cell["slice"].number() },
    };
    let Move { column, row, slice } = choose_move(&Request {
        you: json["you"].number(),
        board: json["board"].items.iter().map(|row| row.items.iter().map(Json::number).collect()).collect(),
        moves: json["moves"].items.iter().map(move_of).collect(),
        legal_moves: json["legalMoves"].items.iter().map(move_of).collect(),
        json,
    });
    Some(format!(r#"{{"column":{},"row":{},"slice":{}}}"#, column, row, slice))
}

fn answer_all(mut connection: &TcpStream) -> Option<()> {
    let mut incoming = BufReader::new(connection);
    loop {
        let lines = (&mut incoming).take(65536).lines().map_while(Result::ok);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).map(|line| line.to_lowercase()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("content-length:")?.trim().parse().ok());
        let mut body = String::new();
        (&mut incoming).take(length.unwrap_or(0u64).min(1024 * 1024)).read_to_string(&mut body).ok()?;
        let (status, reply) = match head.first()?.starts_with("post ").then(|| panic::catch_unwind(|| reply_to(&body))) {
            None => ("200 OK", "This Connect Four bot is running. Test it with: c4arena check URL\n".into()),
            Some(Ok(reply)) => ("200 OK", reply.unwrap_or_default()),
            Some(Err(_)) => ("500 The bot failed; its log has the error", String::new()),
        };
        let response = format!("HTTP/1.1 {}\r\nContent-Length: {}\r\n\r\n{}", status, reply.len(), reply);
        connection.write_all(response.as_bytes()).ok()?; // a second write would wait 40 ms
    }
}

fn setting(name: &str, fallback: &str) -> String {
    env::var(name).ok().filter(|value| !value.is_empty()).unwrap_or(fallback.into())
}

fn main() {
    if setting("C4ARENA_STDIO", "") == "1" {
        let replies = io::stdin().lock().lines().filter_map(|line| reply_to(&line.unwrap()));
        return replies.for_each(|reply| println!("{}", reply));
    }
    let (host, port) = (setting("HOST", "127.0.0.1"), env::args().skip(1).last().unwrap_or(setting("PORT", "8000")));
    let listener = TcpListener::bind(format!("{}:{}", host, port)).unwrap_or_else(|error| {
        eprintln!("Cannot listen on {}, port {}: {}. Give another port as the argument.", host, port, error);
        process::exit(1)
    });
    println!("http://{}", listener.local_addr().unwrap());
    for connection in listener.incoming().flatten() {
        thread::spawn(move || answer_all(&connection));
    }
}
