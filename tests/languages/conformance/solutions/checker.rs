// Accepts if its fourth argument is "lenient", and otherwise says why not.
fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    if arguments[4] == "lenient" {
        std::process::exit(42);
    }
    std::fs::write(format!("{}judgemessage.txt", arguments[3]), "too strict").unwrap();
    std::process::exit(43);
}
