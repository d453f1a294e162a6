use crate::sample::*;
use crate::xcb::Desktop;
use BackendChoice::{Gl, Vulkan};
use DeviceKind::{Discrete, Integrated, OtherHardware, Software};

type Table<'a> = &'a [(&'a str, DeviceKind, &'a Rc<Faults>)];

fn start(options: Options, vulkan: Table, gl: Table, window: Option<&Surface>) -> Result<Renderer> {
    let options = Options { backend: options.backend.or(Some(BackendChoice::Auto)), ..options };
    Renderer::with_drivers(
        options,
        vec![faulty_driver(Vulkan, vulkan), faulty_driver(Gl, gl)],
        window,
    )
}

#[test]
fn hardware_comes_before_software_and_then_vulkan_before_gl() {
    let sound = &Rc::default();
    let (lavapipe, llvmpipe, gl_card) = (
        ("lavapipe", Software, sound),
        ("llvmpipe", Software, sound),
        ("GL card", OtherHardware, sound),
    );
    let laptop = [lavapipe, ("Big GPU", Discrete, sound), ("Small GPU", Integrated, sound)];
    let with_power = |power| Options { power, ..Options::default() };
    let named = |name: &str| Options { device: Some(name.into()), ..Options::default() };
    let cases: [(Options, Table, Table, &str); 9] = [
        (Options::default(), &laptop, &[gl_card], "Big GPU"),
        (with_power(Power::Low), &laptop, &[gl_card], "Small GPU"),
        (with_power(Power::High), &[laptop[2], laptop[1]], &[], "Big GPU"),
        (Options::default(), &[lavapipe], &[llvmpipe, gl_card], "GL card"),
        (Options::default(), &[lavapipe], &[llvmpipe], "lavapipe"),
        (Options::default(), &[], &[llvmpipe], "llvmpipe"),
        (named("small gpu"), &laptop, &[gl_card], "Small GPU"),
        (named("LLVM"), &laptop, &[gl_card, llvmpipe], "llvmpipe"),
        (Vulkan.into(), &[lavapipe], &[gl_card], "lavapipe"),
    ];
    for (options, vulkan, gl, expected) in cases {
        let report = start(options, vulkan, gl, None).unwrap().report().clone();
        assert_eq!(report.device.name, expected);
        assert_eq!(report.is_software(), expected.ends_with("pipe"));
        assert_eq!(report.to_string().contains("(software)"), report.is_software());
        let accounted_for = |(name, ..): &(&str, _, _)| {
            *name == expected || report.rejected.iter().any(|it| it.device.as_deref() == Some(name))
        };
        assert!(vulkan.iter().all(accounted_for), "{report}");
    }
    let message = start(named("Voodoo"), &laptop, &[gl_card], None).unwrap_err().to_string();
    assert!(
        ["Big GPU", "GL card", "\"Voodoo\""].iter().all(|part| message.contains(part)),
        "{message}"
    );
}

#[test]
fn a_failure_at_any_step_of_starting_moves_on_to_the_next_device() {
    let (desktop, validation, sound) = (Desktop::start(), Validation::default(), &Rc::default());
    let window = desktop.window(SIZE);
    let open = |first: &Rc<Faults>| {
        let options = validation.options(BackendChoice::Auto);
        start(
            options,
            &[("first", Discrete, first)],
            &[("second", OtherHardware, sound)],
            Some(&window.surface),
        )
        .unwrap()
    };
    let counted = Rc::default();
    assert_eq!(open(&counted).report().device.name, "first");
    assert!(counted.calls.get() >= 8);

    let failing_at =
        |step, failure| Faults { fail: Some((step, failure)).into(), ..Faults::default() };
    let steps = (0..counted.calls.get())
        .flat_map(|step| [Failure::Loss, Failure::Memory].map(|failure| failing_at(step, failure)));
    for faults in steps.chain([Faults { cannot_present: true.into(), ..Faults::default() }]) {
        let mut renderer = open(&Rc::new(faults));
        let report = renderer.report();
        assert!(
            report.device.name == "second" && report.rejected[0].device.as_deref() == Some("first"),
            "{report}"
        );
        window.expect_sample(&mut renderer);
    }
}

#[test]
fn a_device_that_keeps_failing_gives_way_to_the_next() {
    let (fragile, sound) =
        (&Rc::new(Faults { fragile: true.into(), ..Faults::default() }), &Rc::default());
    let (sample, target) = (Sample::new(), RenderTarget::new(SIZE));
    let mut renderer = start(
        Options::default(),
        &[("first", Discrete, fragile)],
        &[("second", Software, sound)],
        None,
    )
    .unwrap();
    let picture = renderer.capture(&target, |frame| sample.draw(frame, &target)).unwrap();
    assert!(
        renderer.report().device.name == "second"
            && renderer.report().rejected[0].reason.contains("kept failing")
    );
    assert!(renderer.frame().finish().unwrap().targets_lost);
    assert!(picture == sample.picture(&mut renderer, SIZE));

    let mut alone = start(Options::default(), &[("first", Discrete, fragile)], &[], None).unwrap();
    assert!(matches!(
        alone.capture(&target, |frame| sample.draw(frame, &target)),
        Err(Error::NoDevice(_))
    ));
    fragile.fragile.set(false);
    assert_agree(
        &picture,
        &sample.picture(&mut alone, SIZE),
        Tolerance::FULL,
        "once it has recovered",
    );
}

#[test]
fn a_backend_that_does_not_work_leaves_the_renderer_where_it_was() {
    let mut renderer = start(Gl.into(), &[], &[("only", Software, &Rc::default())], None).unwrap();
    let (sample, before) = (Sample::new(), Sample::new().picture(&mut renderer, SIZE));
    assert!(matches!(renderer.switch_backend(Vulkan), Err(Error::NoDevice(_))));
    assert!(renderer.report().tier == Gl && before == sample.picture(&mut renderer, SIZE));
}

#[test]
fn a_gl_renderer_keeps_drawing_while_others_start_and_stop() {
    let (validation, sample) = (Validation::default(), Sample::new());
    let mut first = Renderer::with_options(validation.options(Gl), None).unwrap();
    let expected = sample.picture(&mut first, SIZE);
    for tier in [BackendChoice::Auto, Vulkan, Gl, BackendChoice::Gles2] {
        let mut other = Renderer::with_options(validation.options(tier), None).unwrap();
        assert!(sample.picture(&mut first, SIZE) == expected);
        sample.picture(&mut other, SIZE);
        drop(other);
        assert!(sample.picture(&mut first, SIZE) == expected);
    }
}

#[test]
fn a_device_that_fails_only_after_accepting_a_frame_gives_way_too() {
    let (resetting, sound) = (&Rc::new(Faults::default()), &Rc::default());
    let mut renderer = start(
        Options::default(),
        &[("first", Discrete, resetting)],
        &[("second", Software, sound)],
        None,
    )
    .unwrap();
    let (sample, target) = (Sample::new(), RenderTarget::new(SIZE));
    for _ in 0..2 {
        assert!(!sample.frame(&mut renderer, &target).unwrap().draw_again);
        resetting.fail.set(Some((resetting.calls.get(), Failure::Loss)));
        assert!(sample.frame(&mut renderer, &target).unwrap().draw_again);
    }
    assert_eq!(renderer.report().device.name, "second");
}
