"""This package reviews a played game, and separates its mistakes from its luck."""
