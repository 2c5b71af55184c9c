"""This package verifies a bank with the checker, and proves its claims with the prover."""
