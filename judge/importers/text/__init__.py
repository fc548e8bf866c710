"""Turn saved problem statements into plain text, and interpret their wording."""
