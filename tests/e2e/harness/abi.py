"""What a released springberry.h promises, as C that compiles only while today's header keeps it."""

import re
from collections.abc import Iterator

# Structs may grow at the end, except those that are handed out in arrays or inside others.
FIXED_SIZE = {"SbVec", "SbAsset", "SbStat", "SbAmount"}


def functions(header: str) -> set[str]:
    return set(re.findall(r"^SB_API [^(;]*\b(sb_\w+)\(", header, re.M))


def promises(header: str) -> str:
    """Includes today's header, then the released one under other names, and compares the two."""
    code = re.sub(r"/\*.*?\*/|#pragma once", "", header, flags=re.S)
    renamed = re.sub(r"\b(Sb|SB_|sb_)", r"old_\1", code)
    prototypes = re.findall(r"^SB_API [^;]*;", code, re.M)
    return "\n".join([
        "#include <springberry.h>", renamed, *prototypes,
        "void compare(void) {", *_constants(code), *_layouts(code), "}"])


def _require(condition: str, what: str) -> str:
    return f'_Static_assert({condition}, "{what} has changed");'


def _constants(code: str) -> Iterator[str]:
    for body in re.findall(r"\benum\b[^{;]*\{(.*?)\}", code, re.S):
        for name in re.findall(r"\bSB_\w+", body):
            yield _require(f"(long){name} == (long)old_{name}", name)


def _layouts(code: str) -> Iterator[str]:
    for struct, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.S):
        relation = "==" if struct in FIXED_SIZE else ">="
        yield _require(f"sizeof({struct}) {relation} sizeof(old_{struct})", f"the size of {struct}")
        for declaration in body.split(";")[:-1]:
            yield f"{{ {declaration};"  # as variables, to take their types from
            for member in re.findall(r"(\w+)\s*(?:,|$)", declaration):
                yield _require(f"offsetof({struct}, {member}) == offsetof(old_{struct}, {member})",
                               f"the offset of {struct}.{member}")
                types = f"__typeof__({member}), __typeof__((({struct} *)0)->{member})"
                yield _require(f"__builtin_types_compatible_p({types})",
                               f"the type of {struct}.{member}")
            yield "}"
