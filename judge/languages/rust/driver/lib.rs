//! Calls a solution's functions, and says how each call ended.
//!
//! Only the conversions are generic, as whatever is generic is compiled again for each solution.

/// Invokes a macro for each length of tuple, with the name and the index of each part.
macro_rules! each_tuple {
    ($implement:ident) => {
        each_tuple!($implement, [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($implement:ident, [$($done:tt)*] $part:ident $index:tt $($rest:tt)*) => {
        $implement!($($done)* $part $index);
        each_tuple!($implement, [$($done)* $part $index] $($rest)*);
    };
    ($implement:ident, [$($done:tt)*]) => {};
}

mod answer;
mod arguments;
mod nodes;
mod wire;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::mem::ManuallyDrop;
use std::os::raw::{c_int, c_long};
use std::os::unix::io::FromRawFd;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};

pub use answer::Give;
pub use arguments::{FromInteger, Take};
pub use nodes::Node;
pub use wire::Tag;
use wire::{Reader, Signature, PRINTED, RETURNED};

/// The names that a solution may use without importing them.
pub mod prelude {
    pub use std::cell::RefCell;
    pub use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
    pub use std::rc::Rc;
}

const STDOUT: c_int = 1;
const REQUEST: c_int = 3;
const ANSWER: c_int = 4;
const READY: c_int = 5;
const PROCEED: c_int = 6;
const MAX_MESSAGE: usize = 1000;
const WATCHED_CALLS: usize = 4096;
const DETAILED_EXCEPTIONS: usize = 200;

extern "C" {
    fn getrusage(who: c_int, usage: *mut [c_long; 32]) -> c_int;
    fn _exit(status: c_int) -> !;
}

/// Under a CPU limit, `clock` advances only at the kernel's ticks, but `getrusage` stays exact.
fn cpu_microseconds() -> c_long {
    let mut usage = [0; 32];
    unsafe { getrusage(0, &mut usage) };
    // It starts with two `timeval`s. On macOS their microseconds are an `int`, and then padding.
    (usage[0] + usage[2]) * 1_000_000 + c_long::from(usage[1] as c_int + usage[3] as c_int)
}

fn file(descriptor: c_int) -> ManuallyDrop<File> {
    ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) })
}

fn stdout_offset() -> u64 {
    let _ = io::stdout().flush();
    file(STDOUT).stream_position().unwrap_or(0)
}

/// A panic, or an `Err` that a function returned.
#[derive(Default)]
struct Exception {
    class: &'static str,
    message: String,
    place: Option<(String, u32)>,
}

thread_local!(static LAST_PANIC: RefCell<Exception> = RefCell::default());
static EXCEPTIONS: AtomicUsize = AtomicUsize::new(0);

/// Rust still prints the first panics, as that is all there is of one that aborts the process.
fn note_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let payload = info.payload();
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("panicked").into();
        let place = info.location().map(|place| (place.file().into(), place.line()));
        let _ = LAST_PANIC.try_with(|last| last.replace(Exception { class: "panic", message, place }));
        if EXCEPTIONS.load(Ordering::Relaxed) < DETAILED_EXCEPTIONS {
            print(info);
        }
    }));
}

/// Makes one call, given its function's index: by `argument`, `begin` and `end`, or by `refuse`.
pub type Caller<'a> = dyn FnMut(&mut Driver, usize) + 'a;

/// The state of one request, and of the call that is being made.
pub struct Driver {
    pub request: Reader,
    unsent: Vec<u8>,
    /// A note to show if the case fails.
    remark: String,
    signature: &'static Signature,
    views: Vec<Option<*const dyn Give>>,
    is_last_call: bool,
    printed_from: u64,
    began: c_long,
    ended: Option<c_long>,
    /// When the clock was stopped to read the request, until the first call begins.
    paused: Option<c_long>,
}

/// Answers each request, until the judge has no more.
pub fn serve(plan: &[u8], caller: &mut Caller) -> ! {
    let signatures: &'static [Signature] = Reader::new(plan.to_vec()).plan().leak();
    let is_shared = file(READY).metadata().is_ok();
    note_panics();
    loop {
        let now = cpu_microseconds();
        let mut driver = Driver {
            request: Reader::default(),
            unsent: Vec::new(),
            remark: String::new(),
            signature: &signatures[0],
            views: Vec::new(),
            is_last_call: false,
            printed_from: 0,
            began: now,
            ended: None,
            paused: Some(now),
        };
        driver.answer_request(signatures, caller);
        driver.send_summary("", "");
        if !(is_shared && await_request()) {
            unsafe { _exit(0) }
        }
    }
}

/// Signals that the reply is complete, and returns whether another request has come.
fn await_request() -> bool {
    let mut signal = [0];
    file(READY).write_all(&signal).is_ok() && file(PROCEED).read_exact(&mut signal).is_ok() && signal == *b"+"
}

/// Passed to a `Caller` in place of an index, before each request, to discard the last one's object.
pub const NEW_CASE: usize = usize::MAX;

impl Driver {
    /// Reads the call's next argument.
    pub fn argument<T: Take>(&mut self) -> T {
        let (signature, index) = (self.signature, self.views.len());
        if !T::fits(&signature.params[index]) {
            self.refuse();
        }
        let mut value = T::take(self, &signature.params[index]);
        let view = if signature.answers(index as i32) { value.view().or_else(|| self.refuse()) } else { None };
        self.views.push(view);
        value
    }

    /// Ends the case, as the solution lacks the function or declares it with other types.
    pub fn refuse(&mut self) -> ! {
        self.fail("missing", &self.signature.why_not_callable)
    }

    pub fn begin(&mut self) {
        if self.signature.answers(PRINTED) {
            self.printed_from = stdout_offset();
        }
        if let Some(paused) = self.paused.take() {
            self.began += cpu_microseconds() - paused;
        }
    }

    /// Writes the answer of a call that has returned.
    pub fn end(&mut self, returned: &dyn Give) {
        if let Some(message) = returned.error() {
            return self.put_exception(Exception { class: "error", message, place: None });
        }
        self.stop_clock_if_last();
        let parts = &self.signature.answer;
        if returned.is_nothing() && self.signature.answers(RETURNED) {
            self.refuse();
        }
        self.put(["null", "", "["][parts.len().min(2)]);
        for (index, (source, spec)) in parts.iter().enumerate() {
            self.put(if index > 0 { "," } else { "" });
            match *source {
                RETURNED => returned.give(self, spec),
                PRINTED => self.put(&format!("[{},{}]", self.printed_from, stdout_offset())),
                // What a view points to has been leaked, and the call no longer borrows it.
                _ => unsafe { &*self.views[*source as usize].unwrap() }.give(self, spec),
            }
        }
        self.put(if parts.len() > 1 { "]" } else { "" });
    }

    fn stop_clock_if_last(&mut self) {
        if self.is_last_call {
            self.ended = Some(cpu_microseconds());
        }
    }

    fn answer_request(&mut self, signatures: &'static [Signature], caller: &mut Caller) {
        let mut data = Vec::new();
        if file(REQUEST).rewind().and_then(|_| file(REQUEST).read_to_end(&mut data)).is_err() {
            self.fail("exception", "closed the descriptor that carries its arguments");
        }
        self.request = Reader::new(data);
        EXCEPTIONS.store(0, Ordering::Relaxed);
        caller(self, NEW_CASE);
        let count = self.request.size();
        for number in 0..count {
            let index = self.request.size();
            self.signature = &signatures[index];
            self.is_last_call = number + 1 == count;
            self.views.clear();
            if panic::catch_unwind(AssertUnwindSafe(|| caller(self, index))).is_err() {
                let noted = LAST_PANIC.with(RefCell::take);
                self.put_exception(Exception { class: "panic", ..noted });
            }
            self.put("\n");
            if self.is_last_call {
                break;
            }
            if number < WATCHED_CALLS {
                self.send();
            }
        }
    }

    /// Writes an exception. After many, only its class, to stay within the output limit.
    fn put_exception(&mut self, exception: Exception) {
        self.is_last_call |= self.signature.is_constructor;
        self.stop_clock_if_last();
        self.put(&format!("{{\"raised\":[\"{}\"]", exception.class));
        if EXCEPTIONS.fetch_add(1, Ordering::Relaxed) < DETAILED_EXCEPTIONS {
            self.put(",\"message\":");
            self.put_string(&exception.message.chars().take(MAX_MESSAGE).collect::<String>());
            if let Some((file, line)) = exception.place {
                self.put(",\"frames\":[[");
                self.put_string(&file);
                self.put(&format!(",{},\"\"]]", line));
            }
        }
        self.put("}");
    }

    fn send(&mut self) {
        let _ = file(ANSWER).write_all(&self.unsent);
        self.unsent.clear();
    }

    fn send_summary(&mut self, failure: &str, message: &str) {
        let _ = io::stdout().flush();
        let spent = self.ended.unwrap_or_else(cpu_microseconds) - self.began;
        self.put(&format!("\x0c{{\"time_ms\":{}.{:03},\"message\":", spent / 1000, spent % 1000));
        let separator = if message.is_empty() || self.remark.is_empty() { "" } else { "; " };
        self.put_string(&format!("{}{}{}", message, separator, self.remark));
        if !failure.is_empty() {
            self.put(&format!(",\"failure\":\"{}\"", failure));
        }
        self.put("}");
        self.send();
    }

    fn fail(&mut self, failure: &str, message: &str) -> ! {
        self.send_summary(failure, message);
        unsafe { _exit(1) }
    }
}
