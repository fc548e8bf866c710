"""A problem's own programs: its checker, interactor, validator and generators."""
