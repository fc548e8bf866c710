"""What C and C++ share: the compiler, the linker, and the runtime linked into each program."""
