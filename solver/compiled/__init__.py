"""What every kernel uses: the cache, bits, lanes and the table."""
