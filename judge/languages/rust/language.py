"""Build and run Rust stdin/stdout programs. They are built by rustc alone, so have no crates."""

from pathlib import Path

from judge.languages.commands.language import CompiledLanguage
from judge.model.source import LanguageEntry

# Under rustup, the `rustc` on PATH only starts the real one, and may download it first.
_RUSTC = "{home}/bin/rustc"
_FLAGS = ("-O", "--edition=2021", "--crate-name=main", "-Awarnings", "-Cstrip=debuginfo")

LANGUAGE = CompiledLanguage(
    LanguageEntry(
        "rust",
        (".rs",),
        home=("rustc", "--print", "sysroot"),
        version=(_RUSTC, "--version"),
        build=((_RUSTC, *_FLAGS, "-o", "{program}", "{source}"),),
        run=("{program}",),
        environment=(("RUSTUP_AUTO_INSTALL", "0"),),
        stub=Path(__file__).with_name("program.rs.txt").read_text("utf-8"),
    )
)
