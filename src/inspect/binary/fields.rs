//! Records of fixed size, whose layout depends on the class and byte order.

use std::marker::PhantomData;

/// The class and byte order of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding {
    /// Whether an address has 64 bits.
    pub is_64: bool,
    /// Whether the most significant byte comes first.
    pub is_big_endian: bool,
}

impl Encoding {
    /// The bytes in an address.
    #[inline]
    pub fn word_size(self) -> usize {
        if self.is_64 { 8 } else { 4 }
    }

    /// `value`, cut to the size of an address.
    #[inline]
    pub fn wrap(self, value: u64) -> u64 {
        if self.is_64 { value } else { value & u64::from(u32::MAX) }
    }

    /// Reads numbers from the start of `bytes`.
    #[inline]
    pub fn fields(self, bytes: &[u8]) -> Fields<'_> {
        Fields { rest: bytes, encoding: self }
    }

    /// The whole records in `bytes`.
    pub fn table<T: Record>(self, bytes: &[u8]) -> Table<'_, T> {
        Table { bytes, len: bytes.len() / T::size(self), encoding: self, record: PhantomData }
    }
}

/// A cursor over numbers in a file's encoding. Past the end, every number is 0.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a> {
    /// What has not been read.
    pub rest: &'a [u8],
    /// How it is encoded.
    pub encoding: Encoding,
}

macro_rules! field_readers {
    ($($type:ident)*) => {$(
        #[doc = concat!("The next `", stringify!($type), "`.")]
        #[inline]
        pub fn $type(&mut self) -> $type {
            let (bytes, rest) = self.rest.split_first_chunk().unwrap_or((&[0; _], &[]));
            self.rest = rest;
            match self.encoding.is_big_endian {
                true => $type::from_be_bytes(*bytes),
                false => $type::from_le_bytes(*bytes),
            }
        }
    )*};
}

impl Fields<'_> {
    field_readers!(u8 u16 u32 u64);

    /// The next number of the size of an address.
    #[inline]
    pub fn word(&mut self) -> u64 {
        if self.encoding.is_64 { self.u64() } else { self.u32().into() }
    }

    /// Like [`Fields::word`], with a sign.
    #[inline]
    pub fn signed_word(&mut self) -> i64 {
        if self.encoding.is_64 { self.u64() as i64 } else { (self.u32() as i32).into() }
    }
}

/// An entry of a [`Table`]. `u64` stands for a number of the size of an address.
pub trait Record: Sized {
    /// Its size in the file, which is never 0.
    fn size(encoding: Encoding) -> usize;
    /// Decodes the entry at `index`.
    fn read(fields: &mut Fields<'_>, index: usize) -> Self;
}

macro_rules! number_records {
    ($($type:ident: $read:ident, $size:expr;)*) => {$(
        impl Record for $type {
            fn size(encoding: Encoding) -> usize {
                $size(encoding)
            }

            #[inline]
            fn read(fields: &mut Fields<'_>, _: usize) -> Self {
                fields.$read()
            }
        }
    )*};
}

number_records! {
    u16: u16, |_| 2;
    u32: u32, |_| 4;
    u64: word, Encoding::word_size;
}

/// Records that are decoded as they are used.
#[derive(Debug)]
pub struct Table<'a, T> {
    bytes: &'a [u8],
    len: usize,
    encoding: Encoding,
    record: PhantomData<T>,
}

impl<'a, T: Record> Table<'a, T> {
    /// How many records there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The record at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        (index < self.len).then(|| self.read(index))
    }

    /// Every record.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        let table = *self;
        (0..self.len).map(move |index| table.read(index))
    }

    /// The first `count` records, or all if there are fewer.
    pub fn first(self, count: usize) -> Self {
        Self { len: self.len.min(count), ..self }
    }

    #[inline]
    fn read(&self, index: usize) -> T {
        let size = T::size(self.encoding);
        T::read(&mut self.encoding.fields(&self.bytes[index * size..][..size]), index)
    }
}

impl<T> Clone for Table<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Table<'_, T> {}

impl<T: Record> Default for Table<'_, T> {
    fn default() -> Self {
        Encoding::default().table(&[])
    }
}
