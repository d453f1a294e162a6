#!/usr/bin/env python3
"""Times PyFFI 2.2.2 and Ashglow on the NIF files under a folder. PyFFI needs Python 3.7.

usage: nif.py FOLDER
"""
import io
import logging
import subprocess
import sys
import time
from pathlib import Path

from pyffi.formats.nif import NifFormat

logging.disable(logging.CRITICAL)
readable, seconds = [], 0
for path in sorted(Path(sys.argv[1]).resolve().rglob("*.nif")):
    stream, start = io.BytesIO(path.read_bytes()), time.perf_counter()
    try:
        NifFormat.Data().read(stream)
    except Exception:
        continue
    seconds += time.perf_counter() - start
    readable.append(path)

print(f"PyFFI parses {len(readable)} files in {seconds * 1e3:.0f} ms", flush=True)
bench = ["cargo", "bench", "-q", "--profile", "tuned", "-p", "ashglow-bench", "--bench", "files", "--"]
subprocess.run(bench + readable, cwd=Path(__file__).parent.parent, check=True)
