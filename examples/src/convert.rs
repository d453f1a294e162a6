//! `ashglow convert`.

use crate::args::Convert;
use crate::{model, terminal};
use anyhow::Result;

pub fn convert(Convert { input, output, loading }: &Convert) -> Result<()> {
    let scene = model::prepare(loading.loader().load(input)?, input, loading)?;
    for lost in scene.save(output)? {
        terminal::complain(format_args!("warning: {}: left out {lost}", output.display()));
    }
    Ok(())
}
