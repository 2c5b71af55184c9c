"""`campaign` fits a game's levels to a curve of win rates, and writes them as one pack.

campaign_file.py reads what the designer wrote into a request for each level. fitting.py chooses a
level's stock, picking.py its deals, and lines.py each deal's line and stars. saved_levels.py keeps
the finished levels between runs. job.py joins these, and pack.py writes the result.
"""
