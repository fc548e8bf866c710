use std::io::Read;

fn descend(depth: u32) -> u32 {
    let level = 1;
    if depth == 0 {
        return 0;
    }
    descend(depth - 1) + unsafe { std::ptr::read_volatile(&level) }
}

fn behave(how: &str, target: &str) -> u32 {
    match how {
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

fn main() {
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let (first, rest) = input.split_once('\n').unwrap();
    match first.split_once(' ').unwrap() {
        ("echo", _) => print!("{}", rest),
        (how, target) => println!("{}", behave(how, target)),
    }
}
