"""Where slow work runs, so that the event loop is always free to answer.

Each kind of work has its own queue, called a lane, so that no kind can hold up another. Within a
lane people take turns, and `on_behalf_of` says which person a job is for.
"""

from copy import copy

from bot.workers.lanes import IdleLane, Lane, on_behalf_of
from bot.workers.process_lanes import ProcessLane

__all__ = ["Workers", "on_behalf_of"]


class Workers:
    def __init__(self) -> None:
        self.quick = Lane(
            "quick", threads=2, room=2000, room_each=100, full_effort_up_to=30, low_priority=False
        )
        """Jobs that take milliseconds: drawing boards, and the moves of the easier levels."""
        self.think = Lane("think", threads=3, room=200, room_each=10)
        """Searches with a time limit, which release the GIL."""
        self.study = Lane("study", threads=1, room=4, room_each=2)
        """Reviews and training that someone asked for, but no turn waits for."""
        self.chart = ProcessLane("chart", processes=1, room=20, room_each=5, seconds=60)
        """Charts. Matplotlib holds the GIL, so it needs a process."""
        self.solve = ProcessLane("solve", processes=2, room=16, room_each=2, seconds=40)
        """Group tables. The second process is started only when two jobs overlap."""
        self.idle = IdleLane(self.quick, self.think, self.study)
        """Backlogs and stocks, which wait until no board, move or review does."""

    @property
    def lanes(self) -> dict[str, Lane]:
        return vars(self)

    def in_idle_time(self) -> "Workers":
        """These workers, for work that nobody waits for: its searches go to the idle lane."""
        workers = copy(self)
        workers.think = workers.study = self.idle
        return workers

    def close(self) -> None:
        for lane in reversed(self.lanes.values()):  # Emptying a lane would start idle work.
            lane.close()
