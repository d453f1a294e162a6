#!/usr/bin/env python3
"""Builds Ashglow and its peers, times them in turn, and rewrites the tables and chart in the manual.

usage: compare.py [build | time | report]...    (no argument: all three; `time` needs an X display)
"""
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BIN = Path(os.environ.get("PEERS_TARGET_DIR", HERE / "target")).resolve() / "tuned"
RESULTS = BIN / "results.jsonl"
ROUNDS = 3
NULL_DRIVER = {
    "gl": {"GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"},
    "vulkan": {"VK_LAYER_PATH": str(BIN), "VK_INSTANCE_LAYERS": "VK_LAYER_YARDSTICK_null_submit"},
}
OURS = ["ashglow:vulkan", "ashglow:gl", "ashglow:gles2"]
# The first of each is the one to beat: the fastest variant that does the whole job.
PEERS = {
    "static": "bevy:tagged,gpucull three-d:instanced osg:lists floor",
    "moving": "three-d:instanced bevy:tagged,gpucull osg:lists floor",
    "alpha": "three-d:instanced bevy:tagged,direct osg:lists floor",
    "viewports": "bevy:tagged,gpucull three-d:instanced osg:lists floor",
    "text-changing": "macroquad glyphon osg floor",
    "sprites": "macroquad floor",
    "text-static": "glyphon osg floor",
}
STARTERS = OURS + ["osg", "three-d", "macroquad", "bevy:tagged,direct"]


def build():
    cargo = ["cargo", "build", "--profile", "tuned"]
    # One at a time, so that the peers' features do not mix.
    for peer in "floor three-d macroquad osg glyphon bevy".split():
        subprocess.run([*cargo, "-p", f"peer-{peer}", "--target-dir", BIN.parent], cwd=HERE, check=True)
    subprocess.run([*cargo, "-p", "ashglow-bench", "--target-dir", "target"], cwd=ROOT, check=True)
    layer = HERE / "null-submit"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", layer / "layer.c", "-o", BIN / "layer.so"], check=True)
    shutil.copy(layer / "layer.json", BIN)


def run(entry, workload, mode, frames):
    peer, _, variant = entry.partition(":")
    program = ROOT / "target/tuned/ashglow-bench" if peer == "ashglow" else BIN / f"peer-{peer}"
    api = "vulkan" if peer in ("bevy", "glyphon") or variant == "vulkan" else "gl"
    environment = os.environ | (NULL_DRIVER[api] if mode == "engine" else {})
    start = time.perf_counter()
    output = subprocess.check_output([program, workload, "--frames", str(frames), "--variant", variant], env=environment)
    return json.loads(output) | {"entry": entry, "mode": mode, "process_ms": (time.perf_counter() - start) * 1e3}


def measure():
    jobs = [(entry, "startup", "frame", 0) for entry in STARTERS] * 3
    for workload, peers in PEERS.items():
        for mode, frames in (("engine", 100), ("frame", 10)):
            jobs += [(entry, workload, mode, frames) for entry in OURS + peers.split()]
    with RESULTS.open("w") as out:
        for number, job in enumerate(jobs * ROUNDS, 1):
            print(f"\r{number} of {len(jobs) * ROUNDS}", end="", file=sys.stderr)
            print(json.dumps(run(*job)), file=out, flush=True)
    print(file=sys.stderr)


def table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def chart(median):
    """Engine times as bars, each workload scaled to its longest."""
    parts, y = [], 30
    for workload, peers in PEERS.items():
        entries = OURS[:2] + peers.split()[:1]
        times = [median(entry, workload, "engine") for entry in entries]
        parts.append(f'<text x="10" y="{y + 12}" font-weight="bold">{workload}</text>')
        for entry, ms in zip(entries, times):
            width, color = math.ceil(360 * ms / max(times)), "#e8590c" if entry in OURS else "#868e96"
            parts.append(f'<text x="270" y="{y + 12}" text-anchor="end">{entry}</text>')
            parts.append(f'<rect x="280" y="{y}" width="{width}" height="15" fill="{color}"/>')
            parts.append(f'<text x="{286 + width}" y="{y + 12}">{ms:.3g}</text>')
            y += 18
        y += 12
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{y}" font-family="sans-serif" font-size="12">\n'
        '<rect width="100%" height="100%" fill="white"/>\n'
        '<text x="280" y="18">Engine time in milliseconds; shorter is better</text>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def report():
    runs = [json.loads(line) for line in RESULTS.read_text().splitlines()]

    def median(entry, workload, mode, field="frame_ms"):
        return statistics.median(r[field] for r in runs if (r["entry"], r["workload"], r["mode"]) == (entry, workload, mode))

    ratios, times = [], []
    for workload, peers in PEERS.items():
        rival = peers.split()[0]
        faster = [median(rival, workload, "engine") / median(ours, workload, "engine") for ours in OURS]
        slower = [median(ours, workload, "frame") / median("floor", workload, "frame") for ours in OURS]
        ratios.append([workload, rival, *(" / ".join(f"{ratio:.1f}" for ratio in three) for three in (faster, slower))])
        for entry in OURS + peers.split():
            engine, frame = (median(entry, workload, mode) for mode in ("engine", "frame"))
            times.append([workload, entry, f"{engine:.3g}", f"{frame:.3g}", f"{median(entry, workload, 'engine', 'peak_rss_mb'):.0f}"])
    starts = [[entry, f"{median(entry, 'startup', 'frame', 'process_ms'):.0f}"] for entry in STARTERS]
    tables = {
        "ratios": table(["workload", "peer to beat", "its engine time over ours", "our frame time over the floor's"], ratios),
        "times": table(["workload", "program", "engine ms", "frame ms", "peak MB"], times),
        "startup": table(["program", "whole process, ms"], starts),
    }
    page = ROOT / "docs/performance.md"
    fill = lambda found: f"<!-- {found[1]} -->\n{tables[found[1]]}<!-- end -->"
    page.write_text(re.sub(r"<!-- (\w+) -->\n.*?<!-- end -->", fill, page.read_text(), flags=re.S))
    (ROOT / "docs/engine-time.svg").write_text(chart(median))


if __name__ == "__main__":
    steps = {"build": build, "time": measure, "report": report}
    for step in sys.argv[1:] or steps:
        steps[step]()
