"""The card and the figures that ship with the weights."""

from typing import Any

from flask import Blueprint
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from unshill.models.card import card_text, figures
from unshill.models.detector import Engine
from unshill.server.context import service

blueprint = Blueprint("model", __name__)


@blueprint.get("/model")
def model() -> dict[str, Any]:
    tokens = MarkdownIt("commonmark").enable("table").parse(card_text())
    settings = service().settings
    return {
        "card": _tree(SyntaxTreeNode(tokens).children),
        "figures": figures(),
        "levels": levels_of(settings.engine),
        "sensitivity": settings.sensitivity,
        "engine": settings.engine,
    }


def levels_of(engine: Engine) -> Any:
    """The rates at each sensitivity. The transformer flags practically what the automatic engine does."""
    return figures()["svm_levels" if engine == "svm" else "levels"]


def _tree(nodes: list[SyntaxTreeNode]) -> list[Any]:
    """Strings and {tag, children}, because the page's policy lets no script parse HTML."""
    tree: list[Any] = []
    for node in nodes:
        if node.type in ("softbreak", "hardbreak"):
            tree.append(" ")
        elif node.type in ("inline", "link", "image") or node.hidden:
            tree += _tree(node.children)
        elif node.type == "text":
            tree.append(node.content)
        elif node.type.startswith("html"):
            continue  # the markers around generated figures
        else:
            tag = "pre" if node.type in ("fence", "code_block") else node.tag
            tree.append({"tag": tag, "children": _tree(node.children) or [node.content]})
    return tree
