"""Put a solution together with its language's `include` and `grader`, as one source to build."""

import posixpath
from dataclasses import dataclass, replace

from judge.languages.language import CompileError
from judge.languages.reply import Reply
from judge.model.settings import BuildSettings
from judge.model.source import GradedFile, Source, SourceFile


@dataclass(frozen=True, slots=True)
class Assembly:
    """The source that is built for a solution. It traces errors back to the solution's files."""

    solution: Source
    source: Source
    graded_as: str = ""
    """The name that the solution's main file has beside a grader, or "" if there is none."""

    def traced_error(self, error: CompileError) -> CompileError:
        file = error.file or self.source.main.name
        if own := self._own_name(file):
            return type(error)(error.message, error.line, error.details, own)
        place = f", in {posixpath.basename(file)} at line {error.line}" if error.line else ""
        return type(error)(error.message + place, None, error.details)

    def traced_reply(self, reply: Reply) -> Reply:
        """Keep only the frames that are in the solution's files, under those files' own names."""
        named = (replace(frame, file=self._own_name(frame.file)) for frame in reply.frames)
        return replace(reply, frames=tuple(frame for frame in named if frame.file))

    def _own_name(self, file: str) -> str:
        """Return the solution's own name for a file of the build, or "" if it is not its own."""
        if file == (self.graded_as or self.solution.main.name):
            return self.solution.main.name
        own = set(self.solution.companions).intersection(self.source.companions)
        return file if any(companion.name == file for companion in own) else ""


def assemble(solution: Source, settings: BuildSettings) -> Assembly:
    """Add the files of `include` and `grader`. A grader's first file becomes the main one.

    Of files with the same name, the grader's wins, and then the solution's.
    """
    files: dict[str, SourceFile] = {}
    for folder in reversed(settings.include):
        files |= {file.name: replace(file, is_library=True) for file in folder.files}
    files |= {file.name: file for file in solution.companions}
    if not settings.grader:
        files.pop(solution.entry, None)
        return Assembly(solution, replace(solution, companions=tuple(files.values())))
    suffix = posixpath.splitext(solution.main.name)[1]
    graded_as = solution.entry if solution.folder else settings.module + suffix
    files[graded_as] = GradedFile(graded_as, solution.main.data)
    grader, *others = _beside(solution.entry_folder, settings.grader)
    files |= {file.name: file for file in others}
    if grader.name == graded_as:  # Nothing imports the grader, so it is the one to be renamed.
        grader = replace(grader, name=f"{posixpath.splitext(grader.name)[0]}_main{suffix}")
    files.pop(grader.name, None)
    # Unlike a companion's name, a main file's name starts with the solution's own folders.
    name = posixpath.join(posixpath.dirname(solution.main.name), posixpath.basename(grader.name))
    source = replace(solution, main=replace(grader, name=name), companions=tuple(files.values()))
    return Assembly(solution, source, graded_as)


def _beside(folder: str, grader: tuple[SourceFile, ...]) -> list[SourceFile]:
    """Move a grader's files into `folder`. Those below its main file's folder keep their places."""
    top = posixpath.join(posixpath.dirname(grader[0].name), "")
    names = (
        file.name[len(top) :] if file.name.startswith(top) else posixpath.basename(file.name)
        for file in grader
    )
    moved = zip(names, grader, strict=True)
    return [replace(file, name=posixpath.join(folder, name)) for name, file in moved]
