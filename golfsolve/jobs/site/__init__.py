"""`site` keeps a daily site up to date.

site_file.py reads what the owner wrote, and starter.py writes such a file. record.py stores the
published days, which never change, and private_folder.py guards them and the key. calendar.py works
out which days need a deal, and dealer.py finds each one. job.py joins these, and writes the page.
"""
