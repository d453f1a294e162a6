#!/usr/bin/env python3
"""Times `ashglow render` and `f3d` in turn on each model, as whole processes, and prints the medians.

usage: f3d.py MODEL...    (f3d needs an X display)
"""
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
ROUNDS = 9
F3D = ["f3d", "--resolution", "1280,720", "--output"]
OURS = [ROOT / "target/tuned/ashglow", "render", "--size", "1280x720", "--output"]
PROGRAMS = {
    "f3d": (F3D, []),
    "ashglow --msaa 1": (OURS, ["--msaa", "1"]),
    "ashglow": (OURS, []),
}

subprocess.run(["cargo", "build", "--profile", "tuned", "--bin", "ashglow"], cwd=ROOT, check=True)
with tempfile.TemporaryDirectory() as folder:
    for model in sys.argv[1:]:
        times = {name: [] for name in PROGRAMS}
        for _ in range(ROUNDS):
            for name, (command, options) in PROGRAMS.items():
                start = time.perf_counter()
                subprocess.run([*command, f"{folder}/out.png", model, *options], check=True, capture_output=True)
                times[name].append((time.perf_counter() - start) * 1e3)
        print(Path(model).name, *(f"{name}: {statistics.median(ms):.0f} ms" for name, ms in times.items()), sep="\n  ")
