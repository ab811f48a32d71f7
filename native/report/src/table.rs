//! Plain tables for a terminal.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

/// Writes a title and a table below it, or nothing if there are no rows.
///
/// A heading that starts with `>` has its column aligned right.
pub(crate) fn write(
    out: &mut fmt::Formatter,
    title: &str,
    headings: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> fmt::Result {
    let mut table = Table::new();
    table
        .load_preset(presets::NOTHING)
        .set_header(headings.iter().map(|h| h.trim_start_matches('>')));
    table.add_rows(rows.into_iter().map(|row| row.into_iter().map(|cell| printable(&cell))));
    for (column, heading) in table.column_iter_mut().zip(headings) {
        column.set_padding((2, 0));
        if heading.starts_with('>') {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    if table.is_empty() { Ok(()) } else { writeln!(out, "\n{title}\n{}", table.trim_fmt()) }
}

/// Names come from files, and a control character in one would act on the terminal.
pub(crate) fn printable(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}
