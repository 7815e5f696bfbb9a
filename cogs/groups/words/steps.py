"""The sentence for each step of a proof."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.words.text import Text, Words, joined, plural, say
from cogs.groups.words.contradictions import Orientation, contradiction, using
from cogs.groups.words.notation import MOST_LISTED, quote, typeset
from engines.groups.board import Rule, Step
from engines.groups.solver import TableVerdict
from engines.groups.table import Product


@dataclass(frozen=True, slots=True)
class Sentence:
    words: Words
    depth: int = 0
    """How many open "Suppose that…" cases enclose the sentence."""
    fills: tuple[Product, ...] = ()
    """The cells that it proves outside any case, in the layout of `TableVerdict.problem`."""
    supposes: bool = False


class Narrator:
    def __init__(self, verdict: TableVerdict) -> None:
        self._orientation = Orientation(verdict)
        self._maths = self._orientation.maths

    def sentences(self, steps: Sequence[Step], depth: int = 0) -> Iterator[Sentence]:
        """One a step, except that the identity's row and column are filled in one go."""
        for rule, run in groupby(steps, lambda step: step.rule):
            for together in [list(run)] if rule is Rule.IDENTITY else [[one] for one in run]:
                step, cells = together[0], tuple(one.product for one in together if one.product)
                if rule is Rule.CASES:
                    yield Sentence(self._possibilities(step), depth)
                    for case in step.cases:
                        yield from self.sentences(case, depth + 1)
                fills = () if depth else cells
                yield Sentence(self._result(step, cells), depth, fills, rule is Rule.SUPPOSE)

    def _result(self, step: Step, cells: tuple[Product, ...]) -> Words:
        if step.rule is Rule.IDENTITY:
            return say(
                "{cells}, because {element} is the identity ({fact}).",
                cells=self._maths.cells(cells, most=5),
                element=self._maths.element(step.premises[0].value),
                fact=self._maths.cell(step.premises[0]),
            )
        if step.product is None:
            return contradiction(self._orientation, step)
        if len(set(step.product)) == 1 and (found := self._identity(step, step.product.value)):
            return found
        return self._cell(step, step.product)

    def _identity(self, step: Step, identity: int) -> Text | None:
        element, cells = self._maths.element(identity), self._maths.cells(step.premises)
        match step.rule:
            case Rule.SUPPOSE:
                return say("Suppose that {element} is the identity.", element=element)
            case Rule.FIND_IDENTITY:
                return say(
                    "{element} is the identity, because {cell}, and only the identity changes "
                    "nothing.",
                    element=element,
                    cell=cells,
                )
            case Rule.ONLY_IDENTITY if step.premises:
                return say(
                    "{element} is the identity, because each other element changes something: "
                    "{cells}.",
                    element=element,
                    cells=cells,
                )
            case Rule.ONLY_IDENTITY | Rule.CASES:
                return say(
                    "{element} is the identity, because nothing else is possible.", element=element
                )
        return None

    def _cell(self, step: Step, product: Product) -> Words:
        cell = self._maths.cell(product)
        match step.rule:
            case Rule.SUPPOSE:
                return say("Suppose that {cell}.", cell=cell)
            case Rule.INVERSE:
                return say(
                    "{cell}, because {known}, and inverses work from both sides.",
                    cell=cell,
                    known=self._maths.cell(step.premises[1]),
                )
            case Rule.ONLY_VALUE:
                return self._only_value(step, product)
            case Rule.ONLY_PLACE_IN_ROW | Rule.ONLY_PLACE_IN_COLUMN:
                return self._only_place(step, cell)
            case Rule.RELATION:
                return using(self._maths, step, self._relation(step, cell))
            case Rule.CASES:
                return say("{cell}, because nothing else is possible.", cell=cell)
        return self._by_associativity(step, product)

    def _only_value(self, step: Step, product: Product) -> Text:
        maths = self._maths
        in_row, in_column = (
            [known.value for known in step.premises if known[side] == product[side]]
            for side in (self._orientation.row, self._orientation.column)
        )
        cell = maths.cell(product)
        row = {
            "row": maths.element(product[self._orientation.row]),
            "in_row": maths.elements(in_row),
        }
        column = {
            "column": maths.element(product[self._orientation.column]),
            "in_column": maths.elements(in_column),
        }
        if in_row and in_column:
            return say(
                "{cell}, because row {row} already has {in_row}, and column {column} already has "
                "{in_column}.",
                cell=cell,
                **row,
                **column,
            )
        if in_row:
            return say("{cell}, because row {row} already has {in_row}.", cell=cell, **row)
        if in_column:
            return say(
                "{cell}, because column {column} already has {in_column}.", cell=cell, **column
            )
        return say("{cell}, because there is no other element.", cell=cell)

    def _only_place(self, step: Step, cell: Text) -> Text:
        is_row, blocked, values = self._orientation.places(step)
        values["cell"] = cell
        if is_row and blocked:
            return plural(
                "{cell}, because row {line} needs {element}, and column {others} has it already.",
                "{cell}, because row {line} needs {element}, and columns {others} have it already.",
                blocked,
                **values,
            )
        if blocked:
            return plural(
                "{cell}, because column {line} needs {element}, and row {others} has it already.",
                "{cell}, because column {line} needs {element}, and rows {others} have it already.",
                blocked,
                **values,
            )
        if is_row:
            return say(
                "{cell}, because row {line} needs {element}, and this is its last gap.", **values
            )
        return say(
            "{cell}, because column {line} needs {element}, and this is its last gap.", **values
        )

    def _by_associativity(self, step: Step, product: Product) -> Text:
        maths, (first, second, third) = self._maths, step.premises
        if step.rule is Rule.CANCEL_RIGHT:
            a, b, c = product.left, product.right, first.right
        else:
            a, b = first[:2]
            c = product.right if step.rule is Rule.CANCEL_LEFT else second.right
        left_first, right_first = maths.bracketings(a, b, c)
        if step.rule in (Rule.REGROUP_RIGHT, Rule.CANCEL_RIGHT):
            regrouped = [left_first, right_first]
        else:
            regrouped = [right_first, left_first]
        if step.rule in (Rule.REGROUP_LEFT, Rule.REGROUP_RIGHT):
            chain = [maths.product(product[:2]), *regrouped, maths.cell(third)]
            return say(
                "{cell}, because {equation}.",
                cell=maths.cell(product),
                equation=joined(" = ", chain),
            )
        via, twin, factor = (
            (second, third, a) if step.rule is Rule.CANCEL_LEFT else (third, second, c)
        )
        return say(
            "{cell}, because {equation}, and {element} cancels.",
            cell=maths.cell(product),
            equation=joined(" = ", [*regrouped, maths.cell(via), maths.product(twin[:2])]),
            element=maths.element(factor),
        )

    def _relation(self, step: Step, cell: Text) -> Text:
        relation = step.relation
        assert relation
        source, claim = quote(relation.source), self._orientation.problem.claim
        if claim and claim.cells and step.product == relation.left + relation.right:
            return say(
                "{cell}, as in {title}, which the title names.", cell=cell, title=quote(claim.name)
            )
        if not relation.from_label:
            return say("{cell}, because we are told that {equation}.", cell=cell, equation=source)
        source = quote(typeset(relation.source))
        short, long = sorted((relation.left, relation.right), key=len)
        if step.product == long + short and not step.premises:
            return say(
                "{cell}, because that is what the name {name} means.", cell=cell, name=source
            )
        return say(
            "{cell}, because the name {name} makes {equation}.",
            cell=cell,
            name=source,
            equation=self._maths.equation(relation),
        )

    def _possibilities(self, step: Step) -> Text:
        options = [case[0].product for case in step.cases] + [step.product]
        *others, last = map(self._maths.element, sorted(one.value for one in options if one))
        shown: list[Words] = [*others[:MOST_LISTED], *["…"] * (len(others) > MOST_LISTED)]
        values = (
            # Translators: the end of a list of alternatives, as in "a, b or c".
            say("{others} or {last}", others=joined(", ", shown), last=last) if others else last
        )
        if not step.about:
            return say(
                "No rule applies, so try cases: the identity can only be {values}.", values=values
            )
        return say(
            "No rule applies, so try cases: {product} can only be {values}.",
            product=self._maths.product(step.about),
            values=values,
        )
