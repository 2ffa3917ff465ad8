// The swell of liquids.
void warp(inout Surface surface)
{
    surface.uv += WARP_AMPLITUDE * sin(surface.uv.yx * WARP_FREQUENCY + view.warp_phase);
}
