"""Work that is saved on disk, so that a stopped run can go on."""
