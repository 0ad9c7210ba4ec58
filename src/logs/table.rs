//! Tables as spreadsheets and game engines save them: any separator, under any title.

use csv::StringRecord;

use super::{Column, DecimalMarks, Header, LineError, plain};

const DELIMITERS: [u8; 5] = *b",;\t| ";
/// Stands in for a delimiter in a file of one column, where a comma is a decimal mark.
const NO_DELIMITER: u8 = 0;
pub const MAX_TITLE_LINES: usize = 100;

/// Where the rows begin, and how they are split.
pub struct Table<'a> {
    text: &'a str,
    pub first_byte: usize,
    delimiter: u8,
    pub header: Header,
}

pub struct Row<'a>(&'a StringRecord);

impl Row<'_> {
    /// Counted from the first after the header.
    pub fn line(&self) -> usize {
        self.0.position().map_or(1, |position| position.line() as usize)
    }

    pub fn cell(&self, column: Column) -> &str {
        self.0.get(column.index).unwrap_or("").trim()
    }
}

impl<'a> Table<'a> {
    /// The header is the last line before the numbers begin in which `read` finds its columns.
    pub fn find<C>(
        text: &'a str,
        read: impl Fn(&Header) -> Result<Option<C>, String>,
    ) -> Result<Option<(Self, C)>, LineError> {
        let (mut found, mut first_byte) = (None, 0);
        for (line, number) in text.split_inclusive('\n').zip(1..).take(MAX_TITLE_LINES) {
            first_byte += line.len();
            match as_header(line, &read).map_err(|cause| LineError::new(number, cause))? {
                Some((delimiter, header, columns)) => {
                    found = Some((Self { text, first_byte, delimiter, header }, columns))
                }
                None if found.is_some() && starts_with_number(line) => break,
                None => {}
            }
        }
        Ok(found)
    }

    /// With no header: one column, or two if there is a delimiter.
    pub fn bare(text: &'a str, first_byte: usize, delimiter: Option<u8>) -> Self {
        let header = Header(vec![String::new(); 1 + usize::from(delimiter.is_some())]);
        Self { text, first_byte, delimiter: delimiter.unwrap_or(NO_DELIMITER), header }
    }

    /// The decimal marks that these columns are seen to use.
    pub fn marks(&self, columns: &[Column]) -> Result<DecimalMarks, LineError> {
        let mut marks = DecimalMarks::new(self.delimiter);
        self.for_each_row(|row| {
            columns.iter().for_each(|&column| marks.learn(without_unit(row.cell(column))));
            Ok(())
        })?;
        Ok(marks)
    }

    /// Passes over empty rows, comments, a row of units and repeats of the header.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(Row) -> Result<(), String>,
    ) -> Result<(), LineError> {
        let (body, names) = (&self.text[self.first_byte..], &self.header.0);
        let (mut reader, mut row) = (reader(body, self.delimiter), StringRecord::new());
        let mut is_first = true;
        loop {
            let start = reader.position().byte() as usize;
            let fault = |cause: String| {
                let blank_lines =
                    body.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
                LineError::at_byte(self.text, self.first_byte + start + blank_lines, cause)
            };
            if !reader.read_record(&mut row).map_err(|error| fault(error.to_string()))? {
                return Ok(());
            }
            let is_filled = |cell: &str| !cell.trim().is_empty();
            // Spreadsheets write a lone empty cell as `""`.
            let is_lone_cell = names.len() == 1 && row.len() == 1 && row.as_slice().is_empty();
            let is_header_again = !is_lone_cell
                && row.iter().zip(names).all(|(cell, name)| cell.trim().eq_ignore_ascii_case(name));
            // `#DIV/0!` is no comment, but a spreadsheet's error.
            let is_comment = ["# ", "```"].iter().any(|mark| row.as_slice().starts_with(mark));
            if !row.iter().any(is_filled) && !is_lone_cell || is_header_again || is_comment {
                continue;
            }
            if std::mem::take(&mut is_first) && self.is_row_of_units(&row) {
                continue;
            }
            if row.iter().skip(names.len()).any(is_filled) {
                let (found, named) = (row.len(), names.len());
                return Err(fault(format!(
                    "this row has {found} cells and the header {named}; with decimal commas, separate the cells by semicolons"
                )));
            }
            visit(Row(&row)).map_err(fault)?;
        }
    }

    /// A unit of time counts only if it is the one that its column has anyway.
    fn is_row_of_units(&self, row: &StringRecord) -> bool {
        let time = self.header.time().ok().flatten();
        let is_unit = |(index, cell): (usize, &str)| match time.filter(|time| time.index == index) {
            Some(time) => plain(cell) == if time.unit_ms == 1.0 { "ms" } else { "s" },
            None => ["", "ms", "m", "cm", "mm", "px", "units"].contains(&&*plain(cell)),
        };
        row.as_slice().contains(char::is_alphabetic) && row.iter().enumerate().all(is_unit)
    }
}

pub fn without_unit(cell: &str) -> &str {
    cell.strip_suffix("ms").unwrap_or(cell).trim_end()
}

pub fn starts_with_number(line: &str) -> bool {
    line.trim_start_matches([' ', '"']).starts_with(|c: char| c.is_ascii_digit())
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

fn as_header<C>(
    line: &str,
    read: impl Fn(&Header) -> Result<Option<C>, String>,
) -> Result<Option<(u8, Header, C)>, String> {
    // Data rows are passed over without the cost of splitting them.
    if !line.contains(char::is_alphabetic) {
        return Ok(None);
    }
    let mut found = None;
    let delimiters = DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter));
    for delimiter in delimiters.chain([NO_DELIMITER]) {
        let Some(Ok(row)) = reader(line, delimiter).records().next() else { continue };
        let header = Header::new(&row);
        let Some(columns) = read(&header)? else { continue };
        if !matches!(header.time(), Ok(None)) {
            return Ok(Some((delimiter, header, columns)));
        }
        // Spaces also separate the words of a title.
        found = found.or(Some((delimiter, header, columns)).filter(|_| delimiter != b' '));
    }
    Ok(found)
}
