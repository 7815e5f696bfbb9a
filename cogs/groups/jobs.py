"""Handing work to the solving processes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from bot.refusals import Refusal
from bot.words.text import heading, lines, say
from bot.workers import on_behalf_of
from bot.workers.limits import OneAtATime, PersonLimit
from bot.workers.process_lanes import ProcessLane
from cogs.groups.words import reading
from engines.groups.errors import BadTable, TableProblem

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Unsettled(Refusal):
    """A line that could not be read might change the answer."""


class TutorJobs:
    def __init__(self, lane: ProcessLane, new_work: PersonLimit) -> None:
        self._lane, self._new_work = lane, new_work
        self._askers = OneAtATime(
            say("I am still working on your last table. Try again when that is done.")
        )

    @contextmanager
    def turn_of(self, person: int, *, is_new: bool) -> Iterator[None]:
        """One job a person at a time, and only so many new tables a minute."""
        with self._askers.serve(person), on_behalf_of(person):
            self._lane.check_room()
            if is_new:
                self._new_work.spend(person)
            yield

    async def run(
        self, job: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """Call this within `turn_of`. Whatever the job turns down comes out as a `Refusal`."""
        try:
            return await self._lane.run(job, *args, **kwargs)
        except BadTable as error:
            if error.kind is TableProblem.UNREAD:
                raise Unsettled(reading.refusal(error)) from error
            title = heading(say("I cannot read that table"))
            raise Refusal(lines(title, reading.refusal(error))) from error
