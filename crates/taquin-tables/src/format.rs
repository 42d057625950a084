//! The table file format, which `docs/pattern-databases.md` defines.

use std::hash::Hasher;
use std::io::{self, Read, Write};

use taquin_core::{Control, parallel};
use twox_hash::XxHash3_64;

use crate::checks::check_interruption;
use crate::pages::Pages;
use crate::table::{Contents, Spec, Table};
use crate::{Distribution, TableError};

const MAGIC: &[u8; 8] = b"TAQUINTB";
const VERSION: u32 = 1;
const LONGEST_NAME: u32 = 1 << 20;
const MOST_COUNTS: u32 = 1 << 16;
/// Entries are hashed piece by piece, while they are still in cache. An interruption waits for one.
const PIECE: usize = 256 << 10;

const ENDS_EARLY: &str = "it ends early";
const GOES_ON: &str = "it goes on after its end";
pub(crate) const WRONG_CHECKSUM: &str = "its checksum is wrong";

/// A reader that hashes what passes through it.
struct Source<R> {
    reader: R,
    hasher: XxHash3_64,
    bytes_read: u64,
}

impl<R: Read> Source<R> {
    fn fill(&mut self, buffer: &mut [u8]) -> Result<(), TableError> {
        self.reader.read_exact(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => TableError::Damaged(ENDS_EARLY),
            _ => error.into(),
        })?;
        self.hasher.write(buffer);
        self.bytes_read += buffer.len() as u64;
        Ok(())
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], TableError> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn check_sum(&mut self, fault: &'static str) -> Result<(), TableError> {
        let expected = self.hasher.finish();
        if u64::from_le_bytes(self.take()?) == expected {
            Ok(())
        } else {
            Err(TableError::Damaged(fault))
        }
    }
}

/// A file whose header has been read and checked.
pub(crate) struct Opened<R> {
    source: Source<R>,
    pub(crate) name: String,
    pub(crate) bytes: u64,
    pub(crate) distribution: Distribution,
}

impl<R: Read> Opened<R> {
    pub(crate) fn new(reader: R) -> Result<Self, TableError> {
        let mut source = Source { reader, hasher: XxHash3_64::new(), bytes_read: 0 };
        if source.take()? != *MAGIC {
            return Err(TableError::Damaged("it does not begin as a table does"));
        }
        let version = u32::from_le_bytes(source.take()?);
        if version != VERSION {
            return Err(TableError::Version(version));
        }
        let name_length = u32::from_le_bytes(source.take()?);
        let counts = u32::from_le_bytes(source.take()?);
        let bytes = u64::from_le_bytes(source.take()?);
        if name_length > LONGEST_NAME || counts > MOST_COUNTS {
            return Err(TableError::Damaged("its header is too long"));
        }
        let mut name = vec![0; name_length as usize];
        source.fill(&mut name)?;
        let counts =
            (0..counts).map(|_| source.take().map(u64::from_le_bytes)).collect::<Result<_, _>>()?;
        source.check_sum("its header's checksum is wrong")?;
        let name =
            String::from_utf8(name).map_err(|_| TableError::Damaged("its name is not UTF-8"))?;
        Ok(Self { source, name, bytes, distribution: Distribution::new(counts) })
    }

    pub(crate) fn check_is(&self, spec: &Spec) -> Result<(), TableError> {
        if self.name != spec.name {
            Err(TableError::Foreign { found: self.name.clone(), wanted: spec.name.clone() })
        } else if !spec.allows_length(self.bytes) {
            Err(TableError::Damaged("it has the wrong number of entries"))
        } else {
            Ok(())
        }
    }

    /// Checks that a file of `file_bytes` ends just after the entries and their checksum.
    #[cfg(feature = "cache")]
    pub(crate) fn check_length(&self, file_bytes: u64) -> Result<(), TableError> {
        let around_entries = self.source.bytes_read + size_of::<u64>() as u64;
        match file_bytes.cmp(&self.bytes.saturating_add(around_entries)) {
            std::cmp::Ordering::Less => Err(TableError::Damaged(ENDS_EARLY)),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(TableError::Damaged(GOES_ON)),
        }
    }

    /// Reads and checks the entries.
    pub(crate) fn into_table(mut self, control: &Control) -> Result<Table, TableError> {
        let mut pages = Pages::zeroed(self.bytes)?;
        for piece in pages.bytes_mut().chunks_mut(PIECE) {
            if let Err(interruption) = check_interruption(control) {
                parallel::drop_elsewhere(pages);
                return Err(interruption);
            }
            self.source.fill(piece)?;
        }
        self.check_end()?;
        Ok(Table { name: self.name, contents: Contents { pages, distribution: self.distribution } })
    }

    /// Checks the entries without keeping them.
    #[cfg(feature = "cache")]
    pub(crate) fn verify(mut self) -> Result<(), TableError> {
        let mut piece = vec![0; PIECE];
        for start in (0..self.bytes).step_by(PIECE) {
            self.source.fill(&mut piece[..(self.bytes - start).min(PIECE as u64) as usize])?;
        }
        self.check_end()
    }

    fn check_end(&mut self) -> Result<(), TableError> {
        self.source.check_sum(WRONG_CHECKSUM)?;
        match self.source.reader.read(&mut [0])? {
            0 => Ok(()),
            _ => Err(TableError::Damaged(GOES_ON)),
        }
    }
}

impl Table {
    /// Reads the table that `spec` describes, and no other.
    pub fn read(spec: &Spec, reader: impl Read) -> Result<Self, TableError> {
        let file = Opened::new(reader)?;
        file.check_is(spec)?;
        file.into_table(&Control::new())
    }

    /// Writes the table under `name`.
    pub fn write(&self, name: &str, writer: impl Write) -> Result<(), TableError> {
        self.write_under(name, writer, &Control::new())
    }

    /// [`write`](Self::write), until `control` interrupts it.
    pub(crate) fn write_under(
        &self,
        name: &str,
        mut writer: impl Write,
        control: &Control,
    ) -> Result<(), TableError> {
        let counts = self.contents.distribution.counts();
        if name.len() > LONGEST_NAME as usize {
            return Err(io::Error::other("a table's name is at most 1 MiB").into());
        }
        let mut header = MAGIC.to_vec();
        header.extend(
            [VERSION, name.len() as u32, counts.len() as u32].map(u32::to_le_bytes).concat(),
        );
        header.extend((self.bytes().len() as u64).to_le_bytes());
        header.extend(name.bytes());
        header.extend(counts.iter().flat_map(|count| count.to_le_bytes()));
        header.extend(XxHash3_64::oneshot(&header).to_le_bytes());
        let mut hasher = XxHash3_64::new();
        for piece in std::iter::once(&header[..]).chain(self.bytes().chunks(PIECE)) {
            check_interruption(control)?;
            hasher.write(piece);
            writer.write_all(piece)?;
        }
        writer.write_all(&hasher.finish().to_le_bytes())?;
        Ok(writer.flush()?)
    }
}
