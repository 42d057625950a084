//! What the examples that rerun papers share.

use std::path::PathBuf;
use std::{env, fs, io};

use taquin::compare::{Report, RowWriter};
use taquin::{Error, Plot};

/// Where an example writes, from its arguments: `[--quick] [FOLDER]`.
#[derive(Debug)]
pub struct Figures {
    /// Whether to use small settings, as CI does.
    pub quick: bool,
    folder: PathBuf,
}

impl Figures {
    /// Makes the folder; by default `target/figures`.
    pub fn from_arguments() -> io::Result<Self> {
        let folder = env::args_os().skip(1).find(|argument| argument != "--quick");
        let folder = folder.map_or("target/figures".into(), PathBuf::from);
        fs::create_dir_all(&folder)?;
        println!("writing to {}", folder.display());
        Ok(Self { quick: env::args_os().any(|argument| argument == "--quick"), folder })
    }

    /// Writes `name.svg`.
    pub fn plot(&self, name: &str, plot: &Plot) -> io::Result<()> {
        fs::write(self.folder.join(format!("{name}.svg")), plot.to_svg())
    }

    /// Writes `name.csv`, from lines that are already separated by commas.
    pub fn table(&self, name: &str, header: &str, lines: &[String]) -> io::Result<()> {
        fs::write(
            self.folder.join(format!("{name}.csv")),
            format!("{header}\n{}\n", lines.join("\n")),
        )
    }

    /// Writes a comparison's rows to `name.csv`.
    pub fn rows(&self, name: &str, report: &Report) -> Result<(), Error> {
        let mut writer =
            RowWriter::new(fs::File::create(self.folder.join(format!("{name}.csv")))?)?;
        report.rows().iter().try_for_each(|row| writer.write(row))
    }
}
