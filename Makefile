# Each target installs the system packages that it lacks.

DRIVERS := gcc libc6-dev mesa-vulkan-drivers libvulkan1 libegl1 libegl-mesa0 libgles2 libgl1 \
	libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
TEST_TOOLS := vulkan-validationlayers glslang-tools xvfb openbox xdotool imagemagick \
	fonts-dejavu-core
SHADER_TOOLS := g++ libshaderc-dev glslang-dev spirv-tools

# Debian's static shaderc does not name the libraries that it needs.
SHADERC_LIBS := SPIRV glslang MachineIndependent OSDependent OGLCompiler GenericCodeGen HLSL \
	SPIRV-Tools-opt SPIRV-Tools stdc++
SHADERC_LINK := -Wl,--start-group $(SHADERC_LIBS:%=-l%) -Wl,--end-group
export SHADERC_LIB_DIR ?= /usr/lib/$(shell uname -m)-linux-gnu

.PHONY: run test shaders lint

run:
	@scripts/need $(DRIVERS)
	cargo run --release --bin ashglow

test:
	@scripts/need $(DRIVERS) $(TEST_TOOLS)
	cargo test --workspace

shaders:
	@scripts/need $(SHADER_TOOLS)
	cargo rustc -p ashglow-shaders --features compile --bin generate -- $(SHADERC_LINK:%=-Clink-arg=%)
	$(or $(CARGO_TARGET_DIR),target)/debug/generate
