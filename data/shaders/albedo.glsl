// A material's own colour.
void albedo(inout Surface surface)
{
    surface.color = LAYER(image, surface.uv, 0);
#ifdef HAS_GLOW_MASK
    surface.light = mix(surface.light, vec3(1.0), surface.color.a);
#endif
#ifndef HAS_CUTOUT
#ifndef HAS_SEE_THROUGH
    surface.color.a = 1.0;
#endif
#endif
    surface.color.rgb *= surface.light;
}
