#!/usr/bin/env python3
"""Writes this folder's NIF files with PyFFI 2.2.2, which needs Python 3.7. `nif.rs` builds their twins."""
from math import cos, sin
from pathlib import Path

from pyffi.formats.nif import NifFormat as Nif

VERSIONS = {"4.0.0.2": 0x04000002, "10.2.0.0": 0x0A020000, "20.0.0.5": 0x14000005, "20.2.0.7": 0x14020007}
CHECKS = [255, 255, 255, 255, 40, 90, 200, 255, 200, 60, 40, 255, 255, 220, 0, 255]


def assign(target, names, values):
    for name, value in zip(names.split(), values):
        setattr(target, name, value)


def resize(block, count, items, length):
    setattr(block, count, length)
    getattr(block, items).update_size()
    return getattr(block, items)


def place(block, name, at=(0, 0, 0), axis=2, angle=0, scale=1, flags=0, properties=(), children=()):
    block.name, block.scale, block.flags = name.encode(), scale, flags
    assign(block.translation, "x y z", at)
    rows, a, b = [[float(i == j) for j in range(3)] for i in range(3)], (axis + 1) % 3, (axis + 2) % 3
    # PyFFI's matrices act on row vectors.
    rows[a][a], rows[a][b], rows[b][a], rows[b][b] = cos(angle), sin(angle), -sin(angle), cos(angle)
    assign(block.rotation, "m_11 m_12 m_13 m_21 m_22 m_23 m_31 m_32 m_33", sum(rows, []))
    for each in properties:
        block.add_property(each)
    for child in children:
        block.add_child(child)
    return block


def panel(name, strip=False, **placement):
    """A square of side 2 that stands in the XZ plane and faces -Y."""
    shape, data = (Nif.NiTriStrips(), Nif.NiTriStripsData()) if strip else (Nif.NiTriShape(), Nif.NiTriShapeData())
    data.has_vertices = data.has_normals = data.has_uv = True
    data.num_vertices, data.num_uv_sets, data.bs_num_uv_sets = 4, 1, 1
    for items in (data.vertices, data.normals, data.uv_sets):
        items.update_size()
    for index, (u, v) in enumerate([(0, 0), (0, 1), (1, 0), (1, 1)]):
        assign(data.vertices[index], "x y z", (2 * u - 1, 0, 1 - 2 * v))
        assign(data.normals[index], "x y z", (0, -1, 0))
        assign(data.uv_sets[0][index], "u v", (u, v))
    data.set_strips([[0, 1, 2, 3]]) if strip else data.set_triangles([(0, 1, 2), (2, 1, 3)])
    shape.data = data
    return place(shape, name, **placement)


def paint(color, alpha=1):
    material = Nif.NiMaterialProperty()
    assign(material.diffuse_color, "r g b", color)
    material.alpha = alpha
    return material


def blending(sorts=True):
    alpha = Nif.NiAlphaProperty()
    alpha.flags = 0x00ED if sorts else 0x20ED
    return alpha


def texturing(source):
    block = Nif.NiTexturingProperty()
    block.apply_mode, block.flags, block.has_base_texture = 2, 4, True
    block.texture_count = 9 if version >= VERSIONS["20.2.0.7"] else 7
    assign(block.base_texture, "source clamp_mode filter_mode flags", (source, 3, 0, 0x3000))
    return block


def embedded():
    pixels, source = Nif.NiPixelData(), Nif.NiSourceTexture()
    assign(pixels, "pixel_format bits_per_pixel bytes_per_pixel num_faces num_pixels", (1, 32, 4, 1, 16))
    assign(pixels, "red_mask green_mask blue_mask alpha_mask", (0xFF, 0xFF00, 0xFF0000, 0xFF000000))
    for index, channel in enumerate(pixels.channels):
        channel.type, channel.bits_per_channel = index, 8
    assign(resize(pixels, "num_mipmaps", "mipmaps", 1)[0], "width height", (2, 2))
    pixels.pixel_data.update_size()
    for index, byte in enumerate(CHECKS):
        pixels.pixel_data[0][index] = byte
    source.use_external, source.pixel_data = 0, pixels
    return source


def external():
    source = Nif.NiSourceTexture()
    source.use_external, source.file_name = 1, rb"D:\Art\Textures\CHECKS.TGA"
    return source


def world():
    camera = Nif.NiCamera()
    assign(camera, "frustum_left frustum_right frustum_top frustum_bottom frustum_near frustum_far", (-0.6, 0.6, 0.45, -0.45, 1, 100))
    # The mount's Y is the world's Z, and the camera's X is the mount's -Z, which is the world's Y.
    mount = place(Nif.NiNode(), "mount", at=(0, -9, 0), axis=0, angle=1.5707964, children=[place(camera, "eye", at=(0.5, 0.2, 0), axis=1, angle=1.5707964)])
    sun = place(Nif.NiDirectionalLight(), "sun", angle=1.2)
    sun.dimmer, sun.switch_state = 0.5, True
    assign(sun.diffuse_color, "r g b", (1, 0.6, 0.2))
    inner = place(Nif.NiNode(), "inner", at=(1, 0, 0), axis=1, angle=0.5, scale=0.5, children=[panel("inherits", at=(2, 0, 1), strip=True)])
    lit = place(Nif.NiNode(), "lit", at=(-3, 0, 1.5), angle=0.3, properties=[paint((0.6, 0.6, 0.6)), texturing(embedded())], children=[panel("checked"), inner])
    lit.add_effect(sun)
    glass = [panel(f"glass {y}", at=(x, y, -1.5), properties=[paint(color, 0.6), blending()]) for x, y, color in [(0, -1, (1, 0, 0)), (0.7, 1, (0, 1, 0)), (-0.7, 0, (0, 0, 1))]]
    unsorted = panel("unsorted", at=(1.2, -2, -2.2), scale=0.6, properties=[paint((1, 1, 0), 0.6), blending(sorts=False)])
    others = [panel("filed", at=(3, 0, 1.5), properties=[texturing(external())]), panel("hidden", scale=3, flags=1)]
    return place(Nif.NiNode(), "world", children=[mount, sun, lit, *glass, unsorted, *others])


def keys(group, rows, fill):
    group.interpolation = 1
    for key, (time, value) in zip(resize(group, "num_keys", "keys", len(rows)), rows):
        key.time = time
        fill(key, value)


def puppet():
    """A panel whose top follows a bone that moves and turns, beside a switch and a billboard."""
    foot, head, skin = place(Nif.NiNode(), "foot"), place(Nif.NiNode(), "head", at=(0, 0, 1)), panel("skin")
    switch = place(Nif.NiSwitchNode(), "switch", children=[panel("off"), panel("on")])
    switch.unknown_int_1 = 1
    root = place(Nif.NiNode(), "puppet", children=[foot, head, skin, switch, place(Nif.NiBillboardNode(), "sign"), place(Nif.NiSortAdjustNode(), "sorter")])
    root.children[5].sorting_mode = 1
    skin.skin_instance = Nif.NiSkinInstance()
    skin.skin_instance.data, skin.skin_instance.skeleton_root = Nif.NiSkinData(), root
    skin.skin_instance.data.has_vertex_weights = 1
    skin.add_bone(foot, {1: 1.0, 3: 1.0})
    skin.add_bone(head, {0: 1.0, 2: 1.0})
    skin.update_bind_position()

    is_old = version < VERSIONS["10.2.0.0"]
    controller, data = (Nif.NiKeyframeController(), Nif.NiKeyframeData()) if is_old else (Nif.NiTransformController(), Nif.NiTransformData())
    keys(data.translations, [(0, (0, 0, 1)), (2, (4, 0, 1))], lambda key, at: assign(key.value, "x y z", at))
    data.rotation_type = 1
    for key, (time, angle) in zip(resize(data, "num_rotation_keys", "quaternion_keys", 2), [(0, 0), (2, 1)]):
        key.time = time
        assign(key.value, "w x y z", (cos(angle / 2), 0, sin(angle / 2), 0))
    assign(controller, "flags frequency stop_time data", (8, 1, 2, data))
    if not is_old:
        controller.interpolator = Nif.NiTransformInterpolator()
        controller.interpolator.data, controller.interpolator.scale = data, 1
    head.add_controller(controller)
    return root


for name, version in VERSIONS.items():
    for build in (world, puppet):
        file = Nif.Data(version=version)
        file.roots = [build()]
        with (Path(__file__).parent / f"{build.__name__}-{name}.nif").open("wb") as stream:
            file.write(stream)
