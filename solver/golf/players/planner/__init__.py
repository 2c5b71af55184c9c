"""The planner scores each run of plays with a linear evaluation function."""
