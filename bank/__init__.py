"""This internal package holds a bank's checker, prover, file format, calendar and exports."""
