"""Tools for a problem's author: generate inputs, stress, shrink, check, and measure growth."""
