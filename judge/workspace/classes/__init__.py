"""The files that describe a class: its roster, and what each student handed in."""
