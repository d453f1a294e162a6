use crate::sample::*;
use crate::xcb::Desktop;

/// Makes the next frame upload changes, so that those calls are among the ones that fail.
fn touch(sample: &Sample) {
    sample.mesh.set_positions(0, &sample.mesh.data().positions[..2]).unwrap();
    sample.texture.write([0, 0], &RgbaImage::from_pixel(1, 1, Rgba([0, 0, 200, 200]))).unwrap();
}

/// Two frames, a wait and a read. Says what the app was told.
fn exercise(renderer: &mut Renderer, sample: &Sample, surface: &Surface) -> Vec<Result<bool>> {
    let target = RenderTarget::new(SIZE);
    let mut told = vec![sample.frame(renderer, &target).map(|outcome| outcome.targets_lost)];
    touch(sample);
    told.push(sample.frame(renderer, surface).map(|outcome| outcome.targets_lost));
    told.push(renderer.wait().map(|()| false));
    told.push(renderer.read(&target).map(|_| false));
    told.push(renderer.frame().finish().map(|outcome| outcome.targets_lost));
    told
}

fn fail_each_call_in_turn(failure: Failure, check: impl Fn(&[Result<bool>])) {
    let (desktop, sample) = (Desktop::start(), Sample::new());
    let window = desktop.window(SIZE);
    for tier in tiers() {
        let validation = Validation::default();
        let (mut renderer, faults) = faulty(tier, validation.options(tier), Some(&window.surface));
        let started = faults.calls.get();
        exercise(&mut renderer, &sample, &window.surface);
        let (calls, expected) = (faults.calls.get() - started, sample.picture(&mut renderer, SIZE));
        println!("measured: {calls} calls on {tier}");
        assert!(calls >= 20);

        for call in 0..calls {
            renderer.switch_backend(tier).unwrap();
            assert!(renderer.frame().finish().unwrap().targets_lost);
            faults.fail.set(Some((faults.calls.get() + call, failure)));
            check(&exercise(&mut renderer, &sample, &window.surface));
            assert!(sample.picture(&mut renderer, SIZE) == expected, "after call {call} on {tier}");
        }
    }
}

#[test]
fn after_a_loss_at_any_call_the_app_is_told_and_the_next_frame_is_the_same() {
    fail_each_call_in_turn(Failure::Loss, |told| {
        assert_eq!(told.iter().filter(|it| matches!(it, Ok(true))).count(), 1, "{told:?}");
        assert!(
            told.iter().all(|it| matches!(it, Ok(_) | Err(Error::Device(DeviceError::Lost)))),
            "{told:?}"
        );
    });
}

#[test]
fn running_out_of_memory_at_any_call_is_one_error_and_loses_nothing() {
    fail_each_call_in_turn(Failure::Memory, |told| {
        assert_eq!(
            told.iter()
                .filter(|it| matches!(it, Err(Error::Device(DeviceError::OutOfMemory))))
                .count(),
            1,
            "{told:?}"
        );
        assert_eq!(
            told.iter().filter(|it| matches!(it, Ok(false))).count(),
            told.len() - 1,
            "{told:?}"
        );
    });
}

/// Vulkan's and GL's own ways of failing, from below the backends.
fn drivers_with(fault: &str) -> Machine {
    Machine::default().vulkan_fault(fault).gl_shim(fault)
}

#[test]
fn a_loss_that_the_driver_reports_is_survived() {
    drivers_with("loss").run(|| {
        for tier in [BackendChoice::Vulkan, BackendChoice::Gl] {
            // Not validated: the layer takes the failed submission to be running for ever.
            let (mut renderer, sample) =
                (Renderer::with_options(tier.into(), None).unwrap(), Sample::new());
            let (expected, target) = (sample.picture(&mut renderer, SIZE), RenderTarget::new(SIZE));
            let outcomes: Vec<_> =
                (0..6).map(|_| sample.frame(&mut renderer, &target).unwrap()).collect();
            assert_eq!(
                outcomes
                    .iter()
                    .filter(|outcome| outcome.targets_lost && outcome.draw_again)
                    .count(),
                1
            );
            assert!(renderer.read(&target).unwrap() == expected);
        }
    });
}

#[test]
fn a_target_that_does_not_fit_in_memory_is_an_error_and_no_more() {
    drivers_with("memory").with("ASHGLOW_TEST_TIERS", "vulkan,gl").run(|| {
        each_tier(|renderer| {
            let sample = Sample::new();
            let expected = sample.picture(renderer, SIZE);
            assert!(matches!(
                sample.frame(renderer, &RenderTarget::new([8000, 8000])),
                Err(Error::Device(DeviceError::OutOfMemory))
            ));
            assert!(sample.picture(renderer, SIZE) == expected);
        });
    });
}
