"""`judge time`: run solutions in turn, to compare their runtimes fairly on a busy machine."""
