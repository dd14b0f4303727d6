//! `-a`: the header of an archive's member.

use crate::inspect::Result;
use crate::inspect::binary::{Member, Timestamp};
use crate::views::output::Text;

/// The line of `ar tv`.
pub(super) fn print_header(out: &mut Text, member: &Member<'_>) -> Result<()> {
    let (permissions, (user, group)) = (permissions(member)?, member.owner()?);
    write!(out, "{permissions} {user}/{group} {:6} ", member.size);
    print_date_and_name(out, member)
}

/// The same in the layout of Darwin's `otool`.
pub(super) fn print_darwin_header(out: &mut Text, member: &Member<'_>) -> Result<()> {
    let (permissions, (user, group)) = (permissions(member)?, member.owner()?);
    write!(out, "-{permissions}{user:3}/{group:<3} {:5} ", member.size);
    print_date_and_name(out, member)
}

fn permissions(member: &Member<'_>) -> Result<String> {
    let mode = member.mode()?;
    let letter = |(letter, bit): (char, u32)| if mode >> bit & 1 == 1 { letter } else { '-' };
    Ok("rwxrwxrwx".chars().zip((0..9).rev()).map(letter).collect())
}

fn print_date_and_name(out: &mut Text, member: &Member<'_>) -> Result<()> {
    write!(out, "{} ", Timestamp(member.date()?).ctime());
    out.text(member.name).newline();
    Ok(())
}
