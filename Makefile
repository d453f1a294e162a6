# Each target installs the system packages that it lacks.

DRIVERS := gcc libc6-dev mesa-vulkan-drivers libvulkan1 libegl1 libegl-mesa0 libgles2 libgl1 \
	libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
TEST_TOOLS = vulkan-validationlayers glslang-tools xvfb openbox xdotool imagemagick \
	weston procps util-linux libvulkan-dev libegl-dev libgles-dev libxcb1 libharfbuzz-bin fonts-dejavu-core \
	fonts-inter-variable $(FONTS)
FONTS := fontconfig fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji
SHADER_TOOLS := g++ libshaderc-dev glslang-dev spirv-tools

export SHADERC_LIB_DIR ?= /usr/lib/$(shell uname -m)-linux-gnu
export ASHGLOW_ANGLE ?= $(CURDIR)/target/angle
CUSTOM_SHADERS := examples/src/scenes/*.glsl renderer/tests/suite/*.glsl
VALIDATOR := $(CURDIR)/target/gltf-validator
# glibc then fills what it allocates, so a read of uninitialised memory shows in a software device's picture.
TEST := cargo test --workspace --config 'target."cfg(unix)".runner = "env MALLOC_PERTURB_=1"'

.PHONY: run test shaders lint

run:
	@scripts/need $(DRIVERS)
	cargo run --release --bin ashglow

test:
	@scripts/need $(DRIVERS) $(TEST_TOOLS)
	@if scripts/fetch-angle $(ASHGLOW_ANGLE); then \
		set -x; $(TEST) -- --include-ignored; \
	else \
		$(TEST) || exit; \
		echo "********************************************************************************"; \
		echo "* WARNING: ANGLE and SwiftShader could not be had. Their tests were NOT run.   *"; \
		echo "********************************************************************************"; \
	fi
ifdef ASHGLOW_CORPUS
	@command -v npm >/dev/null || scripts/need npm
	npm install --silent --no-save --prefix $(VALIDATOR) gltf-validator@2.0.0-dev.3.10
	ASHGLOW_CORPUS=$(abspath $(ASHGLOW_CORPUS)) NODE_PATH=$(VALIDATOR)/node_modules \
		$(TEST) --test corpus
else
	@echo "The tests on real files were not run. To run them, set ASHGLOW_CORPUS."
endif

lint:
	cargo fmt --all --check
	rustfmt --edition 2024 --check fuzz/*.rs
	cargo clippy --workspace --all-targets --test corpus -- -D warnings
	for features in "" vulkan,gltf gl,meshes; do \
		cargo clippy -p ashglow --no-default-features --features "$$features" -- -D warnings || exit; \
		cargo check -p ashglow --no-default-features --features "$$features" || exit; \
	done
	RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps

shaders:
	@scripts/need $(SHADER_TOOLS)
	cargo run -p ashglow-shaders --features compile --bin generate -- $(wildcard $(CUSTOM_SHADERS))
