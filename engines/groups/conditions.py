"""Checks a group against a table's conditions, such as a·a ≠ e or "not cyclic"."""

from collections.abc import Iterable

from engines.groups.catalogue.isomorphism import isomorphism
from engines.groups.group import Group
from engines.groups.table import Condition, ConditionKind


def unmet(conditions: Iterable[Condition], group: Group) -> Condition | None:
    """The first condition that the group breaks. Its elements are numbered as the labels are."""
    return next((one for one in conditions if not holds(one, group)), None)


def holds(condition: Condition, group: Group) -> bool:
    match condition.kind:
        case ConditionKind.DIFFERENT:
            return group.evaluate(condition.left) != group.evaluate(condition.right)
        case ConditionKind.ABELIAN:
            return group.is_abelian
        case ConditionKind.NOT_ABELIAN:
            return not group.is_abelian
        case ConditionKind.CYCLIC:
            return group.order in group.element_orders
        case ConditionKind.NOT_CYCLIC:
            return group.order not in group.element_orders
        case ConditionKind.HAS_ORDER:
            return condition.order in group.element_orders
        case ConditionKind.LACKS_ORDER:
            return condition.order not in group.element_orders
        case ConditionKind.ISOMORPHIC:
            return isomorphism(group, Group(condition.group)) is not None
        case ConditionKind.NOT_ISOMORPHIC:
            return isomorphism(group, Group(condition.group)) is None
