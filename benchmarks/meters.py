"""Measuring a process together with its workers, and summing up timings."""

import statistics
from contextlib import suppress

import psutil

from benchmarks.sampling import standard_error


def _of_each(pid, measure):
    parent, found = psutil.Process(pid), []
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            found.append(measure(process))
    return found


def megabytes(pid):
    """Each process's proportional set size: a page that several share is split among them."""
    return _of_each(pid, lambda process: process.memory_full_info().pss / 1e6)


def processor_seconds(pid):
    """User and system time so far, that of workers which have ended included."""
    return sum(_of_each(pid, lambda process: sum(process.cpu_times()[:4])))


def loop_seconds(pid):
    """The processor time of a process's first thread, which runs its event loop."""
    first = min(psutil.Process(pid).threads(), key=lambda thread: thread.id != pid)
    return first.user_time + first.system_time


def mean_and_error(values):
    return statistics.fmean(values), standard_error(values)


def plus_minus(values, scale=1):
    mean, error = mean_and_error(values)
    return f"{scale * mean:.2f} ± {scale * error:.2f}"


def spread(seconds):
    """A line of timings in milliseconds."""
    times = sorted(1000 * one for one in seconds)
    mean, error = mean_and_error(times)
    median, high = (times[int(share * (len(times) - 1))] for share in (0.5, 0.99))
    return (
        f"n={len(times)} mean {mean:.1f} ± {error:.1f}, median {median:.0f}, "
        f"99% {high:.0f}, worst {times[-1]:.0f} ms"
    )
