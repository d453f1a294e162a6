// Written by `make shaders`. Do not edit.

/// The [`source_fingerprint`] that the embedded shaders were generated from.
pub const GENERATED_FINGERPRINT: u64 = 0xa302068b8940a1db;

static PROGRAMS: &[Generated] = &[
    Generated {
        name: "canvas",
        spirv: Stages { vertex: include_bytes!("canvas/vert.spv"), fragment: include_bytes!("canvas/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("canvas/es100.vert"), fragment: include_str!("canvas/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("canvas/gl120.vert"), fragment: include_str!("canvas/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("canvas/es300.vert"), fragment: include_str!("canvas/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("canvas/gl330.vert"), fragment: include_str!("canvas/gl330.frag") }),
        ],
    },
    Generated {
        name: "label",
        spirv: Stages { vertex: include_bytes!("label/vert.spv"), fragment: include_bytes!("label/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("label/es100.vert"), fragment: include_str!("label/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("label/es100-uniform-instances.vert"), fragment: include_str!("label/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("label/gl120.vert"), fragment: include_str!("label/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("label/gl120-uniform-instances.vert"), fragment: include_str!("label/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("label/es300.vert"), fragment: include_str!("label/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("label/gl330.vert"), fragment: include_str!("label/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh",
        spirv: Stages { vertex: include_bytes!("mesh/vert.spv"), fragment: include_bytes!("mesh/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh/es100.vert"), fragment: include_str!("mesh/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh/es100-uniform-instances.vert"), fragment: include_str!("mesh/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh/gl120.vert"), fragment: include_str!("mesh/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh/gl120-uniform-instances.vert"), fragment: include_str!("mesh/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh/es300.vert"), fragment: include_str!("mesh/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh/gl330.vert"), fragment: include_str!("mesh/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-vertex_colors",
        spirv: Stages { vertex: include_bytes!("mesh-vertex_colors/vert.spv"), fragment: include_bytes!("mesh-vertex_colors/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh-vertex_colors/es100.vert"), fragment: include_str!("mesh-vertex_colors/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh-vertex_colors/es100-uniform-instances.vert"), fragment: include_str!("mesh-vertex_colors/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh-vertex_colors/gl120.vert"), fragment: include_str!("mesh-vertex_colors/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh-vertex_colors/gl120-uniform-instances.vert"), fragment: include_str!("mesh-vertex_colors/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-vertex_colors/es300.vert"), fragment: include_str!("mesh-vertex_colors/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-vertex_colors/gl330.vert"), fragment: include_str!("mesh-vertex_colors/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-textured",
        spirv: Stages { vertex: include_bytes!("mesh-textured/vert.spv"), fragment: include_bytes!("mesh-textured/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured/es100.vert"), fragment: include_str!("mesh-textured/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh-textured/es100-uniform-instances.vert"), fragment: include_str!("mesh-textured/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured/gl120.vert"), fragment: include_str!("mesh-textured/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh-textured/gl120-uniform-instances.vert"), fragment: include_str!("mesh-textured/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured/es300.vert"), fragment: include_str!("mesh-textured/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured/gl330.vert"), fragment: include_str!("mesh-textured/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-textured-vertex_colors",
        spirv: Stages { vertex: include_bytes!("mesh-textured-vertex_colors/vert.spv"), fragment: include_bytes!("mesh-textured-vertex_colors/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-vertex_colors/es100.vert"), fragment: include_str!("mesh-textured-vertex_colors/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh-textured-vertex_colors/es100-uniform-instances.vert"), fragment: include_str!("mesh-textured-vertex_colors/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-vertex_colors/gl120.vert"), fragment: include_str!("mesh-textured-vertex_colors/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh-textured-vertex_colors/gl120-uniform-instances.vert"), fragment: include_str!("mesh-textured-vertex_colors/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-vertex_colors/es300.vert"), fragment: include_str!("mesh-textured-vertex_colors/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-vertex_colors/gl330.vert"), fragment: include_str!("mesh-textured-vertex_colors/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-textured-layered",
        spirv: Stages { vertex: include_bytes!("mesh-textured-layered/vert.spv"), fragment: include_bytes!("mesh-textured-layered/frag.spv") },
        glsl: &[
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-layered/es300.vert"), fragment: include_str!("mesh-textured-layered/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-layered/gl330.vert"), fragment: include_str!("mesh-textured-layered/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-textured-layered-vertex_colors",
        spirv: Stages { vertex: include_bytes!("mesh-textured-layered-vertex_colors/vert.spv"), fragment: include_bytes!("mesh-textured-layered-vertex_colors/frag.spv") },
        glsl: &[
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-layered-vertex_colors/es300.vert"), fragment: include_str!("mesh-textured-layered-vertex_colors/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-textured-layered-vertex_colors/gl330.vert"), fragment: include_str!("mesh-textured-layered-vertex_colors/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-lit",
        spirv: Stages { vertex: include_bytes!("mesh-lit/vert.spv"), fragment: include_bytes!("mesh-lit/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit/es100.vert"), fragment: include_str!("mesh-lit/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit/es100-uniform-instances.vert"), fragment: include_str!("mesh-lit/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit/gl120.vert"), fragment: include_str!("mesh-lit/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit/gl120-uniform-instances.vert"), fragment: include_str!("mesh-lit/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit/es300.vert"), fragment: include_str!("mesh-lit/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit/gl330.vert"), fragment: include_str!("mesh-lit/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-lit-vertex_colors",
        spirv: Stages { vertex: include_bytes!("mesh-lit-vertex_colors/vert.spv"), fragment: include_bytes!("mesh-lit-vertex_colors/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-vertex_colors/es100.vert"), fragment: include_str!("mesh-lit-vertex_colors/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit-vertex_colors/es100-uniform-instances.vert"), fragment: include_str!("mesh-lit-vertex_colors/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-vertex_colors/gl120.vert"), fragment: include_str!("mesh-lit-vertex_colors/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit-vertex_colors/gl120-uniform-instances.vert"), fragment: include_str!("mesh-lit-vertex_colors/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-vertex_colors/es300.vert"), fragment: include_str!("mesh-lit-vertex_colors/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-vertex_colors/gl330.vert"), fragment: include_str!("mesh-lit-vertex_colors/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-lit-textured",
        spirv: Stages { vertex: include_bytes!("mesh-lit-textured/vert.spv"), fragment: include_bytes!("mesh-lit-textured/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured/es100.vert"), fragment: include_str!("mesh-lit-textured/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit-textured/es100-uniform-instances.vert"), fragment: include_str!("mesh-lit-textured/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured/gl120.vert"), fragment: include_str!("mesh-lit-textured/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit-textured/gl120-uniform-instances.vert"), fragment: include_str!("mesh-lit-textured/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured/es300.vert"), fragment: include_str!("mesh-lit-textured/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured/gl330.vert"), fragment: include_str!("mesh-lit-textured/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-lit-textured-vertex_colors",
        spirv: Stages { vertex: include_bytes!("mesh-lit-textured-vertex_colors/vert.spv"), fragment: include_bytes!("mesh-lit-textured-vertex_colors/frag.spv") },
        glsl: &[
            (Dialect::Es100, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-vertex_colors/es100.vert"), fragment: include_str!("mesh-lit-textured-vertex_colors/es100.frag") }),
            (Dialect::Es100, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit-textured-vertex_colors/es100-uniform-instances.vert"), fragment: include_str!("mesh-lit-textured-vertex_colors/es100.frag") }),
            (Dialect::Gl120, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-vertex_colors/gl120.vert"), fragment: include_str!("mesh-lit-textured-vertex_colors/gl120.frag") }),
            (Dialect::Gl120, Instancing::Uniforms, Stages { vertex: include_str!("mesh-lit-textured-vertex_colors/gl120-uniform-instances.vert"), fragment: include_str!("mesh-lit-textured-vertex_colors/gl120.frag") }),
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-vertex_colors/es300.vert"), fragment: include_str!("mesh-lit-textured-vertex_colors/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-vertex_colors/gl330.vert"), fragment: include_str!("mesh-lit-textured-vertex_colors/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-lit-textured-layered",
        spirv: Stages { vertex: include_bytes!("mesh-lit-textured-layered/vert.spv"), fragment: include_bytes!("mesh-lit-textured-layered/frag.spv") },
        glsl: &[
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-layered/es300.vert"), fragment: include_str!("mesh-lit-textured-layered/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-layered/gl330.vert"), fragment: include_str!("mesh-lit-textured-layered/gl330.frag") }),
        ],
    },
    Generated {
        name: "mesh-lit-textured-layered-vertex_colors",
        spirv: Stages { vertex: include_bytes!("mesh-lit-textured-layered-vertex_colors/vert.spv"), fragment: include_bytes!("mesh-lit-textured-layered-vertex_colors/frag.spv") },
        glsl: &[
            (Dialect::Es300, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-layered-vertex_colors/es300.vert"), fragment: include_str!("mesh-lit-textured-layered-vertex_colors/es300.frag") }),
            (Dialect::Gl330, Instancing::Attributes, Stages { vertex: include_str!("mesh-lit-textured-layered-vertex_colors/gl330.vert"), fragment: include_str!("mesh-lit-textured-layered-vertex_colors/gl330.frag") }),
        ],
    },
];
