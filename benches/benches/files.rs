//! Makes scenes of the files that it is given, from memory and without their textures.

use ashglow::Loader;
use std::time::Instant;

fn main() -> ashglow::Result<()> {
    let paths = std::env::args().skip(1).filter(|it| !it.starts_with("--"));
    let files = paths.map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
    let mut times = vec![];
    for _ in 0..9 {
        let start = Instant::now();
        files.iter().try_for_each(|file| Loader::new().decode(file).map(drop))?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("Ashglow loads {} files in {:.2?}", files.len(), times[times.len() / 2]);
    Ok(())
}
