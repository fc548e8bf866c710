//! Reads arguments into the types that a solution declares for them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use crate::answer::Give;
use crate::wire::{Tag, Type};
use crate::Driver;

/// A type that a parameter may have.
pub trait Take: Sized {
    /// Whether this type can stand for the spec's. Only then is `take` called.
    fn fits(spec: &Type) -> bool;
    fn take(driver: &mut Driver, spec: &Type) -> Self;

    /// Returns a view of the argument that outlasts the call, if the call can change what it shows.
    fn view(&mut self) -> Option<*const dyn Give> {
        None
    }

    /// `fits` and `take` for an `Option<Self>`, which to a node's pointer is a list or a tree.
    fn option_fits(spec: &Type) -> bool {
        spec.tag == Tag::Nullable && Self::fits(spec.part(0))
    }
    fn take_option(driver: &mut Driver, spec: &Type) -> Option<Self> {
        if driver.request.flag() { Some(Self::take(driver, spec.part(0))) } else { None }
    }
    fn view_option(_: &Option<Self>) -> Option<*const dyn Give> {
        None
    }
}

impl Driver {
    pub fn cannot_hold(&mut self, why: &str) -> ! {
        self.fail("unfit", &format!("a parameter's type cannot hold its argument: {}", why))
    }

    fn take_string(&mut self) -> String {
        self.request.text().unwrap_or_else(|| self.cannot_hold("it has a lone surrogate"))
    }

    fn take_integer(&mut self, tag: Tag) -> i128 {
        match tag {
            Tag::Long => self.request.long().into(),
            Tag::Bigint => self.take_string().parse().unwrap_or_else(|_| self.cannot_hold("it is beyond i128")),
            _ => self.request.int().into(),
        }
    }

    /// Ends the case if a set or a map took two different keys for one.
    pub fn require_size(&mut self, given: usize, held: usize) {
        if given != held {
            self.cannot_hold("it merges keys");
        }
    }
}

/// A type that a node's value may have.
pub trait FromInteger {
    fn from_integer(driver: &mut Driver, number: i128) -> Self;
}

impl<T: FromInteger> FromInteger for Option<T> {
    fn from_integer(driver: &mut Driver, number: i128) -> Self {
        Some(T::from_integer(driver, number))
    }
}

macro_rules! integers {
    ($($name:ident)*) => {$(
        impl FromInteger for $name {
            fn from_integer(driver: &mut Driver, number: i128) -> Self {
                number.try_into().unwrap_or_else(|_| {
                    driver.cannot_hold(&format!("{} is beyond {}", number, stringify!($name)))
                })
            }
        }
        impl Take for $name {
            fn fits(spec: &Type) -> bool {
                let is_byte = spec.tag == Tag::Char && stringify!($name) == "u8";
                is_byte || matches!(spec.tag, Tag::Int | Tag::Long | Tag::Bigint)
            }
            fn take(driver: &mut Driver, spec: &Type) -> Self {
                let number = driver.take_integer(spec.tag);
                Self::from_integer(driver, number)
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! scalar {
    ($name:ty, $tags:pat, |$driver:ident| $take:expr) => {
        impl Take for $name {
            fn fits(spec: &Type) -> bool {
                matches!(spec.tag, $tags)
            }
            fn take($driver: &mut Driver, _: &Type) -> Self {
                $take
            }
        }
    };
}
scalar!(bool, Tag::Bool, |driver| driver.request.flag());
scalar!(f64, Tag::Double, |driver| f64::from_bits(driver.request.long() as u64));
scalar!(String, Tag::String | Tag::Bigint, |driver| driver.take_string());
scalar!(&str, Tag::String | Tag::Bigint, |driver| Box::leak(driver.take_string().into_boxed_str()));
scalar!(char, Tag::Char, |driver| {
    char::from_u32(driver.request.int() as u32).unwrap_or_else(|| driver.cannot_hold("it is a lone surrogate"))
});
// This may round, as any conversion to f32 does. The answer shows whether that mattered.
scalar!(f32, Tag::Double, |driver| {
    let given = f64::take(driver, &crate::wire::INT);
    let held = given as f32;
    if held.is_infinite() && given.is_finite() {
        driver.cannot_hold(&format!("{:?} is beyond f32", given));
    }
    if f64::from(held) != given && !given.is_nan() {
        driver.remark = format!("a parameter's type rounded {:?} to {:?}", given, f64::from(held));
    }
    held
});

impl<T: Take> Take for Option<T> {
    fn fits(spec: &Type) -> bool {
        T::option_fits(spec)
    }
    fn take(driver: &mut Driver, spec: &Type) -> Self {
        T::take_option(driver, spec)
    }
    fn view(&mut self) -> Option<*const dyn Give> {
        T::view_option(self)
    }
}

impl<T: Take> Take for Vec<T> {
    fn fits(spec: &Type) -> bool {
        spec.tag == Tag::Array && T::fits(spec.part(0))
    }
    fn take(driver: &mut Driver, spec: &Type) -> Self {
        let (size, item) = (driver.request.size(), spec.part(0));
        let mut items = Vec::with_capacity(size);
        while items.len() < size {
            items.push(T::take(driver, item));
        }
        items
    }
}

/// Implements `Take` for a type that is made from another.
/// What a reference points to is leaked, so that it has whichever lifetime the solution asks for.
macro_rules! made_from {
    ([$($generics:tt)*] $name:ty, |$driver:pat_param, $value:ident: $from:ty| $make:expr $(, $view:item)?) => {
        impl<$($generics)*> Take for $name {
            fn fits(spec: &Type) -> bool {
                <$from>::fits(spec)
            }
            fn take(driver: &mut Driver, spec: &Type) -> Self {
                let ($value, $driver) = (<$from>::take(driver, spec), driver);
                $make
            }
            $($view)?
        }
    };
}
made_from!([T: Take] VecDeque<T>, |_, items: Vec<T>| items.into());
made_from!([T: Take, const N: usize] [T; N], |driver, items: Vec<T>| {
    items.try_into().unwrap_or_else(|_| driver.cannot_hold("it has another length"))
});
made_from!([T: Take] &[T], |_, items: Vec<T>| items.leak());
made_from!([T: Take + Give + 'static] &mut [T], |_, items: Vec<T>| items.leak(),
    fn view(&mut self) -> Option<*const dyn Give> {
        Some(Box::into_raw(Box::new(Lent::<[T]>(&**self))))
    }
);
made_from!([T: Take] &T, |_, value: T| Box::leak(Box::new(value)),
    fn view(&mut self) -> Option<*const dyn Give> {
        // The value is leaked and the copy is never dropped, so nothing is freed twice.
        std::mem::ManuallyDrop::new(unsafe { std::ptr::read(*self) }).view()
    }
);
made_from!([T: Take + Give + 'static] &mut T, |_, value: T| Box::leak(Box::new(value)),
    fn view(&mut self) -> Option<*const dyn Give> {
        Some(&mut **self as *mut T as *const T)
    }
);

/// Points to a leaked slice, which is read only after the call that borrowed it has returned.
struct Lent<T: ?Sized>(*const T);

impl<T: Give + ?Sized> Give for Lent<T> {
    fn give(&self, driver: &mut Driver, spec: &Type) {
        unsafe { &*self.0 }.give(driver, spec)
    }
}

macro_rules! keyed {
    ([$($generics:tt)*] $name:ty, $tag:ident, $($part:ident $index:tt),*) => {
        impl<$($generics)*> Take for $name {
            fn fits(spec: &Type) -> bool {
                spec.tag == Tag::$tag $(&& $part::fits(spec.part($index)))*
            }
            fn take(driver: &mut Driver, spec: &Type) -> Self {
                let (size, mut held) = (driver.request.size(), Self::default());
                for _ in 0..size {
                    held.insert($($part::take(driver, spec.part($index))),*);
                }
                driver.require_size(size, held.len());
                held
            }
        }
    };
}
keyed!([K: Take + Ord] BTreeSet<K>, Set, K 0);
keyed!([K: Take + Eq + Hash, S: BuildHasher + Default] HashSet<K, S>, Set, K 0);
keyed!([K: Take + Ord, V: Take] BTreeMap<K, V>, Map, K 0, V 1);
keyed!([K: Take + Eq + Hash, V: Take, S: BuildHasher + Default] HashMap<K, V, S>, Map, K 0, V 1);

macro_rules! tuple {
    ($($part:ident $index:tt)*) => {
        impl<$($part: Take),*> Take for ($($part,)*) {
            fn fits(spec: &Type) -> bool {
                let has_length = spec.parts.len() == [$($index),*].len();
                spec.tag == Tag::Tuple && has_length $(&& $part::fits(spec.part($index)))*
            }
            fn take(driver: &mut Driver, spec: &Type) -> Self {
                ($($part::take(driver, spec.part($index)),)*)
            }
        }
    };
}
each_tuple!(tuple);
