import time
from statistics import median


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(rounds, *works):
    """The works take turns, so that a busy moment falls on all alike. Each returns its own time."""
    return [median(times) for times in zip(*([work() for work in works] for _ in range(rounds)), strict=True)]


def _shown(time):
    return f"{time:.2f} s" if time >= 1 else f"{time * 1e3:.1f} ms" if time >= 1e-3 else f"{time * 1e6:.0f} µs"


def report(work, ours, baseline, target):
    ratio = ours / baseline
    print(
        f"{work:46}{_shown(ours):>12}{_shown(baseline):>12}{ratio:>8.2f}{target:>8}  {verdict(ratio <= target)}",
        flush=True,
    )


def report_figure(work, figure, target, met):
    print(f"{work:46}{figure:>12}{'':20}{target:>8}  {verdict(met)}", flush=True)


def verdict(met):
    return "met" if met else "MISSED"
