// The second layer, which shines.
void emission(inout Surface surface)
{
#ifdef HAS_DULL
    surface.color.rgb += LAYER(image, surface.uv, 1).rgb * surface.light;
#else
    surface.color.rgb += LAYER(image, surface.uv, 1).rgb;
#endif
}
