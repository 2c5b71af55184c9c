"""The expert of the Golf family, which plays by the odds and sees no hidden card."""
