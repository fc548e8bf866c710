"""HumanEval+ and MBPP+, whose tasks have many inputs and leave the answers to the reference."""
