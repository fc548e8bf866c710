"""`judge mutate`: find out whether a problem's cases would catch a slip in its reference."""
