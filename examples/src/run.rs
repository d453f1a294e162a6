//! `ashglow run`, and `ashglow` alone.

use crate::args::{Picture, Render, Run};
use crate::controls::{Controls, Housekeeping};
use crate::shot::{Opening, Shot, Subject, Surroundings};
use crate::{output::unused_name, overlay, render::render, terminal, viewer};
use anyhow::Result;
use ashglow::{AppLayer, Context, Error, Event, Frame, Key, Options, Runner, Stack};

pub fn run(options: Options, args: &Run) -> Result<()> {
    let title = format!("Ashglow: {}", args.subject.file_name().unwrap_or_default().display());
    let runner = Runner::new(title).size(args.picture.size()).options(options);
    let subject = match Opening::start(&args.subject, &args.picture).into_model() {
        Ok(loading) => return viewer::run(runner, loading, args),
        Err(other) => other.finish()?,
    };
    let continuous = subject.is_animated() && args.picture.time.is_none();
    let shot = Shot::new(&*subject, &args.picture, &Surroundings::load(&args.picture)?)?;
    let show = Show { subject, shot, time: args.picture.time };
    Ok(runner
        .continuous(continuous)
        .run(Stack::new(Controls::new(args)).layer(Housekeeping).layer(show))?)
}

/// The showcase in a window or, with no display, in a PNG.
pub fn showcase(options: Options) -> Result<()> {
    let (subject, picture) = ("showcase", Picture::default());
    let shown = run(options.clone(), &Run { subject: subject.into(), ..Run::default() });
    let Some(Error::Window(cause)) = shown.as_ref().err().and_then(|error| error.downcast_ref())
    else {
        return shown;
    };
    let output = std::path::PathBuf::from(unused_name(subject, "png"));
    render(options, &Render { subjects: vec![subject.into()], output: output.clone(), picture })?;
    terminal::say(format_args!(
        "No window could be opened ({cause}), so the showcase was saved as {}",
        output.display()
    ))
}

/// An example scene or a picture.
struct Show {
    subject: Box<dyn Subject>,
    shot: Shot,
    time: Option<f32>,
}

impl AppLayer<Controls> for Show {
    fn event(
        &mut self,
        event: &Event,
        _: &mut Controls,
        context: &mut Context,
    ) -> ashglow::Result<bool> {
        if matches!(event, Event::KeyDown(Key::Escape, _)) {
            context.exit();
        }
        Ok(self.subject.event(event, context.rect().size()))
    }

    fn draw(
        &mut self,
        frame: &mut Frame,
        controls: &mut Controls,
        context: &mut Context,
    ) -> ashglow::Result<()> {
        self.subject.seek(self.time.unwrap_or(context.elapsed().as_secs_f32()))?;
        self.subject.draw(frame, context.surface().into(), &self.shot);
        overlay::status_bar(frame, context);
        controls.finish_frame(frame, context);
        Ok(())
    }
}
