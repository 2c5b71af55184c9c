"""A source supplies a job's deals in a fixed order: from deal numbers, a secret key or a file.

Every source has the same methods, which let a job stop at a source offset and resume there:

    take(count)                the next batch, which is empty only at the source's end
    offset_after(batch, used)  the source offset after the first `used` deals of a batch
    skip_to(offset)            move on to an offset, and tell whether the deals before it match
    rewind()                   go back to the start
    origin(offset)             describe the source up to an offset, for a recipe or a result
"""
