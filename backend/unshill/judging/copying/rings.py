"""Joins groups that overlap."""

from collections.abc import Iterable, Sequence


def join_rings(groups: Iterable[Sequence[int]]) -> dict[int, list[int]]:
    """For each member, all that it is linked with, itself included, in order."""
    rings: dict[int, list[int]] = {}
    for group in groups:
        linked = {id(ring): ring for ring in (rings.setdefault(member, [member]) for member in group)}
        largest, *others = sorted(linked.values(), key=len, reverse=True)
        for ring in others:
            largest += ring
            rings.update(dict.fromkeys(ring, largest))
    for ring in {id(ring): ring for ring in rings.values()}.values():
        ring.sort()
    return rings
