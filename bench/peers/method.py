"""How every peer is timed. Import this first: the thread counts are read when NumPy loads.

A peer runs on one thread. Building its index is timed whole; its queries are timed on a sample
and scaled to all rows. Reading, encoding, rescoring and writing are free, which favours the peer.
"""

import os
import time

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
# These would hold OpenBLAS to a narrower kernel than the processor has.
for variable in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
    os.environ.pop(variable, None)


class Stopwatch:
    def __enter__(self):
        self.started = time.process_time()
        return self

    def __exit__(self, *_):
        self.seconds = time.process_time() - self.started


def announce(name, seconds, recall=1.0, result=None):
    """The line that harness/peers.mjs reads."""
    ending = "" if result is None else f"  result {result:.6f}"
    print(f"{name}  {seconds:.3f} cpu s  recall {recall:.3f}{ending}", flush=True)
