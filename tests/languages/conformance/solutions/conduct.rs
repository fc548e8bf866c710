use std::io::{Read, Write};
use std::time::Duration;

fn descend(depth: u32) -> u32 {
    let level = 1;
    if depth == 0 {
        return 0;
    }
    descend(depth - 1) + unsafe { std::ptr::read_volatile(&level) }
}

fn filled(megabytes: usize) -> u32 {
    let bytes = vec![1u8; megabytes << 20];
    unsafe { *std::ptr::read_volatile(&bytes.as_ptr()) as u32 }
}

fn behave(how: &str, target: &str) -> u32 {
    match how {
        "print" => writeln!(std::io::stdout(), "debug text").is_ok() as u32,
        "churn" => (0..500).map(|_| filled(1)).min().unwrap(),
        "fill" => filled(target.parse().unwrap()),
        "stdin" => 1 + std::io::stdin().bytes().count() as u32,
        "environment" => std::env::var(target).is_err() as u32,
        "bottomless" => descend(100_000_000),
        "loop" => (0..100_000_000_000u64).map(|_| unsafe { std::ptr::read_volatile(&1) }).min().unwrap(),
        "sleep" => std::sync::mpsc::channel::<()>().1.recv_timeout(Duration::from_secs(60)).is_err() as u32,
        "recurse" => descend(100_000) - 99_999,
        "thread" => std::thread::spawn(|| 1).join().unwrap(),
        "read" => std::fs::read(target).is_err() as u32,
        "write" => std::fs::write(target, "").is_err() as u32,
        "spawn" => std::process::Command::new(std::env::current_exe().unwrap()).spawn().is_err() as u32,
        "connect" => std::net::TcpStream::connect(format!("127.0.0.1:{}", target)).is_err() as u32,
        "wrong" => 2,
        "hoard" => (0..1000).map(|_| vec![1u8; 1 << 20]).collect::<Vec<_>>()[target.len()][7] as u32,
        "flood" => (0..1000).map(|_| println!("{}", " ".repeat(100_000))).count() as u32,
        "throw" => [1, 2][target.len() + 5], // THROWS
        "exit" => std::process::exit(0),
        "status" => std::process::exit(target.parse().unwrap()),
        _ => 1,
    }
}

fn act(how: &str, target: String) -> Vec<u32> {
    if how == "huge" { vec![0; 1_500_000] } else { vec![behave(how, &target)] }
}

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let (first, rest) = input.split_once('\n').unwrap();
    match first.split_once(' ').unwrap() {
        ("echo", _) => print!("{}", rest),
        (how, target) => println!("{}", behave(how, target)),
    }
}
