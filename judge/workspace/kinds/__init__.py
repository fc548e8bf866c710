"""How each kind of problem is read from specs and cases, and written back."""
