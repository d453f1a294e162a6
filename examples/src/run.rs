//! `ashglow run`, and `ashglow` alone.

use crate::args::{Picture, Render, Run};
use crate::shot::{Opening, Shot, Subject, Surroundings};
use crate::{overlay, render::render, terminal};
use anyhow::Result;
use ashglow::winit::event::{ElementState, KeyEvent, WindowEvent};
use ashglow::winit::keyboard::{Key, NamedKey};
use ashglow::{App, BackendChoice, Context, Error, Frame, Options, Renderer, Runner};

pub fn run(options: Options, args: &Run) -> Result<()> {
    let subject = Opening::start(&args.subject, &args.picture).finish()?;
    let title = format!("Ashglow: {}", args.subject.file_name().unwrap_or_default().display());
    let continuous =
        args.frames.is_some() || (subject.is_animated() && args.picture.time.is_none());
    let viewer = Viewer {
        shot: Shot::new(&*subject, &args.picture, &Surroundings::load(&args.picture)?)?,
        subject,
        args: args.clone(),
        frames_drawn: 0,
    };
    Ok(Runner::new(title)
        .size(args.picture.size())
        .continuous(continuous)
        .options(options)
        .run(viewer)?)
}

/// The showcase in a window or, with no display, in a PNG.
pub fn showcase(options: Options) -> Result<()> {
    let (subject, picture) = ("showcase", Picture::default());
    let shown = run(options.clone(), &Run { subject: subject.into(), ..Run::default() });
    let Some(Error::Window(cause)) = shown.as_ref().err().and_then(|error| error.downcast_ref())
    else {
        return shown;
    };
    // An earlier picture may be one that the user wants to keep.
    let names =
        (1..).map(|n| if n == 1 { "showcase.png".into() } else { format!("showcase-{n}.png") });
    let output =
        names.map(std::path::PathBuf::from).find(|name| !name.exists()).unwrap_or_default();
    render(options, &Render { subjects: vec![subject.into()], output: output.clone(), picture })?;
    terminal::say(format_args!(
        "No window could be opened ({cause}), so the showcase was saved as {}",
        output.display()
    ))
}

struct Viewer {
    subject: Box<dyn Subject>,
    shot: Shot,
    args: Run,
    frames_drawn: u64,
}

impl App for Viewer {
    fn start(&mut self, context: &mut Context) -> ashglow::Result<()> {
        let surface = context.surface();
        surface.set_samples(self.args.picture.samples());
        surface.set_vsync(!self.args.no_vsync);
        surface.set_rotation(self.args.rotate.unwrap_or_default());
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, context: &mut Context) -> ashglow::Result<()> {
        self.subject.seek(self.args.picture.time.unwrap_or(context.elapsed().as_secs_f32()))?;
        self.subject.draw(frame, context.surface().into(), &self.shot);
        overlay::status_bar(frame, context);
        if self.args.stats {
            frame.profile();
            overlay::statistics(frame, context);
            context.request_redraw();
        }
        self.frames_drawn += 1;
        if Some(self.frames_drawn) == self.args.frames {
            context.exit();
        }
        Ok(())
    }

    fn event(
        &mut self,
        event: &WindowEvent,
        renderer: &mut Renderer,
        context: &mut Context,
    ) -> ashglow::Result<()> {
        let WindowEvent::KeyboardInput {
            event: KeyEvent { logical_key, state: ElementState::Pressed, .. },
            is_synthetic: false,
            ..
        } = event
        else {
            return Ok(());
        };
        match logical_key.as_ref() {
            Key::Named(NamedKey::Escape) => context.exit(),
            Key::Character("b" | "B") => {
                next_backend(renderer);
                context.request_redraw();
            }
            Key::Character("s" | "S") => {
                self.args.stats ^= true;
                context.request_redraw();
            }
            _ => {}
        }
        Ok(())
    }
}

/// Moves on to the next tier that works.
fn next_backend(renderer: &mut Renderer) {
    let current = renderer.report().tier;
    let after =
        BackendChoice::TIERS.into_iter().cycle().skip_while(|&tier| tier != current).skip(1);
    for tier in after.take_while(|&tier| tier != current) {
        match renderer.switch_backend(tier) {
            Ok(()) => return,
            Err(error) => terminal::complain(format_args!("cannot switch to {tier}: {error}")),
        }
    }
}
