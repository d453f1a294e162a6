"""Writes the mesh files that `vtk_loading.py` times. Each fits a sphere of radius 10."""
from pathlib import Path

import numpy as np


def torus(rings, sides, roughness):
    """A closed, bumpy ring. `roughness` is the noise on each vertex, in lengths of an edge."""
    u, v = np.meshgrid(np.arange(rings) / rings * 2 * np.pi, np.arange(sides) / sides * 2 * np.pi, indexing="ij")
    noise = np.random.default_rng(1).normal(size=u.shape) * roughness * 2 * np.pi * 2.5 / sides
    tube = 2.5 + 0.25 * np.sin(23 * u) * np.sin(11 * v) + 0.04 * np.sin(53 * u + 29 * v) + noise
    reach = 6.5 + tube * np.cos(v)
    points = np.stack([reach * np.cos(u), tube * np.sin(v), -reach * np.sin(u)], -1).reshape(-1, 3)
    a = np.arange(rings * sides).reshape(rings, sides)
    b = np.roll(a, -1, 0)
    c = np.roll(b, -1, 1)
    d = np.roll(a, -1, 1)
    return points.astype("<f4"), np.stack([a, b, c, a, c, d], -1).reshape(-1, 3).astype("<i4")


def rows(file, pattern, table):
    for start in range(0, len(table), 50_000):
        part = table[start : start + 50_000]
        file.write((pattern * len(part) % tuple(part.ravel().tolist())).encode())


def ply_header(encoding, points, faces):
    return (
        f"ply\nformat {encoding} 1.0\nelement vertex {len(points)}\n"
        "property float x\nproperty float y\nproperty float z\n"
        f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    ).encode()


def binary_ply(file, points, faces):
    records = np.empty(len(faces), [("count", "u1"), ("corners", "<i4", 3)])
    records["count"], records["corners"] = 3, faces
    file.write(ply_header("binary_little_endian", points, faces) + points.tobytes() + records.tobytes())


def text_ply(file, points, faces):
    file.write(ply_header("ascii", points, faces))
    rows(file, "%.6f %.6f %.6f\n", points)
    rows(file, "3 %d %d %d\n", faces)


def binary_stl(file, points, faces):
    records = np.zeros(len(faces), [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    records["corners"] = points[faces]
    file.write(b" " * 80 + np.uint32(len(faces)).tobytes() + records.tobytes())


def text_stl(file, points, faces):
    file.write(b"solid ring\n")
    facet = "facet normal 0 0 0\nouter loop\n" + "vertex %e %e %e\n" * 3 + "endloop\nendfacet\n"
    rows(file, facet, points[faces].reshape(-1, 9))
    file.write(b"endsolid ring\n")


def obj(file, points, faces, first=1):
    rows(file, "v %.6f %.6f %.6f\n", points)
    rows(file, "f %d %d %d\n", faces + first)


def parts_obj(file, points, faces):
    """20,000 objects on a grid."""
    for index, cell in enumerate(np.ndindex(40, 25, 20)):
        file.write(f"o part{index}\n".encode())
        obj(file, points / 80 + (np.array(cell) - [20, 12, 10]) * 0.35, faces, 1 + index * len(points))


def shuffled(points, faces):
    """With no order to its vertices or faces, which defeats every cache."""
    random = np.random.default_rng(2)
    order = random.permutation(len(points))
    return points[order], np.argsort(order)[faces][random.permutation(len(faces))].astype("<i4")


SCAN = lambda: torus(2000, 1000, 0.01)
FILES = {
    "binary.ply": (binary_ply, SCAN),
    "binary.stl": (binary_stl, SCAN),
    "text.obj": (obj, SCAN),
    "text.ply": (text_ply, SCAN),
    "text.stl": (text_stl, SCAN),
    "parts.obj": (parts_obj, lambda: torus(10, 5, 0)),
    "rough.ply": (binary_ply, lambda: torus(2000, 1000, 0.25)),
    "shuffled.ply": (binary_ply, lambda: shuffled(*SCAN())),
    "small.obj": (obj, lambda: torus(200, 100, 0.01)),
}


def write(folder, name):
    """Returns the file's path. One that is there already is kept."""
    path = Path(folder) / name
    if not path.exists():
        writer, mesh = FILES[name]
        with open(path, "wb") as file:
            writer(file, *mesh())
    return path
