"""The Golf family: play a card that is one rank from the waste's top card."""
