/* Without this, the linker also exports _end and the like, because some decoders do. */
{
    global: kwr_*;
    local: *;
};
