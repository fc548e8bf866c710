"""The JDK on this machine, and the options with which its JVM starts quickly in confinement."""

import os
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from judge.languages import installed
from judge.languages.language import Tool
from judge.model.limits import MB, Limits
from judge.sandbox.program import SYSTEM_LIBRARIES

OLDEST = 11
ENVIRONMENT = (("LC_ALL", "C.UTF-8"),)
_WITHOUT_UNSAFE = 23
_OPTIONS = (
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-Xshare:auto",
    "-Xlog:disable",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.timezone=UTC",
)
_TO_COMPILE = (*_OPTIONS, "-XX:TieredStopAtLevel=1", "-Xms128m", "-Xmx1g", "-Xss64m")
# These skip JIT-compiling the JVM's startup code, and verifying bytecode that javac just made.
# G1 would start sooner on Java 17, but it can waste half of a heap on arrays of a megabyte.
_QUICK_START = (
    "-XX:Tier3InvocationThreshold=2000",
    "-XX:Tier3MinInvocationThreshold=1000",
    "-XX:Tier3CompileThreshold=15000",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",
)
# Linux distributions make these files links into /etc, so each must be made readable by name.
_LINKS = ("lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security", "lib/tzdb.dat")


@dataclass(frozen=True, slots=True)
class Jdk:
    home: Path
    version: str

    @classmethod
    def find(cls) -> Self | None:
        chosen = os.environ.get("JAVA_HOME")
        if not (javac := shutil.which("javac", path=(chosen and f"{chosen}/bin") or None)):
            return None
        home = Path(javac).resolve().parents[1]
        if not (home / "release").is_file():  # A version manager's shim, or macOS's.
            output = installed.ask(javac, "-J-XshowSettings:properties", "-version")
            if not (named := re.search(r"java\.home = (.*)", output)):
                return None
            home = Path(named[1])
        release = (home / "release").read_text() if (home / "release").is_file() else ""
        version = re.search(r'^JAVA_VERSION="((\d+).*)"', release, re.MULTILINE)
        return cls(home, version[1]) if version and int(version[2]) >= OLDEST else None

    @property
    def readable(self) -> tuple[str, ...]:
        parts = ("bin", "lib", "conf", "release", *_LINKS)
        # A JDK from conda is in lib/jvm, with the libraries that it needs one level up.
        beside = [str(self.home.parent)] if self.home.parts[-2:] == ("lib", "jvm") else []
        return (*(str(self.home / part) for part in parts), *beside, *SYSTEM_LIBRARIES)

    def compiler(self) -> Tool:
        command = (str(self.home / "bin/javac"), *(f"-J{option}" for option in _TO_COMPILE))
        return Tool(command, self.readable, ENVIRONMENT, reserve=1024 * MB)

    def server(self, main_class: str) -> Tool:
        """Return a Tool that runs `main_class` from its working directory, with javac's options."""
        command = (str(self.home / "bin/java"), *_TO_COMPILE, "-cp", ".", main_class)
        return replace(self.compiler(), command=command)

    def runtime(self, limits: Limits) -> tuple[str, ...]:
        """Return the `java` command for a solution. One array can fill most of the memory limit."""
        heap = max(limits.memory // MB, 16)
        sizes = (f"-Xmx{heap}m", f"-Xms{heap // 2}m", f"-Xmn{heap // 8}m", "-Xss16m")
        # `--add-opens` slows startup by half, so older JDKs reach descriptors through Unsafe.
        is_recent = int(re.split(r"\D", self.version)[0]) >= _WITHOUT_UNSAFE
        access = ["--add-opens=java.base/java.io=ALL-UNNAMED"] if is_recent else []
        return (
            str(self.home / "bin/java"),
            *_OPTIONS,
            *sizes,
            "-XX:MinHeapFreeRatio=15",  # Garbage is resident memory too.
            # A JIT thread that started later would look like one that the solution left running.
            "-XX:CICompilerCount=2",
            *access,
            *_QUICK_START,
            "-XX:-OmitStackTraceInFastThrow",
            "-DONLINE_JUDGE=true",
            f"-Djudge.stack={2 * limits.memory}",
            # The JVM ignores TMPDIR and HOME, so point both at the working folder.
            *(("-Djava.io.tmpdir=.", "-Duser.home=.") if limits.disk else ()),
            *installed.setting("JAVAFLAGS"),
        )
