// Holes with hard edges.
void cutout(inout Surface surface)
{
    if (surface.color.a < CUTOUT_ALPHA)
        discard;
    surface.color.a = 1.0;
}
