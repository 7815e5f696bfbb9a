"""The shape of the source, beyond what the import contracts in pyproject.toml can say."""

import ast
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from cogs.registry import games

ROOT = Path(__file__).parents[1]
PACKAGES = ("bot", "cli", "cogs", "engines", "storage")
GAME_NAME = re.compile("|".join(games()), re.IGNORECASE)
LISTS_OF_GAMES = {"cogs/registry.py", "cli/main.py"}
"""The second adds the games' own terminal commands, which a game need not have."""


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions count, and so do those that are only for type checking."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = {one: graph.find_modules_directly_imported_by(one) for one in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(imports)  # Or `CycleError`.


def test_no_shared_code_names_a_game():
    """In an import, a name, a message or a comment. A file with a game in its path is its own."""
    files = [file.relative_to(ROOT) for one in PACKAGES for file in (ROOT / one).rglob("*.py")]
    shared = [file.as_posix() for file in files if file.parts[0] != "engines"]
    naming = {
        file
        for file in shared
        if not GAME_NAME.search(file) and GAME_NAME.search((ROOT / file).read_text("utf-8"))
    }
    assert naming == LISTS_OF_GAMES


def test_each_class_name_is_defined_once():
    """So that a search for a name finds one thing."""
    homes = defaultdict(list)
    for file in (file for one in PACKAGES for file in (ROOT / one).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.relative_to(ROOT).as_posix())
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}
