//! Little-endian records whose layout is declared once, for decoding and for encoding.

use objlit_formats::Names;

/// Bytes that are being decoded. A read past their end gives `None`.
pub(crate) struct Cursor<'a> {
    pub(crate) rest: &'a [u8],
    /// Whether to keep what LLVM's description leaves out.
    pub(crate) exact: bool,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(rest: &'a [u8], exact: bool) -> Self {
        Self { rest, exact }
    }

    pub(crate) fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..len)
    }

    /// A cursor over the next `len` bytes alone.
    pub(crate) fn part(&mut self, len: usize) -> Option<Self> {
        Some(Self { rest: self.take(len)?, ..*self })
    }

    pub(crate) fn get<T: Wire>(&mut self) -> Option<T> {
        T::decode(self)
    }

    /// Calls `item` until no bytes are left.
    pub(crate) fn all<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        std::iter::from_fn(|| (!self.rest.is_empty()).then(|| item(self))).collect()
    }
}

/// A type with a usual layout.
pub(crate) trait Wire: Sized {
    fn decode(from: &mut Cursor<'_>) -> Option<Self>;
    fn encode(&self, out: &mut Vec<u8>);
}

/// Another layout of a `T`.
pub(crate) trait Form<T> {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<T>;
    fn encode(&self, value: &T, out: &mut Vec<u8>);
}

/// Implements [`Wire`] for structs, from their fields in the order of their bytes.
///
/// After `=>` comes a [`Form`], which may use earlier fields through the name given by `as`.
macro_rules! layout {
    ($($type:ident $(as $this:ident)? { $($fields:tt)* })*) => {$(
        $crate::coff::wire::layout!(@one $type [$($this)? this] $($fields)*);
    )*};
    (@one $type:ident [$this:ident $($unused:ident)?] $($($field:ident).+ $(=> $form:expr)?),* $(,)?) => {
        // A record may have no fields.
        #[allow(unused_variables, unused_mut, clippy::field_reassign_with_default)]
        impl $crate::coff::wire::Wire for $type {
            fn decode(from: &mut $crate::coff::wire::Cursor<'_>) -> Option<Self> {
                let mut $this = Self::default();
                $($this.$($field).+ = $crate::coff::wire::layout!(@call decode $($form)?; from)?;)*
                Some($this)
            }

            fn encode(&self, out: &mut Vec<u8>) {
                let $this = self;
                $($crate::coff::wire::layout!(@call encode $($form)?; &$this.$($field).+, out);)*
            }
        }
    };
    (@call $method:ident; $($argument:expr),*) => { $crate::coff::wire::Wire::$method($($argument),*) };
    (@call $method:ident $form:expr; $($argument:expr),*) => {
        $crate::coff::wire::Form::$method(&$form, $($argument),*)
    };
}

pub(crate) use layout;

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Wire for $type {
            fn decode(from: &mut Cursor<'_>) -> Option<Self> {
                from.get().map(Self::from_le_bytes)
            }

            fn encode(&self, out: &mut Vec<u8>) {
                out.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, i8, i16, i32, i64);

impl<const N: usize> Wire for [u8; N] {
    fn decode(from: &mut Cursor<'_>) -> Option<Self> {
        from.take(N)?.try_into().ok()
    }

    fn encode(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }
}

/// Text that ends in a zero.
impl Wire for String {
    fn decode(from: &mut Cursor<'_>) -> Option<Self> {
        let with_zero = from.take(memchr::memchr(0, from.rest)? + 1)?;
        Some(text_of(with_zero))
    }

    fn encode(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.as_bytes());
        out.push(0);
    }
}

/// A field that is always in the bytes, but that a description may leave out.
impl<T: Wire + Default + Clone> Wire for Option<T> {
    fn decode(from: &mut Cursor<'_>) -> Option<Self> {
        from.get().map(Some)
    }

    fn encode(&self, out: &mut Vec<u8>) {
        self.clone().unwrap_or_default().encode(out);
    }
}

/// Items up to the end of the bytes.
impl<T: Wire> Wire for Vec<T> {
    fn decode(from: &mut Cursor<'_>) -> Option<Self> {
        from.all(Cursor::get)
    }

    fn encode(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.encode(out));
    }
}

/// The text of `bytes` without their trailing zeros.
pub(crate) fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(without_trailing_zeros(bytes)).into_owned()
}

pub(crate) fn without_trailing_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)]
}

/// A field that comes after this many unused bytes.
pub(crate) struct AfterGap(pub(crate) usize);

impl<T: Wire> Form<T> for AfterGap {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<T> {
        from.take(self.0)?;
        from.get()
    }

    fn encode(&self, value: &T, out: &mut Vec<u8>) {
        out.resize(out.len() + self.0, 0);
        value.encode(out);
    }
}

/// A field that is there only if the condition holds, and otherwise has the second value.
pub(crate) struct If<T>(pub(crate) bool, pub(crate) T);

impl<T: Wire + Clone> Form<T> for If<T> {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<T> {
        if self.0 { from.get() } else { Some(self.1.clone()) }
    }

    fn encode(&self, value: &T, out: &mut Vec<u8>) {
        if self.0 {
            value.encode(out);
        }
    }
}

/// The low bytes of a number: this many of them.
pub(crate) struct Low(pub(crate) usize);

impl<T: Copy + Into<u64> + TryFrom<u64>> Form<T> for Low {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<T> {
        let bytes = from.take(self.0)?.iter().rev();
        bytes.fold(0, |number, byte| number << 8 | u64::from(*byte)).try_into().ok()
    }

    fn encode(&self, value: &T, out: &mut Vec<u8>) {
        out.extend_from_slice(&(*value).into().to_le_bytes()[..self.0]);
    }
}

/// Items after their count, which takes this many bytes.
pub(crate) struct Counted(pub(crate) usize);

impl<T: Wire> Form<Vec<T>> for Counted {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<Vec<T>> {
        let count: u64 = Low(self.0).decode(from)?;
        (0..count).map(|_| from.get()).collect()
    }

    fn encode(&self, items: &Vec<T>, out: &mut Vec<u8>) {
        Low(self.0).encode(&(items.len() as u64), out);
        items.encode(out);
    }
}

/// Flags of which LLVM's description keeps only those that have a name.
pub(crate) struct Known(pub(crate) &'static Names);

impl<T: Wire + Into<u64> + TryFrom<u64>> Form<T> for Known {
    fn decode(&self, from: &mut Cursor<'_>) -> Option<T> {
        if from.exact {
            return from.get();
        }
        let word = from.get::<T>()?.into();
        let set = self.0.iter().filter(|flag| flag.is_set_in(word));
        set.fold(0, |known, flag| known | flag.value).try_into().ok()
    }

    fn encode(&self, value: &T, out: &mut Vec<u8>) {
        value.encode(out);
    }
}
