"""Sentences for the proof steps that end in a contradiction."""

from bot.words.text import Text, Words, joined, markup, plural, say
from cogs.groups.words.notation import Notation, quote, typeset
from engines.groups.board import Rule, Step
from engines.groups.solver import LabelReading, TableVerdict
from engines.groups.table import Product


class Orientation:
    """Maps a proof's left and right factors to the rows and columns of the person's table."""

    def __init__(self, verdict: TableVerdict) -> None:
        self.problem = verdict.problem
        self.maths = Notation(verdict.table)
        self.row, self.column = (1, 0) if verdict.reading is LabelReading.COLUMN_ROW else (0, 1)
        """The index in a `Product` of the factor that names the row, and of the other."""

    def places(self, step: Step) -> tuple[bool, int, dict[str, Words]]:
        """Describe a step in which a row or a column needs an element.

        Returns whether it is a row, how many crossing lines already have the element, and the
        values for the sentence.
        """
        side = 0 if step.rule is Rule.ONLY_PLACE_IN_ROW else 1
        line, element = step.about
        others = [known[1 - side] for known in step.premises if known[side] != line]
        values = {
            "line": self.maths.element(line),
            "element": self.maths.element(element),
            "others": self.maths.elements(others),
        }
        return side == self.row, len(others), values


def contradiction(orientation: Orientation, step: Step) -> Words:
    maths, premises = orientation.maths, step.premises
    match step.rule:
        case Rule.CLASH:
            return say("But {cell} already, a contradiction.", cell=maths.cell(premises[0]))
        case Rule.REPEAT:
            return _repeat(orientation, *premises)
        case Rule.NOT_ASSOCIATIVE:
            return say(
                "{first}, but {second}, which breaks associativity.",
                **two_bracketings(maths, premises),
            )
        case Rule.ONLY_IDENTITY:
            return say(
                "There is no identity, as each element changes something: {cells}.",
                cells=maths.cells(premises),
            )
        case Rule.ONLY_VALUE:
            return say(
                "Nothing is left for {product}: every element is already in row {row} or "
                "column {column}, a contradiction.",
                product=maths.product(step.about),
                row=maths.element(step.about[orientation.row]),
                column=maths.element(step.about[orientation.column]),
            )
        case Rule.ONLY_PLACE_IN_ROW | Rule.ONLY_PLACE_IN_COLUMN:
            return _no_place(orientation, step)
        case Rule.LAGRANGE:
            return say(
                "{element} has order {order}, as {cells}. By Lagrange's theorem that would "
                "have to divide {size}, a contradiction.",
                element=maths.element(premises[1].right),
                order=len(premises),
                cells=maths.cells(premises[1:]),
                size=orientation.problem.order,
            )
        case Rule.RELATION:
            return using(maths, step, _broken_relation(maths, step))
        case Rule.NOT_CLOSED:
            return say(
                "The set is not closed: {cell}, which is not one of its elements.",
                cell=maths.cell(orientation.problem.outside[0]),
            )
        case Rule.NOT_DIFFERENT | Rule.WRONG_KIND:
            return _broken_condition(orientation, step)
    return say("Each case fails, a contradiction.")


def _repeat(orientation: Orientation, old: Product, new: Product) -> Text:
    maths = orientation.maths
    values = {"element": maths.element(old.value), "cells": maths.cells((old, new))}
    if old[orientation.row] == new[orientation.row]:
        return say(
            "Row {row} has {element} twice ({cells}), which cannot happen in a group.",
            row=maths.element(old[orientation.row]),
            **values,
        )
    return say(
        "Column {column} has {element} twice ({cells}), which cannot happen in a group.",
        column=maths.element(old[orientation.column]),
        **values,
    )


def _broken_condition(orientation: Orientation, step: Step) -> Text:
    assert step.condition
    condition = quote(step.condition.source)
    if step.rule is Rule.WRONG_KIND:
        return say(
            "The table is full, but its group breaks the condition “{condition}”.",
            condition=condition,
        )
    if not step.premises:
        return say("The condition “{condition}” can never hold.", condition=condition)
    return say(
        "With {cells}, the condition “{condition}” is broken.",
        cells=orientation.maths.cells(step.premises),
        condition=condition,
    )


def _no_place(orientation: Orientation, step: Step) -> Text:
    is_row, blocked, values = orientation.places(step)
    if is_row:
        return plural(
            "Row {line} needs {element}, but column {others} has it already, a contradiction.",
            "Row {line} needs {element}, but columns {others} have it already, a contradiction.",
            blocked,
            **values,
        )
    return plural(
        "Column {line} needs {element}, but row {others} has it already, a contradiction.",
        "Column {line} needs {element}, but rows {others} have it already, a contradiction.",
        blocked,
        **values,
    )


def _broken_relation(maths: Notation, step: Step) -> Text:
    relation = step.relation
    assert relation
    if not relation.from_label:
        return say(
            "But we are told that {equation}, a contradiction.", equation=quote(relation.source)
        )
    return say(
        "But the name {name} makes {equation}, a contradiction.",
        name=quote(typeset(relation.source)),
        equation=maths.equation(relation),
    )


def using(maths: Notation, step: Step, sentence: Text) -> Words:
    """Follow the sentence with the cells that were used to multiply out a relation."""
    if not step.premises:
        return sentence
    return joined(" ", [sentence, say("That uses {cells}.", cells=maths.cells(step.premises))])


def two_bracketings(maths: Notation, cells: tuple[Product, ...]) -> dict[str, Text]:
    """Work out both sides of the associative law, from a·b, (a·b)·c, b·c and a·(b·c)."""
    ab, first, bc, second = cells
    left_first, right_first = maths.bracketings(ab.left, ab.right, bc.right)
    return {
        "first": markup("{} = {}", left_first, maths.cell(first)),
        "second": markup("{} = {}", right_first, maths.cell(second)),
    }
