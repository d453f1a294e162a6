//! `ashglow convert`.

use crate::args::Convert;
use crate::output::Inputs;
use crate::{model, terminal};
use anyhow::{Result, ensure};

pub fn convert(Convert { input, output, loading }: &Convert) -> Result<()> {
    let scene = model::prepare(loading.loader().load(input)?, input, loading)?;
    Inputs::default().add(scene.files()).check(output)?;
    if Inputs::default().add([input]).contains(output) {
        let lost = scene.encode()?.1.join("; ");
        ensure!(
            lost.is_empty(),
            "cannot write {} over itself: that would lose {lost}",
            output.display()
        );
    }
    for lost in scene.save(output)? {
        terminal::complain(format_args!("warning: {}: left out {lost}", output.display()));
    }
    Ok(())
}
