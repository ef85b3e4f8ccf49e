"""Lists the namespace-level names that have no comment in Doxygen's XML. One comment serves a name's overloads."""

import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element


def declarations(folder: Path) -> Iterator[tuple[str, Element]]:
    for path in sorted(folder.glob("*.xml")):
        for compound in ElementTree.parse(path).iterfind("compounddef"):
            kind = compound.get("kind")
            if kind in ("namespace", "group"):
                yield from ((member.findtext("qualifiedname", ""), member) for member in compound.iter("memberdef"))
            elif kind in ("class", "struct", "union", "concept"):
                yield compound.findtext("compoundname", "").partition("<")[0].strip(), compound


def main() -> int:
    places: dict[str, str] = {}
    commented: set[str] = set()
    for name, element in declarations(Path(sys.argv[1])):
        if name.count("::") > 1:
            continue
        places.setdefault(name, next(element.iterfind("location")).get("file", ""))
        if any(element.find(f"{part}description/para") is not None for part in ("brief", "detailed")):
            commented.add(name)
    missing = sorted(f"{place}: {name}" for name, place in places.items() if name not in commented)
    print(*missing, f"{len(missing)} of {len(places)} public names have no /// comment.", sep="\n")
    return 1 if missing or not places else 0


if __name__ == "__main__":
    sys.exit(main())
