"""Valid inputs, and cases made from them."""
