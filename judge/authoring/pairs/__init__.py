"""The `.in` and `.ans` files that `judge generate` writes."""
