"""The build on a machine that lacks what the page for browsers needs."""

import os

import pytest

from harness.install import output_of
from harness.process import ROOT


@pytest.mark.parametrize("broken, named", [("node", "npm"), ("clang", "wasm32")])
def test_the_page_is_left_out_and_the_build_says_why(tmp_path, broken, named):
    for program, body in {"npm": "exit 1", "node": "echo 18.0.0", broken: "exit 127"}.items():
        (tmp_path / program).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / program).chmod(0o755)
    build = tmp_path / "build"
    output_of("cmake", "-S", ROOT, "-B", build, "-G", "Ninja",
              PATH=f"{tmp_path}:{os.environ['PATH']}")
    said = output_of("cmake", "--build", build, "--target", "page")
    assert "left out" in said and named in said
    everything = output_of("ninja", "-C", build, "-t", "commands")
    assert "bin/springberry " in everything and "BuildPage" not in everything
