//! Writes answers, as reply.py describes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::{Debug, Display};
use std::io::Write;

use crate::wire::{Tag, Type};
use crate::Driver;

/// A type that an answer may have.
pub trait Give {
    /// Writes the value by its own type. The judge reports any mismatch with `spec`.
    fn give(&self, driver: &mut Driver, spec: &Type);

    /// Describes the `Err` of a `Result`, which counts as an exception.
    fn error(&self) -> Option<String> {
        None
    }

    /// Whether this is `()`, which is what a function without a result returns.
    fn is_nothing(&self) -> bool {
        false
    }
}

impl Driver {
    pub fn put(&mut self, text: &str) {
        if self.unsent.len() >= 1 << 16 {
            self.send();
        }
        self.unsent.extend_from_slice(text.as_bytes());
    }

    pub(crate) fn put_shown(&mut self, value: &dyn Display) {
        write!(self.unsent, "{}", value).unwrap();
    }

    pub(crate) fn put_string(&mut self, text: &str) {
        self.put("\"");
        for byte in text.bytes() {
            if byte < b' ' || byte == b'"' || byte == b'\\' {
                write!(self.unsent, "\\u{:04x}", byte).unwrap();
            } else {
                self.unsent.push(byte);
            }
        }
        self.put("\"");
    }

    /// Stands for a value that is not plain data, and equals no expected one.
    pub fn put_object(&mut self, description: &str) {
        self.put("{\"object\":");
        self.put_string(description);
        self.put("}");
    }

    /// Writes the start of a list, which is inside an object if it has a name, such as "set".
    pub fn open_list(&mut self, name: Option<&str>) {
        match name {
            Some(name) => self.put(&format!("{{\"{}\":[", name)),
            None => self.put("["),
        }
    }

    /// Writes an item of a list, after a comma unless it is the first.
    pub fn put_item(&mut self, index: usize, item: &dyn Give, list: &Type) {
        self.put(if index > 0 { "," } else { "" });
        item.give(self, list.non_null().part(index));
    }
}

macro_rules! give {
    ([$($generics:tt)*] $name:ty, |$value:ident, $driver:ident, $spec:pat_param| $body:expr) => {
        impl<$($generics)*> Give for $name {
            fn give(&self, $driver: &mut Driver, $spec: &Type) {
                let $value = self;
                $body
            }
        }
    };
}

macro_rules! shown {
    ($($name:ident)*) => {$(give!([] $name, |value, driver, _| driver.put_shown(value));)*};
}
shown!(bool i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize);

give!([] u8, |byte, driver, spec| match spec.non_null().tag {
    Tag::Char => char::from(*byte).give(driver, spec),
    _ => driver.put_shown(byte),
});
give!([] f32, |number, driver, spec| f64::from(*number).give(driver, spec));
give!([] f64, |number, driver, _| driver.put(&format!("{:?}", number).replace("inf", "Infinity")));
give!([] char, |letter, driver, _| driver.put_string(letter.encode_utf8(&mut [0; 4])));
give!([] String, |text, driver, spec| text.as_str().give(driver, spec));
give!([] str, |text, driver, spec| match spec.non_null().tag {
    Tag::Bigint if is_decimal(text) => driver.put(text),
    _ => driver.put_string(text),
});

/// Whether a text is an integer as JSON writes it.
fn is_decimal(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let starts_well = digits.starts_with(|first| first != '0');
    text == "0" || starts_well && digits.bytes().all(|byte| byte.is_ascii_digit())
}

give!([T: Give + ?Sized] &T, |value, driver, spec| T::give(value, driver, spec));
give!([T: Give + ?Sized] &mut T, |value, driver, spec| T::give(value, driver, spec));
give!([T: Give] Option<T>, |option, driver, spec| match (option, spec.tag) {
    (Some(value), _) => value.give(driver, spec),
    (None, Tag::ListNode | Tag::TreeNode) => driver.put("[]"),
    (None, _) => driver.put("null"),
});

macro_rules! sequence {
    ([$($generics:tt)*] $name:ty, $list_name:expr) => {
        give!([$($generics)*] $name, |items, driver, spec| {
            let list_name = $list_name.or(spec.non_null().stands_for);
            driver.open_list(list_name);
            for (index, item) in items.iter().enumerate() {
                driver.put_item(index, item, spec);
            }
            driver.put(if list_name.is_some() { "]}" } else { "]" })
        });
    };
}
sequence!([T: Give] [T], None);
sequence!([T: Give] Vec<T>, None);
sequence!([T: Give] VecDeque<T>, None);
sequence!([T: Give, const N: usize] [T; N], None);
sequence!([T: Give] BTreeSet<T>, Some("set"));
sequence!([T: Give, S] HashSet<T, S>, Some("set"));

macro_rules! map {
    ([$($generics:tt)*] $name:ty) => {
        give!([$($generics)*] $name, |entries, driver, spec| {
            driver.open_list(Some("dict"));
            let is_listed = spec.non_null().stands_for == Some("dict");
            let entry_spec = if is_listed { spec.non_null().part(0) } else { spec };
            for (index, entry) in entries.iter().enumerate() {
                driver.put(if index > 0 { "," } else { "" });
                entry.give(driver, entry_spec);
            }
            driver.put("]}")
        });
    };
}
map!([K: Give, V: Give] BTreeMap<K, V>);
map!([K: Give, V: Give, S] HashMap<K, V, S>);

macro_rules! tuple {
    ($($part:ident $index:tt)*) => {
        give!([$($part: Give),*] ($($part,)*), |parts, driver, spec| {
            driver.put("[");
            $(driver.put_item($index, &parts.$index, spec);)*
            driver.put("]")
        });
    };
}
each_tuple!(tuple);

impl Give for () {
    fn give(&self, driver: &mut Driver, _: &Type) {
        driver.put_object("()")
    }
    fn is_nothing(&self) -> bool {
        true
    }
}

impl<T: Give, E: Debug> Give for Result<T, E> {
    fn give(&self, driver: &mut Driver, spec: &Type) {
        match self {
            Ok(value) => value.give(driver, spec),
            Err(_) => driver.put_object("Err"),
        }
    }
    fn error(&self) -> Option<String> {
        self.as_ref().err().map(|error| format!("returned Err({:?})", error))
    }
}
