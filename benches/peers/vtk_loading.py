#!/usr/bin/env python3
"""Times Ashglow and VTK in turn on generated meshes, and prints the medians as a table.

usage: vtk_loading.py FOLDER [NAME...]

It needs `pip install vtk numpy` and an X display. The meshes are written to FOLDER, and take 1.5 GB.
"""
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

import meshes

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
ROUNDS = 9


def measure(command):
    process = subprocess.Popen(command, stdout=subprocess.PIPE, env={"ASHGLOW_BACKEND": "gl", **os.environ})
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    times = json.loads(output)
    return times["load_ms"], times["first_ms"], usage.ru_maxrss / 1024


folder = os.path.abspath(sys.argv[1])
names = sys.argv[2:] or meshes.FILES
subprocess.run(["cargo", "build", "--release", "-p", "ashglow-bench", "-p", "ashglow-cli"], cwd=ROOT, check=True)
print("| file | MB | load, ms | first picture, ms | peak, MB |\n|---|---|---|---|---|")
for name in names:
    # In a process of its own, since a child's peak memory starts at its parent's.
    subprocess.run([sys.executable, "-B", "-c", f"import meshes; meshes.write({folder!r}, {name!r})"], cwd=HERE, check=True)
    file = Path(folder) / name
    commands = [[ROOT / "target/release/open", file], [sys.executable, HERE / "vtk_peer.py", file, "hover", "1"]]
    rounds = [[measure(command) for command in commands] for _ in range(ROUNDS)]
    ours, theirs = ([statistics.median(column) for column in zip(*runs)] for runs in zip(*rounds))
    cells = (f"{own:,.0f} / {other:,.0f} ({other / own:.1f}x)" for own, other in zip(ours, theirs))
    print(f"| {name} | {file.stat().st_size / 1e6:.0f} | {' | '.join(cells)} |", flush=True)
