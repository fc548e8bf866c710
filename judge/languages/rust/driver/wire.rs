//! Reads the plan and the requests, which wire.py describes.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    Int,
    Long,
    Bigint,
    Double,
    Bool,
    Char,
    String,
    ListNode,
    TreeNode,
    Array,
    Nullable,
    Map,
    Set,
    Tuple,
}

/// A type of the spec.
pub struct Type {
    pub tag: Tag,
    pub parts: Vec<Type>,
    /// For an array that stands for a set or a map, the reply's name for that.
    pub stands_for: Option<&'static str>,
}

pub static INT: Type = Type { tag: Tag::Int, parts: Vec::new(), stands_for: None };

impl Type {
    /// The type of a tuple's part, or of any item of another container.
    pub fn part(&self, index: usize) -> &Type {
        self.parts.get(index).or(self.parts.last()).unwrap_or(&INT)
    }

    pub fn non_null(&self) -> &Type {
        if self.tag == Tag::Nullable { self.part(0) } else { self }
    }
}

/// The sources of an answer's part, other than an argument's index.
pub const RETURNED: i32 = -1;
pub const PRINTED: i32 = -2;

/// What the spec says of one function.
pub struct Signature {
    pub why_not_callable: String,
    pub is_constructor: bool,
    pub params: Vec<Type>,
    pub answer: Vec<(i32, Type)>,
}

impl Signature {
    pub fn answers(&self, source: i32) -> bool {
        self.answer.iter().any(|part| part.0 == source)
    }
}

#[derive(Default)]
pub struct Reader {
    data: Vec<u8>,
    offset: usize,
}

impl Reader {
    pub fn new(data: Vec<u8>) -> Reader {
        Reader { data, offset: 0 }
    }

    pub fn bytes(&mut self, size: usize) -> &[u8] {
        self.offset += size;
        &self.data[self.offset - size..self.offset]
    }

    pub fn int(&mut self) -> i32 {
        i32::from_be_bytes(self.bytes(4).try_into().unwrap())
    }

    pub fn long(&mut self) -> i64 {
        i64::from_be_bytes(self.bytes(8).try_into().unwrap())
    }

    pub fn size(&mut self) -> usize {
        self.int() as usize
    }

    pub fn flag(&mut self) -> bool {
        self.bytes(1)[0] != 0
    }

    /// Returns `None` for a text with a lone surrogate, which a `String` cannot hold.
    pub fn text(&mut self) -> Option<String> {
        let size = self.size();
        String::from_utf8(self.bytes(size).to_vec()).ok()
    }

    fn list<T>(&mut self, mut read: impl FnMut(&mut Reader) -> T) -> Vec<T> {
        (0..self.size()).map(|_| read(self)).collect()
    }

    fn spec_type(&mut self) -> Type {
        let tag = match self.text().unwrap().as_str() {
            "int" => Tag::Int,
            "long" => Tag::Long,
            "bigint" => Tag::Bigint,
            "double" => Tag::Double,
            "bool" => Tag::Bool,
            "char" => Tag::Char,
            "string" => Tag::String,
            "ListNode" => Tag::ListNode,
            "TreeNode" => Tag::TreeNode,
            "array" => Tag::Array,
            "nullable" => Tag::Nullable,
            "map" => Tag::Map,
            "set" => Tag::Set,
            "tuple" => Tag::Tuple,
            _ => unreachable!(),
        };
        let parts = self.list(Reader::spec_type);
        // `f64` is neither `Hash` nor `Ord`, so a `Vec` holds such members, or such entries.
        let (tag, parts, stands_for) = match (tag, parts.first().map(|key| key.tag)) {
            (Tag::Set, Some(Tag::Double)) => (Tag::Array, parts, Some("set")),
            (Tag::Map, Some(Tag::Double)) => {
                (Tag::Array, vec![Type { tag: Tag::Tuple, parts, stands_for: None }], Some("dict"))
            }
            _ => (tag, parts, None),
        };
        Type { tag, parts, stands_for }
    }

    pub fn plan(&mut self) -> Vec<Signature> {
        let mut messages = self.list(Reader::text).into_iter().flatten();
        self.list(|plan| {
            let is_constructor = plan.flag();
            plan.list(Reader::text); // The function's names, which the caller has already looked up.
            Signature {
                why_not_callable: messages.next().unwrap(),
                is_constructor,
                params: plan.list(Reader::spec_type),
                answer: plan.list(|plan| (plan.int(), plan.spec_type())),
            }
        })
    }
}
