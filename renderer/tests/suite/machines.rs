//! The whole suite again, on older and stricter drivers.

use ashglow_testkit::Machine;

fn suite_passes(tier: &str, machine: Machine) {
    machine.with("ASHGLOW_TEST_TIERS", tier).run_tests(&["--skip", "machines::"]);
}

#[test]
fn on_the_floor_and_nothing_more() {
    suite_passes("gl", Machine::default().gl_shim("floor"));
}

#[test]
fn the_floor_draws_a_thousand_objects_in_forty_calls() {
    let machine = Machine::default()
        .gl_shim("floor")
        .with("SHIM_MAX_DRAWS", "40")
        .with("ASHGLOW_TEST_TIERS", "gl");
    machine.run_tests(&["a_thousand_colours_are_one_draw"]);
}

#[test]
fn on_es_2_with_its_extensions() {
    suite_passes("gl", Machine::default().mesa_es("2.0").with("MESA_GL_VERSION_OVERRIDE", "2.1"));
}

#[test]
fn on_gl_2_1() {
    suite_passes("gl,gles2", Machine::default().mesa_gl("2.1", "120"));
}

#[test]
fn on_gl_3_3() {
    suite_passes("gl,gles2", Machine::default().mesa_gl("3.3", "330"));
}

#[test]
#[ignore = "needs ANGLE, which `make test` fetches"]
fn on_strict_angle() {
    suite_passes("gl", Machine::default().strict_angle());
}

#[test]
#[ignore = "needs SwiftShader, which `make test` fetches"]
fn on_swiftshader() {
    suite_passes("vulkan", Machine::default().swiftshader());
}
