"""What kernels share: the compilers, their cache, bit and SIMD operations, the hash table."""
